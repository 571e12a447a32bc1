"""The table of what can be added to a study, and so taken out of it. A feature adds its own from its `tasks`."""

from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from django.db.models import Model, QuerySet

from annotation.models.accounts import User
from annotation.models.items import Batch, Origin
from annotation.models.studies import Study

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Thing = TypeVar("Thing", bound=Model)


class Addition(Generic[Thing]):
    """One kind of thing that is added. Its items, and what was made from them, are seen to by `takeout.taking`."""

    name: ClassVar[str]
    """In the address, and on the command line."""
    label: ClassVar["StrOrPromise"]
    page: ClassVar[str]
    """The name of the study's page that lists them."""
    action: ClassVar[str] = "addition.taken_out"
    """For the audit log."""

    def all(self, study: Study) -> QuerySet[Thing]:
        raise NotImplementedError

    def describe(self, thing: Thing) -> str:
        return str(thing)

    def added_at(self, thing: Thing) -> datetime | None:
        return getattr(thing, "created_at", None)

    def batches(self, thing: Thing) -> list[Batch]:
        """The batches of items that it brought."""
        return []

    def origins(self, thing: Thing) -> QuerySet[Origin]:
        """The rows that it brought, for a kind that shares its batch with others."""
        return Origin.objects.filter(batch__in=self.batches(thing))

    def also(self, thing: Thing) -> dict[Any, int]:
        """What else goes with it, for the preview: how many, by label."""
        return {}

    def check(self, thing: Thing) -> None:
        """Raise `UserError` if it cannot be taken out at present."""

    def begin(self, thing: Thing, by: User | None) -> None:
        """What must be done while its rows and items are still there."""

    def remove(self, thing: Thing, by: User | None) -> None:
        """Remove its own rows. Called in one transaction, after its items have gone."""


ADDITIONS: dict[str, Addition[Any]] = {}
AnyAddition = TypeVar("AnyAddition", bound=type[Addition[Any]])
ItemsStep = Callable[[Study, list[int]], None]
StudyStep = Callable[[Study], None]
BEFORE_ITEMS_GO: list[ItemsStep] = []
AFTER_TAKING_OUT: list[StudyStep] = []
BEFORE_A_STUDY_GOES: list[StudyStep] = []
Paths = Callable[[Study], Iterable[Path]]
FILES_OF_A_STUDY: list[Paths] = []


def addition(kind: AnyAddition) -> AnyAddition:
    ADDITIONS[kind.name] = kind()
    return kind


def before_items_go(step: ItemsStep) -> ItemsStep:
    """Register what the database's cascade cannot do for items about to be deleted, such as removing their files."""
    BEFORE_ITEMS_GO.append(step)
    return step


def after_taking_out(step: StudyStep) -> StudyStep:
    """Register how to make again what a feature derives from all of a study's items."""
    AFTER_TAKING_OUT.append(step)
    return step


def before_a_study_goes(step: StudyStep) -> StudyStep:
    """Register what must change in other studies when this one is deleted."""
    BEFORE_A_STUDY_GOES.append(step)
    return step


def files_of_a_study(paths: Paths) -> Paths:
    """Register a study's files that are not in `media/*/ID` or `cache/*/ID`, so that they are deleted with it."""
    FILES_OF_A_STUDY.append(paths)
    return paths
