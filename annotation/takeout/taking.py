"""Taking out anything that was added to a study, and saying beforehand what will go."""

from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from annotation import audit
from annotation.database import in_chunks
from annotation.models.accounts import User
from annotation.models.items import Batch
from annotation.models.media import Voice
from annotation.models.studies import Study
from annotation.takeout.kinds import ADDITIONS, AFTER_TAKING_OUT, Addition
from annotation.takeout.removing import Reach, close_batches, import_lock, reach_of, remove_origins
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message, joined

_COUNTS = {
    "removed": _("Items that are deleted"),
    "retired": _("Items that are retired, because people have responded to them"),
    "answers": _("Answers that are kept with those, and no longer count"),
    "shared": _("Items that stay, because they also came another way"),
    "copies": _("Tuples, later steps and experts' copies of its items, which go with them"),
    "recordings": _("Recordings of the deleted items"),
}
_ANSWERED = Message(
    "Some of its items have been answered, so nothing was taken out. Open it again to retire them."
).in_commands("Some of its items have been answered. Add --retire (in the API, ?retire=true) to retire those.")


class AlreadyGone(UserError):
    pass


@dataclass(frozen=True)
class Effect:
    """What taking something out does."""

    name: str
    removed: int
    retired: int
    answers: int
    shared: int
    copies: int
    recordings: int
    also: dict[Any, int]

    @property
    def lines(self) -> list[tuple[Any, int]]:
        counts = {label: getattr(self, name) for name, label in _COUNTS.items()} | self.also
        return [(label, count) for label, count in counts.items() if count]

    @property
    def summary(self) -> str:
        parts = [Message("Took out {name}.", name=self.name)]
        if self.removed or self.retired or self.shared:
            parts.append(Message("Removed {n:,} item(s).", n=self.removed))
        if self.retired:
            parts.append(Message("Retired {n:,} item(s) that people had responded to.", n=self.retired))
        return joined(parts)

    def as_json(self) -> dict[str, Any]:
        also = {str(label): count for label, count in self.also.items()}
        return {"name": self.name, **{name: getattr(self, name) for name in _COUNTS}, "also": also}


def kind_named(kind: str) -> Addition[Any]:
    if kind not in ADDITIONS:
        raise UserError(Message("The kind must be one of: {names}.", names=", ".join(sorted(ADDITIONS))))
    return ADDITIONS[kind]


def find(study: Study, kind: str, number: int) -> tuple[Addition[Any], Any]:
    thing = kind_named(kind).all(study).filter(pk=number).first()
    if thing is None:
        gone = Message(
            "The study has no {kind} {number}. It may have been taken out already.", kind=kind, number=number
        )
        raise AlreadyGone(gone)
    return ADDITIONS[kind], thing


def preview(*, study: Study, kind: str, number: int) -> Effect:
    addition, thing = find(study, kind, number)
    return _effect(addition, thing, reach_of(study, addition.origins(thing)))


def take_out(
    *,
    study: Study,
    kind: str,
    number: int,
    retire: bool = False,
    by: User | None = None,
    on_progress: Progress = no_progress,
) -> Effect:
    """No record is lost: an item that has any is retired. Answers need `retire` for that, and skips do not."""
    with import_lock(study):
        addition, thing = find(study, kind, number)
        addition.check(thing)
        batches, origins = addition.batches(thing), addition.origins(thing)
        effect = _effect(addition, thing, reach_of(study, origins))
        if effect.answers and not retire:
            raise UserError(_ANSWERED)
        addition.begin(thing, by)
        # Hidden at once, and cleared by the next import or by the scheduler if this is killed.
        Batch.objects.filter(pk__in=[batch.pk for batch in batches]).update(complete=False)
        reach = remove_origins(study=study, origins=origins, by=by, on_progress=on_progress)
        effect = replace(effect, removed=len(reach.own - reach.kept), retired=len(reach.own & reach.kept))
        with transaction.atomic():
            close_batches(batches)
            addition.remove(thing, by)
            counts = {"removed": effect.removed, "retired": effect.retired}
            audit.record(by=by, action=addition.action, study=study, subject=effect.name, kind=kind, **counts)
    follow_up(study)
    return effect


def follow_up(study: Study) -> None:
    for step in AFTER_TAKING_OUT:
        step(study)


def _effect(addition: Addition[Any], thing: Any, reach: Reach) -> Effect:
    deleted = sorted(reach.own - reach.kept)
    return Effect(
        name=addition.describe(thing),
        removed=len(deleted),
        retired=len(reach.own & reach.kept),
        answers=reach.answers,
        shared=len(reach.shared),
        copies=len(reach.copies),
        recordings=sum(Voice.objects.filter(item__in=chunk).count() for chunk in in_chunks(deleted)),
        also=addition.also(thing),
    )
