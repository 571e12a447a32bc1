"""Reading a study's answers by its template's questions, however they have since been renamed or reordered."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from annotation.design.pooling import Asked
from annotation.models.answers import Answer
from annotation.models.studies import Study
from annotation.records.pooling import Reading, Response, pool_of


def as_first_asked(study: Study, answers: QuerySet[Answer]) -> dict[int, list[Response]]:
    """Each item's answers, under the names and export values of the first version. Any value may be missing."""
    reading, found = Reading(study), defaultdict(list)
    for response in reading.responses(answers):
        values = reading.pool.as_given(min(reading.pool.versions), response.values)
        found[response.item].append(response._replace(values=values))
    return found


def agreed(answers: Sequence[Response], question: str) -> str:
    """The value that more than half of those who answered the question gave."""
    votes = Counter(answer.values[question] for answer in answers if question in answer.values)
    return next((value for value, count in votes.items() if 2 * count > votes.total()), "")


def main_question(study: Study) -> Asked | None:
    """The one that the study began with; or today's first, if that one has been removed."""
    pool = pool_of(study)
    original = pool.leaders.get(min(pool.versions, default=0))
    return original if original and not original.removed else pool.first


def main_labels(study: Study) -> dict[int, str]:
    """The label of each item that has one, on `main_question`."""
    from annotation.quality.labels import item_labels

    if (asked := main_question(study)) is pool_of(study).first or asked is None:
        return dict(study.items.exclude(label="").values_list("pk", "label"))
    return item_labels(study=study, question=asked.name).votes()


def findings(study: Study) -> dict[int, bool]:
    """For each item with a definite label, whether it is what the main question looks for."""
    asked = main_question(study)
    labels = main_labels(study).items()
    return {item: asked.is_find(label) for item, label in labels if asked and asked.is_definite(label)}
