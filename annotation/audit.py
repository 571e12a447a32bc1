"""The log of who changed, exported or erased what. It names things, and never holds an answer or a secret."""

from typing import Any

from annotation.models.accounts import User
from annotation.models.studies import AuditEntry, Study


def record(*, by: User | None, action: str, study: Study | None = None, subject: object = "", **details: Any) -> None:
    """`action` reads `thing.verb`; `by` is None for a command, a worker or a participant."""
    AuditEntry.objects.create(by=by, action=action, study=study, subject=str(subject)[:200], details=details)
