"""Taking a system or a whole test set out of a study, which frees its name."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.items import Batch
from annotation.models.jobs import ACTIVE
from annotation.models.studies import Study
from annotation.models.translation import SystemOutput, TranslationSet
from annotation.takeout.kinds import Addition, addition, after_taking_out
from annotation.translation.sets import JUDGE, sets_of
from mtbias.errors import UserError

# In place of a set's comparisons. It lists none, yet differs from the empty list of a set with one system.
_TO_BE_JUDGED: dict[str, Any] = {}


@addition
class Systems(Addition[SystemOutput]):
    name = "mt-system"
    label = _("MT system")
    page = "translations"

    def all(self, study: Study) -> QuerySet[SystemOutput]:
        return SystemOutput.objects.filter(test_set__study=study).defer("hypotheses", "scores").order_by("-pk")

    def describe(self, thing: SystemOutput) -> str:
        return thing.name

    def batches(self, thing: SystemOutput) -> list[Batch]:
        return [thing.batch] if thing.batch else []

    def also(self, thing: SystemOutput) -> dict[Any, int]:
        return {_("Test sets that have no other system"): int(thing.test_set.outputs.count() == 1)}

    def check(self, thing: SystemOutput) -> None:
        _check_idle(thing.test_set)

    def remove(self, thing: SystemOutput, by: User | None) -> None:
        SystemOutput.objects.filter(pk=thing.pk).delete()
        its_set = TranslationSet.objects.filter(pk=thing.test_set_id)
        its_set.update(comparisons=_TO_BE_JUDGED)
        its_set.filter(outputs=None).delete()


@addition
class TestSets(Addition[TranslationSet]):
    name = "test-set"
    label = _("Test set")
    page = "translations"

    def all(self, study: Study) -> QuerySet[TranslationSet]:
        return sets_of(study).reverse()

    def batches(self, thing: TranslationSet) -> list[Batch]:
        return list(Batch.objects.filter(pk__in=thing.outputs.values("batch")))

    def also(self, thing: TranslationSet) -> dict[Any, int]:
        return {_("MT systems"): thing.outputs.count()}

    def check(self, thing: TranslationSet) -> None:
        _check_idle(thing)

    def remove(self, thing: TranslationSet, by: User | None) -> None:
        thing.delete()


@after_taking_out
def judge_the_rest(study: Study) -> None:
    """Where the remaining systems differ has changed, and with it the doubts and the paired tests."""
    for stored in sets_of(study).filter(comparisons=_TO_BE_JUDGED):
        from annotation.translation.judging import judge_set

        judge_set(stored=stored, adding=False)


def _check_idle(stored: TranslationSet) -> None:
    if stored.study.jobs.filter(kind=JUDGE, state__in=ACTIVE, params__set=stored.pk).exists():
        raise UserError("{name} is being judged. Wait for that job, or cancel it.", name=stored.name)
