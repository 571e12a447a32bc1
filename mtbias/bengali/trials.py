"""Trying scorers on labelled text: how good each is, on each source, and where it is most wrong."""

import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtbias.bengali.examples import warn_of_skipped
from mtbias.bengali.ranker import best_first
from mtbias.bengali.scorers import DEFAULT, Scorer
from mtbias.errors import UserError
from mtbias.statistics.ranking import auc_difference, measure
from mtbias.text.files import open_table, read_labelled
from mtbias.text.files.names import ID_NAMES

TOP = 100
_TEST_SPLIT = "data/test.parquet"
_MOST_SOURCES = 50


class Trial(NamedTuple):
    texts: list[str]
    truth: NDArray[np.bool_]
    rows: list[int]
    ids: list[str]
    sources: list[str]


def read_trial(
    path: Path,
    label_column: str,
    text_column: str | None = None,
    *,
    positive: str | None = None,
    source_column: str | None = None,
) -> Trial:
    """From a labelled file, or from the test split of a release, as a folder or a ZIP."""
    with _labelled_file(path) as file:
        labelled = read_labelled(file, label_column, text_column, positive=positive)
        table = open_table(file, expect=[label_column, text_column or "text"])
        source_at = table.column(source_column, "--source-column") if source_column else table.find("source")
        ident_at = table.find(*ID_NAMES)
        about = [(row.number, row.text(ident_at), row.text(source_at).strip()) for row in table.sound_rows()]
    warn_of_skipped(labelled.skipped)
    truth = np.array(labelled.labels, dtype=bool)
    if truth.all() or not truth.any():
        raise UserError(
            "All {n:,} labels of {name} are {label}. A test needs both biased and unbiased texts.",
            n=len(truth),
            name=path.name,
            label="yes" if truth.any() else "no",
        )
    rows, ids, sources = map(list, zip(*(about[position] for position in labelled.positions), strict=True))
    if len(set(sources)) > _MOST_SOURCES:
        if source_column:
            raise UserError('"{name}" has over {n} values, too many for sources.', name=source_column, n=_MOST_SOURCES)
        sources = [""] * len(sources)
    return Trial(labelled.texts, truth, rows, ids, sources)


def try_scorers(trial: Trial, scorers: Mapping[str, Scorer], *, errors: int = 5, seed: int = 0) -> dict[str, Any]:
    """Each scorer's figures, with its lead over `default` if that is among them."""
    scores = {name: scorer.score(trial.texts) for name, scorer in scorers.items()}
    sources = np.array(trial.sources, dtype=object)
    named = sorted(set(trial.sources))
    whole = _figures(trial.truth, scores, np.ones(len(sources), dtype=bool), seed)
    for name, figures in whole["scorers"].items():
        figures |= {"signature": scorers[name].signature, **_worst(trial, scores[name], errors)}
    by_source = {one: _figures(trial.truth, scores, sources == one, seed) for one in named} if len(named) > 1 else {}
    return whole | {"sources": by_source}


def _figures(
    truth: NDArray[np.bool_], scores: Mapping[str, NDArray[np.float32]], rows: NDArray[np.bool_], seed: int
) -> dict[str, Any]:
    measured = {name: measure(truth[rows], own[rows], top=TOP, seed=seed) for name, own in scores.items()}
    figures = {
        name: {
            "auc": asdict(one.auc),
            "average_precision": asdict(one.average_precision),
            f"precision_at_{TOP}": asdict(one.precision_at_top),
        }
        for name, one in measured.items()
    }
    for name in figures.keys() - {DEFAULT} if DEFAULT in measured else ():
        figures[name]["auc_over_default"] = asdict(auc_difference(measured[name], measured[DEFAULT]))
    return {"n": int(rows.sum()), "biased": int(truth[rows].sum()), "scorers": figures}


def _worst(trial: Trial, scores: NDArray[np.float32], count: int) -> dict[str, list[dict[str, Any]]]:
    """An error is a row that lies on the wrong side of some row of the other class."""
    order = best_first(scores)
    truth = trial.truth[order]
    alarms = np.flatnonzero(~truth & (scores[order] >= scores[trial.truth].min()))
    misses = np.flatnonzero(truth & (scores[order] <= scores[~trial.truth].max()))[::-1]

    def described(places: NDArray[np.intp]) -> list[dict[str, Any]]:
        return [
            {"rank": place + 1, "row": trial.rows[at], "id": trial.ids[at] or None}
            | {"score": float(scores[at]), "text": trial.texts[at]}
            for place, at in zip(places[:count].tolist(), order[places[:count]].tolist(), strict=True)
        ]

    return {"false_alarms": described(alarms), "misses": described(misses)}


@contextmanager
def _labelled_file(path: Path) -> Iterator[Path]:
    if path.is_dir() and (splits := list(path.glob("data/*.parquet"))):
        yield path / _test_split(path, [split.relative_to(path).as_posix() for split in splits])
    elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as scratch:
            splits_there = [name for name in archive.namelist() if Path(name).match("data/*.parquet")]
            try:
                found = Path(archive.extract(_test_split(path, splits_there), scratch)) if splits_there else path
            except zipfile.BadZipFile:
                raise UserError("{name} is damaged. Download the release again.", name=path.name) from None
            yield found
    else:
        yield path


def _test_split(release: Path, names: list[str]) -> str:
    if found := next((name for name in names if name.endswith(_TEST_SPLIT)), None):
        return found
    raise UserError("The release {name} has no test split. Freeze one with a larger test share.", name=release.name)
