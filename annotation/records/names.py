"""What to call a participant on a page. Only owners and researchers may know more than the pseudonym."""

from collections.abc import Collection
from typing import NamedTuple

from annotation.models.invites import Invite
from annotation.models.studies import Role, Study
from annotation.web.access import holds


class Name(NamedTuple):
    code: str
    label: str = ""
    group: str = ""
    note: str = ""
    """Of the open invite that they came by, if they are not on the roster."""

    def __str__(self) -> str:
        known_as = self.label or self.note
        return f"{known_as} ({self.code})" if known_as else self.code


def names_of(study: Study, *, role: str | None, only: Collection[int] | None = None) -> dict[int, Name]:
    """Each participant's name by their number, as someone with `role` may see it, in two queries.

    Give None as the role for anything that is exported, released or logged. Whoever has withdrawn has only a code.
    """
    people = study.participants.all() if only is None else study.participants.filter(pk__in=only)
    if role is None or not holds(role, Role.RESEARCHER):
        return {pk: Name(code) for pk, code in people.values_list("pk", "code")}
    noted = Invite.objects.filter(
        study=study, participant=None, phones__participants__in=people.filter(withdrawn_at=None, label="")
    ).exclude(note="")
    # The oldest comes last, and so is the one that stays.
    notes = dict(noted.order_by("-pk").values_list("phones__participants", "note"))
    rows = people.values_list("pk", "code", "label", "group")
    return {pk: Name(code, label, group, notes.get(pk, "")) for pk, code, label, group in rows}
