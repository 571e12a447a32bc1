"""Crowd against experts: how often the first round's own label is the one that experts gave."""

from dataclasses import asdict
from typing import Any

from annotation.design.pooling import Asked
from annotation.models.rounds import Round
from annotation.models.studies import Study
from annotation.quality.formats import share, whole
from annotation.records.pooling import pool_of
from annotation.rounds.labelling import Votes, crowd_labels, experts_labels
from annotation.rounds.linking import answered_links, links_of, round_after, standing_links
from annotation.rounds.sending import sendings_to
from mtbias.statistics.intervals import proportion


def round_figures(study: Study) -> dict[str, Any] | None:
    """The report's `second_round`."""
    if not (second := round_after(study)):
        return None
    links = answered_links(second)
    counted = second.experts.answers.filter(counted=True, item__in=links.values("item"))
    labels = experts_labels(second, links)
    labelled = {item for votes in labels.values() for item in votes}
    returned = labelled.intersection(links_of(second).filter(returned=True).values_list("parent", flat=True))
    return {
        "study": second.experts.slug,
        "simulated": second.experts.simulated,
        "sent": standing_links(second).count(),
        "answered": links.count(),
        "answers": counted.count(),
        "experts": counted.values("participant").distinct().count(),
        "labelled": len(labelled),
        "returned": len(returned),
        "filters": [batch.details.get("filter", {}) for batch in sendings_to(second.experts).reverse()],
        "questions": compare(second, crowd_labels(second, links), labels),
    }


def compare(second: Round, crowd: Votes, experts: Votes) -> list[dict[str, Any]]:
    questions = pool_of(second.study).questions
    return [_question(questions[name], crowd[name], votes) for name, votes in experts.items() if votes]


def _question(asked: Asked, crowd: dict[int, str], experts: dict[int, str]) -> dict[str, Any]:
    pairs = [(crowd[item], vote) for item, vote in experts.items() if item in crowd]
    finds = [asked.is_find(theirs) for ours, theirs in pairs if asked.is_find(ours)]
    others = [asked.is_find(theirs) for ours, theirs in pairs if not asked.is_find(ours)]
    return {
        "name": asked.name,
        "agreement": asdict(proportion(sum(ours == theirs for ours, theirs in pairs), len(pairs))),
        "experts_only": len(experts) - len(pairs),
        "confirmed": asdict(proportion(sum(finds), len(finds))) if asked.found else None,
        "missed": asdict(proportion(sum(others), len(others))) if asked.found else None,
    }


def with_prompts(study: Study, compared: list[dict[str, Any]], language: str | None) -> list[dict[str, Any]]:
    asked = pool_of(study).questions
    prompts = {name: one.design.say(one.question.prompt, language) for name, one in asked.items()}
    return [one | {"prompt": prompts[one["name"]]} for one in compared]


def in_a_terminal(figures: dict[str, Any]) -> list[str]:
    simulated = " (some answers are simulated)" if figures["simulated"] else ""
    lines = [
        f"Crowd against experts, in {figures['study']}{simulated}",
        "  Items: {sent:,} sent, {answered:,} answered, {returned:,} returned. Experts: {experts:,}.".format(**figures),
    ]
    for one in figures["questions"]:
        both = one["agreement"]
        line = f"  {one['name']}: the same label {share(both)}, n = {whole(both['n'])}"
        lines.append(f"{line}; no clear label from the crowd: {whole(one['experts_only'])}")
        if one["confirmed"]:
            lines.append(f"    finds confirmed {share(one['confirmed'])}; finds among the rest {share(one['missed'])}")
    return [*lines, "  Each round's own majority. The items were chosen by a filter, and speak for no others."]
