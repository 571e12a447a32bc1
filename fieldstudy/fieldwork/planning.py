"""Planning a field session."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from annotation import audit
from annotation.models.accounts import User
from annotation.models.studies import Study, lock_study
from fieldstudy.fieldwork.codes import next_session_number
from fieldstudy.fieldwork.models.sessions import FieldSession, FieldStudy
from fieldstudy.fieldwork.runsheet import Step, check_steps, usual_steps
from mtbias.errors import UserError


@transaction.atomic
def plan_session(*, study: Study, steps: Sequence[Step] | None = None, by: User | None, **plan: Any) -> FieldSession:
    """`plan` holds fields of `FieldSession`. Without `steps` the session follows the shipped run sheet."""
    # Locked, so that two sessions never get one number, and with it the same codes.
    lock_study(study.pk)
    number = next_session_number(study)
    session = FieldSession(study=study, number=number, **FieldStudy.of(study).secrets_of(number))
    return _save(session, usual_steps() if steps is None else steps, plan, by, "field_session.planned")


@transaction.atomic
def change_plan(*, session: FieldSession, steps: Sequence[Step], by: User | None, **plan: Any) -> FieldSession:
    """A phone takes up the change at its next ready check, unless it has begun to enrol people."""
    return _save(session, steps, plan, by, "field_session.changed")


def _save(
    session: FieldSession, steps: Sequence[Step], plan: dict[str, Any], by: User | None, action: str
) -> FieldSession:
    check_steps(steps)
    for name, value in (plan | {"steps": list(steps)}).items():
        setattr(session, name, value)
    if session.shared_count > session.items_each:
        raise UserError("The items that everyone answers are among each person's items, so they cannot be more.")
    # Only the plan: phones and rates write to the same row.
    session.save(update_fields=[*plan, "steps"] if session.pk else None)
    audit.record(by=by, action=action, study=session.study, subject=session)
    return session
