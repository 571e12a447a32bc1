"""Changing a study's status and settings."""

from typing import Any

from django.core.exceptions import ValidationError

from annotation import audit
from annotation.models.accounts import User
from annotation.models.studies import Status, Study
from annotation.records.counting import refresh_needs
from annotation.studies.creating import MOST_LABELS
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
)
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
    for name, value in changed.items():
        setattr(study, name, value)
    study.save(update_fields=list(changed))
    audit.record(by=by, action="study.changed", study=study, subject=study.slug, **changed)
    if changed.keys() & {"labels_per_item", "extra_labels"}:
        refresh_needs(study=study)
    return list(changed)


def _clean(study: Study, name: str, value: Any) -> Any:
    if name not in SETTINGS:
        raise UserError("A study has no setting named “{name}”.", name=name)
    try:
        value = Study._meta.get_field(name).clean(value, study)  # type: ignore[union-attr]
    except ValidationError as error:
        raise UserError("{name}: {value}", name=name, value=error.messages[0]) from None
    least = {"labels_per_item": 1, "extra_labels": 0}.get(name)
    if least is not None and not least <= value <= MOST_LABELS:
        raise UserError("{name}: Give a number from {least} to {most}.", name=name, least=least, most=MOST_LABELS)
    return (value or None) if name == "daily_cap" else value
