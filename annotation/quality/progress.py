"""How far along a study is. Cheap enough to be counted afresh for every page."""

from django.db.models import Count, Q, QuerySet, Sum

from annotation.models.items import Batch, Item
from annotation.models.studies import Study
from annotation.records.gold import PLANTED

_SERVED = Q(wanted__isnull=True) | Q(wanted__gt=0) | Q(seen__gt=0)


def settled_items(study: Study) -> QuerySet[Item]:
    """Without those of an import that is still writing, or is being undone."""
    unfinished = list(Batch.objects.filter(source__study=study, complete=False).values_list("pk", flat=True))
    return study.items.exclude(batch__in=unfinished)


def population(study: Study) -> QuerySet[Item]:
    """The items that annotators can be given, or were."""
    return settled_items(study).filter(_SERVED, retired=False)


def sampled_from(study: Study) -> QuerySet[Item]:
    """What the random sample is drawn from. Gold that is dealt as a test is no part of it (rule 7).

    An item that became gold after it was answered stays: taking out the sample's disputes would bend its rate.
    """
    return population(study).exclude(PLANTED) if study.gold_every else population(study)


def progress_of(study: Study) -> dict[str, int]:
    counts = population(study).aggregate(
        items=Count("pk"),
        started=Count("pk", filter=Q(people__gt=0)),
        complete=Count("pk", filter=Q(people__gt=0, needs=0)),
        answers_wanted=Sum("needs", default=0),
        disputes_waiting=Count("pk", filter=Q(disputed=True, decision="")),
        in_samples=Count("pk", filter=Q(validating=True)),
        complete_in_samples=Count("pk", filter=Q(validating=True, needs=0)),
    )
    return counts | {"answers": study.answers.filter(counted=True).count(), "labels_per_item": study.labels_per_item}
