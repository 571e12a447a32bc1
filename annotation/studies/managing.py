"""Changing a study's status and settings."""

from typing import Any

from django.core.exceptions import ValidationError

from annotation import audit
from annotation.models.accounts import User
from annotation.models.studies import Status, Study
from annotation.records.counting import refresh_needs
from annotation.studies.creating import MOST_LABELS
from annotation.studies.pass_mark import keep_at_work, standings
from mtbias.errors import UserError

SETTINGS = (
    "title",
    "description",
    "labels_per_item",
    "extra_labels",
    "daily_cap",
    "warn_offensive",
    "voiced_only",
    "asks_limits",
    "pass_mark",
    "gold_every",
    "gold_feedback",
)
GOLD_EVERY = (2, 100)
_RANGES = {"labels_per_item": (1, MOST_LABELS), "extra_labels": (0, MOST_LABELS), "gold_every": GOLD_EVERY}
_OPTIONAL = ("daily_cap", "pass_mark", "gold_every")
NEXT_STATUSES: dict[str, tuple[Status, ...]] = {
    Status.DRAFT: (Status.OPEN,),
    Status.OPEN: (Status.PAUSED, Status.CLOSED),
    Status.PAUSED: (Status.OPEN, Status.CLOSED),
    Status.CLOSED: (Status.OPEN,),
}


def set_status(*, study: Study, status: str, by: User | None) -> None:
    """Only an open study hands out items. Answers that arrive at any other time are kept, and marked."""
    if status == study.status:
        return
    if status not in NEXT_STATUSES[study.status]:
        allowed = ", ".join(str(one.label) for one in NEXT_STATUSES[study.status])
        raise UserError("From its present status the study can only become: {allowed}.", allowed=allowed)
    before, study.status = study.status, status
    study.archived = False
    study.save(update_fields=["status", "archived"])
    audit.record(by=by, action="study.status_changed", study=study, subject=status, before=before)


def change_settings(*, study: Study, by: User | None, **settings: Any) -> list[str]:
    """Set any of `SETTINGS`, and return the names of those that changed."""
    cleaned = {name: _clean(study, name, value) for name, value in settings.items()}
    changed = {name: value for name, value in cleaned.items() if value != getattr(study, name)}
    if not changed:
        return []
    _check_usable(study, changed)
    before = standings(study, study.participants.filter(trial__isnull=False)) if "pass_mark" in changed else {}
    for name, value in changed.items():
        setattr(study, name, value)
    study.save(update_fields=list(changed))
    audit.record(by=by, action="study.changed", study=study, subject=study.slug, **changed)
    if before:
        keep_at_work(study=study, before=before, by=by)
    if changed.keys() & {"labels_per_item", "extra_labels"}:
        refresh_needs(study=study)
    return list(changed)


def _check_usable(study: Study, changed: dict[str, Any]) -> None:
    if (mark := changed.get("pass_mark")) and mark > (most := len(study.design.practice)):
        raise UserError("The pass mark cannot be above the number of practice items, which is {most}.", most=most)
    if (changed.get("gold_every") or changed.get("gold_feedback")) and not study.design.questions[0].kind.gives_labels:
        raise UserError("Only a study whose first question is a choice has gold answers.")


def _clean(study: Study, name: str, value: Any) -> Any:
    if name not in SETTINGS:
        raise UserError("A study has no setting named “{name}”.", name=name)
    try:
        value = Study._meta.get_field(name).clean(value, study)  # type: ignore[union-attr]
    except ValidationError as error:
        raise UserError("{name}: {value}", name=name, value=error.messages[0]) from None
    if name in _OPTIONAL and not value:
        return None
    if name in _RANGES and not _RANGES[name][0] <= value <= _RANGES[name][1]:
        least, most = _RANGES[name]
        raise UserError("{name}: Give a number from {least} to {most}.", name=name, least=least, most=most)
    return value
