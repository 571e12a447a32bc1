"""The evaluator measured against the people who checked its verdicts."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from annotation.models.items import Item
from annotation.models.translation import TranslationSet
from annotation.translation.answers import findings
from mtbias.evaluation.detection import detection
from mtbias.evaluation.matching import MATCHINGS
from mtbias.evaluation.matching.verdicts import INCORRECT


def items_of(stored: TranslationSet) -> QuerySet[Item]:
    return Item.objects.filter(batch__in=stored.outputs.filter(batch__isnull=False).values("batch"))


def against_people(stored: TranslationSet) -> dict[str, dict[str, dict[str, Any]]]:
    """For each matching, on every labelled item and on the random sample alone. A sample with no labels is left out.

    People get the doubtful items first, so only the random sample says how the evaluator does on the whole set.
    """
    from annotation.quality.figures.prevalence import random_sample

    study = stored.study
    wrong = findings(study)
    rows = [row for row in items_of(stored).filter(retired=False).values_list("pk", "text", "data") if row[0] in wrong]
    drawn = set(random_sample(study, set(study.items.filter(seen__gt=0).values_list("pk", flat=True))))
    judged: dict[str, dict[int, tuple[bool, bool]]] = defaultdict(dict)
    for pk, text, data in rows:
        for name, is_error in _alarms(text, data).items():
            judged[name][pk] = (is_error, wrong[pk])
    samples = {"labelled": [row[0] for row in rows], "random": [row[0] for row in rows if row[0] in drawn]}
    return {
        sample: {name: detection(verdicts[pk] for pk in items) for name, verdicts in judged.items()}
        for sample, items in samples.items()
        if items
    }


def _alarms(text: str, data: dict[str, Any]) -> dict[str, bool]:
    """Whether each matching finds an error. An audit, and a set with no references, have only their own judge."""
    if data["matching"] not in MATCHINGS:
        return {data["matching"]: data["verdict"] == INCORRECT}
    return {
        name: bool(one.judge(text, data["reference"], data["contrastive"]).wrong) for name, one in MATCHINGS.items()
    }
