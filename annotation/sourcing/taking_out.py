"""Taking out what a run of a method found."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.items import Batch
from annotation.models.jobs import Job
from annotation.models.studies import Study
from annotation.sourcing.methods import METHODS
from annotation.takeout.kinds import Addition, addition
from mtbias.errors import UserError
from mtbias.messages import Message


@addition
class Runs(Addition[Job]):
    name = "find-run"
    label = _("Find run")
    page = "sourcing"

    def all(self, study: Study) -> QuerySet[Job]:
        """By its checkpoint, since a run that failed may have added some items too."""
        return study.jobs.filter(kind__in=METHODS, checkpoint__has_key="batch")

    def describe(self, thing: Job) -> str:
        return str(thing.params.get("source") or thing.label)

    def batches(self, thing: Job) -> list[Batch]:
        return list(Batch.objects.filter(pk=thing.checkpoint["batch"]))

    def check(self, thing: Job) -> None:
        if thing.active:
            raise UserError("It is still running. Wait for it, or cancel it.")

    def remove(self, thing: Job, by: User | None) -> None:
        """The job stays, as the record of a scorer that it may have trained."""
        thing.checkpoint = {
            key: one for key, one in thing.checkpoint.items() if key not in ("batch", "stored", "added")
        }
        gone = {"batch": None, "added": 0, "taken_out": True, "summary": Message("What it found has been taken out.")}
        thing.result |= gone
        thing.save(update_fields=["checkpoint", "result"])
