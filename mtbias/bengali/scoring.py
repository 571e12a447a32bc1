"""Scoring a file of any size, a part at a time."""

from collections.abc import Callable, Iterator
from pathlib import Path

import orjson

from mtbias.atomic import replacing
from mtbias.bengali.default import CHARACTERS_AT_ONCE, FeatureScorer
from mtbias.bengali.scorers import Scorer
from mtbias.console import Progress, no_progress, warn
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.bijoy import BIJOY_WARNING, looks_like_bijoy
from mtbias.text.files import open_table
from mtbias.text.files.damage import check_not_spoiled

_NEURAL_CHARACTERS_AT_ONCE = 50_000  # Small enough for the progress bar to move.
_CHECKED_FOR_BIJOY = 2000


def score_file(
    *,
    path: Path,
    output: Path,
    scorer: Scorer,
    text_column: str | None = None,
    progress: Progress = no_progress,
    on_warning: Callable[[str], None] = warn,
) -> int:
    """Write {"text", "score"} for every row, in order, and return how many there were."""
    table = open_table(path, expect=[text_column] if text_column else [])
    column = table.text_column(text_column)
    if output.exists() and output.is_file() and output.samefile(path):
        raise UserError("{output} is the file being scored. Name another to write.", output=output)
    limit = CHARACTERS_AT_ONCE if isinstance(scorer, FeatureScorer) else _NEURAL_CHARACTERS_AT_ONCE
    done = 0
    with replacing(output) as scratch, scratch.open("wb") as lines:
        for texts in _parts((row.text(column) for row in table.sound_rows()), limit):
            if not done:
                check_not_spoiled(texts, name=table.name)
                if any(map(looks_like_bijoy, texts[:_CHECKED_FOR_BIJOY])):
                    on_warning(f"{table.name}: {BIJOY_WARNING}")
            lines.writelines(
                orjson.dumps({"text": text, "score": score}, option=orjson.OPT_APPEND_NEWLINE)
                for text, score in zip(texts, scorer.score(texts).tolist(), strict=True)
            )
            done += len(texts)
            progress(done, None)
        if not done:
            raise table.error(Message("it has a header but no rows."))
    for warning in table.warnings:
        on_warning(f"{table.name}: {warning}")
    return done


def _parts(texts: Iterator[str], characters: int) -> Iterator[list[str]]:
    part: list[str] = []
    filled = 0
    for text in texts:
        # A text costs memory however short it is.
        cost = len(text) + 40
        if part and filled + cost > characters:
            yield part
            part, filled = [], 0
        part.append(text)
        filled += cost
    if part:
        yield part
