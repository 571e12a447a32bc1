"""A study's labels, as something to learn from."""

from collections import Counter

from django.db.models import Count

from annotation.models.studies import Study
from annotation.records.pooling import Reading, pool_of
from annotation.records.rebuilding import decisions_on
from mtbias.errors import UserError


def label_shares(study: Study) -> dict[int, float]:
    """By item, the share of people whose first answer was a find. "Not sure" counts neither way; a decision wins."""
    asked = pool_of(study).first
    if asked is None or not asked.found:
        return {}
    finds, votes = Counter[int](), Counter[int]()
    rows = study.answers.filter(counted=True).exclude(first="").values_list("item", "first").annotate(Count("pk"))
    for item, vote, people in rows.order_by():
        if asked.is_definite(vote):
            votes[item] += people
            finds[item] += people * asked.is_find(vote)
    shares = {item: finds[item] / people for item, people in votes.items()}
    for item, decision in study.items.filter(retired=False).exclude(decision="").values_list("pk", "decision"):
        if asked.is_definite(decision):
            shares[item] = float(asked.is_find(decision))
        else:
            shares.pop(item, None)
    return shares


def mark_shares(study: Study, mark: str) -> dict[int, float]:
    """By item, the share of definite answers that meet one of the design's own conditions, such as `stereotype`."""
    reading = Reading(study)
    if (condition := reading.pool.mark(mark)) is None:
        return {}
    asked, meeting, votes = reading.pool.questions[condition.question], Counter[int](), Counter[int]()
    for response in reading.responses(study.answers.filter(counted=True, version__in=asked.versions)):
        if (value := response.to(asked)) is not None and asked.is_definite(asked.kind.vote(value)):
            votes[response.item] += 1
            meeting[response.item] += condition.holds(response.values)
    shares = {item: meeting[item] / people for item, people in votes.items()}
    for item, vote in decisions_on(study, asked).items():
        if shares.pop(item, None) is not None and asked.is_definite(vote):
            shares[item] = float(condition.holds({asked.name: asked.kind.value(vote)}))
    return shares


def labelled_texts(study: Study) -> tuple[list[str], list[int]]:
    """The text of each item that has a label, with 1 for a find and 0 for anything else."""
    asked = pool_of(study).first
    if asked is None or not asked.found:
        raise UserError("This study's design does not say which answers are a find, so there is nothing to train on.")
    labelled = study.items.exclude(label="").order_by("pk").values_list("text", "label")
    rows = [(text, label) for text, label in labelled if asked.is_definite(label)]
    return [text for text, _ in rows], [int(asked.is_find(label)) for _, label in rows]
