"""Agreement on each question."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from annotation.database import in_chunks
from annotation.design.types import BEST_WORST, SPANS
from annotation.models.items import Item
from annotation.quality.basis import FEW_ITEMS, is_sound, items_behind, sound_ones
from annotation.quality.figures.evidence import Evidence
from annotation.quality.questions import Asked
from mtbias.statistics.agreement import alpha, fleiss_kappa, fleiss_raters, raw_agreement
from mtbias.statistics.best_worst import BestWorst, Judgement
from mtbias.statistics.bootstrap import Estimate
from mtbias.statistics.intervals import clustered_proportion
from mtbias.statistics.pairs import closest_pairs
from mtbias.statistics.votes import Votes
from mtbias.text.words import word_spans


def question_figures(evidence: Evidence, asked: Asked, *, codes: dict[int, str]) -> dict[str, Any]:
    """Each coefficient is a number or None, with its `_interval` and the `_n` items behind it."""
    rows = list(evidence.answers_to(asked))
    votes = _votes(asked, rows)
    ordinal = asked.kind.ordered
    sure = votes.without(asked.unsure) if asked.unsure else votes
    pairs = closest_pairs(votes, limit=5)
    figures: dict[str, Any] = {
        "type": asked.question.type,
        "level": asked.kind.level,
        "removed": asked.removed,
        "answers": len(rows),
        "unsure": len(votes) - len(sure),
        **_flat("alpha", _alpha(asked, votes)),
        **_flat("fleiss_kappa", fleiss_kappa(votes)),
        "fleiss_raters": fleiss_raters(votes),
        **_flat("cohen_kappa", pairs[0].kappa if pairs else Estimate(None, None, None, 0)),
        **_flat("raw_agreement", raw_agreement(votes)),
        "shared_items": _shared_items(rows),
        "pairs": [
            {
                "annotators": sorted(codes.get(rater, "") for rater in pair.raters),
                **_flat("cohen_kappa", pair.kappa),
                "agreement": asdict(pair.agreement),
            }
            for pair in pairs
        ],
        "prevalence": _prevalence(asked, votes),
    }
    if len(sure) < len(votes) and not ordinal:
        figures |= _flat("alpha_when_sure", alpha(sure))
    for pair in figures["pairs"]:
        pair["sound"] = items_behind(figures, pair["cohen_kappa_n"]) >= FEW_ITEMS
    return figures | {"sound": sound_ones(figures)}


def brief_figures(evidence: Evidence, asked: Asked) -> dict[str, Any]:
    rows = list(evidence.answers_to(asked))
    votes = _votes(asked, rows)
    figures = {"name": asked.name, "answers": len(rows), "prevalence": _prevalence(asked, votes)}
    measured = _flat("alpha", _alpha(asked, votes))
    enough = min(measured["alpha_n"], _shared_items(rows)) >= FEW_ITEMS
    return figures | measured | {"sound": ["alpha"] if enough else []}


def _shared_items(rows: list[tuple[int, int, Any]]) -> int:
    return sum(people > 1 for people in Counter(item for item, _, _ in rows).values())


def _alpha(asked: Asked, votes: Votes) -> Estimate:
    if not asked.kind.ordered:
        return alpha(votes)
    # "Not sure" is an answer of its own, but has no place on a scale; nor has a step that was since removed.
    return alpha(votes.without({*asked.unsure, *votes.options[len(asked.offered) :]}), ordinal=True)


def best_worst(evidence: Evidence, asked: Asked) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Split-half reliability, and every text's score, the highest first."""
    rows = list(evidence.answers_to(asked))
    texts = {item: shown["texts"] for item, shown in _column(rows, "shown")}
    scale = BestWorst(
        Judgement(texts[item], texts[item][value["best"]], texts[item][value["worst"]])
        for item, _, value in rows
        if item in texts
    )
    split = scale.split_half()
    reliability: dict[str, Any] = {
        **_flat("pearson", split.pearson),
        **_flat("spearman", split.spearman),
        "trials": split.trials,
    }
    reliability["sound"] = [name for name in ("pearson", "spearman") if is_sound(reliability, name)]
    scores = [
        {"text": text, "score": score.value, "low": score.low, "high": score.high, "appearances": score.appearances}
        for text, score in scale.scores().items()
    ]
    return reliability, sorted(scores, key=lambda row: (-row["score"], row["text"]))


def _flat(name: str, estimate: Estimate) -> dict[str, Any]:
    interval = None if estimate.value is None else [estimate.low, estimate.high]
    return {name: estimate.value, f"{name}_interval": interval, f"{name}_n": estimate.n}


def _votes(asked: Asked, rows: list[tuple[int, int, Any]]) -> Votes:
    if asked.kind.gives_labels:
        return Votes.of(rows, options=asked.question.option_values, several=asked.kind.several)
    if asked.kind is SPANS:
        return Votes.of(_marked_words(rows), options=["marked", "unmarked"])
    if asked.kind is BEST_WORST:
        return Votes.of(((item, end), person, value[end]) for item, person, value in rows for end in ("best", "worst"))
    return Votes.of([])


def _marked_words(rows: list[tuple[int, int, Any]]) -> Iterator[tuple[tuple[int, int], int, str]]:
    """Each word of an item as a question of its own."""
    places = {item: [span[:2] for span in word_spans(text)] for item, text in _column(rows, "text")}
    for item, person, spans in rows:
        for start, end in places.get(item, ()):
            marked = any(span["start"] < end and start < span["end"] for span in spans)
            yield (item, start), person, "marked" if marked else "unmarked"


def _column(rows: list[tuple[int, int, Any]], name: str) -> Iterator[tuple[int, Any]]:
    for chunk in in_chunks(sorted({item for item, _, _ in rows})):
        yield from Item.objects.filter(pk__in=chunk).values_list("pk", name)


def _prevalence(asked: Asked, votes: Votes) -> dict[str, Any]:
    """Each option's share of the answers given: what kappa must be read beside, and no estimate for the corpus."""
    if asked.kind is BEST_WORST:
        return {}
    sizes = votes.sizes.tolist()
    return {
        str(option): asdict(clustered_proportion(list(zip(counts.tolist(), sizes, strict=True))))
        for option, counts in zip(votes.options, votes.counts.T, strict=True)
    }
