"""Agreement on each question."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from annotation.database import in_chunks
from annotation.models.items import Item
from annotation.quality.figures.evidence import Evidence
from annotation.quality.questions import Asked
from mtbias.statistics.agreement import alpha, fleiss_kappa, fleiss_raters, raw_agreement
from mtbias.statistics.best_worst import BestWorst, Judgement
from mtbias.statistics.bootstrap import Estimate
from mtbias.statistics.intervals import clustered_proportion
from mtbias.statistics.pairs import closest_pairs
from mtbias.statistics.votes import Votes
from mtbias.text.words import word_spans

_LEVELS = {
    "choice": "nominal",
    "pair": "nominal",
    "scale": "ordinal",
    "multi": "sets",
    "best_worst": "best and worst",
    "spans": "words",
}


def question_figures(evidence: Evidence, asked: Asked, *, codes: dict[int, str]) -> dict[str, Any]:
    """Each coefficient is a number or None, with its `_interval` and the `_n` items behind it."""
    rows = list(evidence.answers_to(asked))
    votes = _votes(asked, rows)
    ordinal = asked.question.type == "scale"
    sure = votes.without(asked.unsure) if asked.unsure else votes
    # "Not sure" is an answer of its own, but has no place on a scale; nor has a step that was since removed.
    ranked = sure.without(votes.options[len(asked.question.options) :]) if ordinal else votes
    pairs = closest_pairs(votes, limit=5)
    figures = {
        "type": asked.question.type,
        "level": _LEVELS.get(asked.question.type),
        "answers": len(rows),
        "unsure": len(votes) - len(sure),
        **_flat("alpha", alpha(ranked, ordinal=ordinal)),
        **_flat("fleiss_kappa", fleiss_kappa(votes)),
        "fleiss_raters": fleiss_raters(votes),
        **_flat("cohen_kappa", pairs[0].kappa if pairs else Estimate(None, None, None, 0)),
        **_flat("raw_agreement", raw_agreement(votes)),
        "pairs": [
            {
                "annotators": sorted(codes.get(rater, "") for rater in pair.raters),
                **_flat("cohen_kappa", pair.kappa),
                "agreement": asdict(pair.agreement),
            }
            for pair in pairs
        ],
        "prevalence": {} if asked.question.type == "best_worst" else _prevalence(votes),
    }
    if len(sure) < len(votes) and not ordinal:
        figures |= _flat("alpha_when_sure", alpha(sure))
    return figures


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
    reliability = {**_flat("pearson", split.pearson), **_flat("spearman", split.spearman), "trials": split.trials}
    scores = [
        {"text": text, "score": score.value, "low": score.low, "high": score.high, "appearances": score.appearances}
        for text, score in scale.scores().items()
    ]
    return reliability, sorted(scores, key=lambda row: (-row["score"], row["text"]))


def _flat(name: str, estimate: Estimate) -> dict[str, Any]:
    interval = None if estimate.value is None else [estimate.low, estimate.high]
    return {name: estimate.value, f"{name}_interval": interval, f"{name}_n": estimate.n}


def _votes(asked: Asked, rows: list[tuple[int, int, Any]]) -> Votes:
    match asked.question.type:
        case "text" | "correct":
            return Votes.of([])
        case "spans":
            return Votes.of(_marked_words(rows), options=["marked", "unmarked"])
        case "best_worst":
            ends = (((item, end), person, value[end]) for item, person, value in rows for end in ("best", "worst"))
            return Votes.of(ends)
        case kind:
            return Votes.of(rows, options=asked.question.option_values, several=kind == "multi")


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


def _prevalence(votes: Votes) -> dict[str, Any]:
    """Each option's share of the answers given: what kappa must be read beside, and no estimate for the corpus."""
    sizes = votes.sizes.tolist()
    return {
        str(option): asdict(clustered_proportion(list(zip(counts.tolist(), sizes, strict=True))))
        for option, counts in zip(votes.options, votes.counts.T, strict=True)
    }
