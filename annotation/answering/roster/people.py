"""Putting people on the roster, and mending it. No message or audit entry here holds a label."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from annotation import audit
from annotation.answering.invites import personal_invite, revoke_invite
from annotation.answering.roster.lists import Listed
from annotation.models.accounts import User
from annotation.models.invites import Invite
from annotation.models.people import Kind, Participant
from annotation.models.studies import Study, lock_study
from annotation.records.delivery import new_code
from annotation.records.withdrawal import Withdrawal
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.keys import search_key

MOST_ROWS = 2000
LONGEST = 150


@dataclass
class Listing:
    added: list[Participant] = field(default_factory=list)
    known: int = 0
    """Rows whose person was on the roster already."""
    namesakes: list[int] = field(default_factory=list)
    """Rows that were added although another group has someone with their label."""


def roster_of(study: Study) -> QuerySet[Participant]:
    """Each has `link_code`, which is None while their link is revoked."""
    links = Invite.objects.filter(participant=OuterRef("pk"), revoked=False).order_by("pk").values("code")
    return study.participants.exclude(label="").annotate(link_code=Subquery(links[:1])).order_by("pk")


def path_of(listed: Any) -> str | None:
    """The link of one of `roster_of`."""
    return listed.link_code and Invite(code=listed.link_code).get_absolute_url()


def _tidy(text: str, place: Message) -> str:
    text = " ".join(text.replace("\x00", "").split())
    if len(text) > LONGEST:
        raise UserError("{place}: a label or a group has at most {most} characters.", place=place, most=LONGEST)
    return text


def _checked(rows: Sequence[Listed]) -> list[Listed]:
    if not rows:
        raise UserError("The list has nobody in it.")
    if len(rows) > MOST_ROWS:
        raise UserError("A list has at most {most:,} people. Split it.", most=MOST_ROWS)
    tidied: dict[tuple[str, str], Listed] = {}
    for row, label, group in rows:
        place = Message("Row {n}", n=row)
        one = Listed(row, _tidy(label, place), _tidy(group, place))
        if not search_key(one.label):
            raise UserError("Row {n} has no label. Nobody was added.", n=row)
        if (first := tidied.setdefault((search_key(one.label), search_key(one.group)), one)) is not one:
            raise UserError(
                "Rows {first} and {second} have the same label and group. If they are two people, add something that "
                "tells them apart. Nobody was added.",
                first=first.row,
                second=row,
            )
    return list(tidied.values())


def _names(person: Participant) -> set[tuple[str, str]]:
    """A list from before a correction still means them."""
    names = [(person.label, person.group), *(person.listed_as or ())]
    return {(search_key(label), search_key(group)) for label, group in names}


@transaction.atomic
def add_to_roster(*, study: Study, rows: Sequence[Listed], by: User | None) -> Listing:
    """A row is someone already there if the label is the same, and the group is too or one of the two has none."""
    rows, result = _checked(rows), Listing()
    # So that two researchers with the same list cannot both find it new.
    lock_study(study.pk)
    groups: dict[str, dict[str, Participant]] = defaultdict(dict)
    for listed in study.participants.exclude(label=""):
        for label, group in _names(listed):
            groups[label][group] = listed
    exact = {row: groups[search_key(row.label)].get(search_key(row.group)) for row in rows}
    claimed = set(exact.values())
    for row in rows:
        namesakes, person = groups[search_key(row.label)], exact[row]
        if person is None:
            loose = (one for one in namesakes.values() if not (one.group and row.group) and one not in claimed)
            claimed.add(person := next(loose, None))
        if person is None:
            result.added.append(_enrol(study, row))
            result.namesakes += [row.row] if namesakes else []
            continue
        result.known += 1
        if row.group and not person.group and not exact[row]:
            Participant.objects.filter(pk=person.pk, withdrawn_at=None).update(group=row.group)
    audit.record(by=by, action="roster.added", study=study, subject=len(result.added), already_there=result.known)
    return result


def _enrol(study: Study, row: Listed) -> Participant:
    # Short, since it travels several times on the way to the first question.
    uid = secrets.token_urlsafe(9)
    person = study.participants.create(
        uid=uid, code=new_code(study, uid), kind=Kind.LISTED, label=row.label, group=row.group
    )
    personal_invite(participant=person)
    return person


def _still_listed(person: Participant) -> Participant:
    """Locked, so that a label cannot be written back behind a withdrawal."""
    found = Participant.objects.select_for_update(no_key=True).exclude(label="").filter(pk=person.pk).first()
    if found is None:
        raise UserError("{code} is not on the roster.", code=person.code)
    return found


@transaction.atomic
def correct_listing(*, participant: Participant, label: str, group: str, by: User | None) -> None:
    """Their link, their card's code and their work stay as they are."""
    lock_study(participant.study_id)
    person, place = _still_listed(participant), Message("{code}", code=participant.code)
    label, group = _tidy(label, place), _tidy(group, place)
    if not search_key(label):
        raise UserError("Give a label.")
    if (label, group) == (person.label, person.group):
        return
    others = person.study.participants.exclude(label="").exclude(pk=person.pk)
    for code, *theirs in others.values_list("code", "label", "group"):
        if [*map(search_key, theirs)] == [search_key(label), search_key(group)]:
            raise UserError("{code} has this label and group. Add something that tells them apart.", code=code)
    person.listed_as = [*(person.listed_as or ()), [person.label, person.group]]
    person.label, person.group = label, group
    person.save(update_fields=["label", "group", "listed_as"])
    audit.record(by=by, action="roster.corrected", study=person.study, subject=person.code)


@transaction.atomic
def replace_link(*, participant: Participant, stop_phones: bool = False, by: User | None) -> Invite:
    """For a lost card. Phones that came by it go on, unless they are stopped."""
    person = _still_listed(participant)
    for invite in person.invites.all() if stop_phones else person.invites.filter(revoked=False):
        revoke_invite(invite=invite, stop_phones=stop_phones, by=by)
    if stop_phones:
        # Or the lost phone would stay their first, which alone may withdraw them.
        person.phones.remove(*person.phones.filter(revoked=True))
    audit.record(by=by, action="roster.link_replaced", study=person.study, subject=person.code)
    return personal_invite(participant=person)


@transaction.atomic
def remove_from_roster(*, study: Study, numbers: Collection[int], by: User | None) -> int:
    """Only those whose link no phone has used. Anyone else leaves by withdrawing. Returns how many went."""
    unused = study.participants.filter(pk__in=numbers, kind=Kind.LISTED, withdrawn_at=None)
    used = Participant.phones.through.objects.filter(participant=OuterRef("pk"))
    said = Q(Exists(used)) | Q(Exists(study.answers.filter(participant=OuterRef("pk"))))
    going = list(unused.exclude(said).select_for_update().values_list("pk", flat=True))
    if going:
        Participant.objects.filter(pk__in=going).delete()
        audit.record(by=by, action="roster.removed", study=study, subject=len(going))
    return len(going)


def note_beginning(participant: Participant) -> None:
    """Someone on the roster joins the study when they first agree to."""
    if participant.kind == Kind.LISTED and participant.takes_part:
        participant.kind, participant.joined_at = Kind.PHONE, timezone.now()
        participant.language = participant.language or participant.consents.latest("pk").language
        participant.save(update_fields=["kind", "joined_at", "language"])


def erase_names(participant: Participant, withdrawal: Withdrawal) -> None:
    """An open invite's note goes too if nobody else came by it, since it may then be their name."""
    Participant.objects.filter(pk=participant.pk).update(label="", group="", listed_as=None)
    others = Participant.objects.filter(phones__invites=OuterRef("pk"), withdrawn_at=None).exclude(pk=participant.pk)
    theirs = Invite.objects.filter(participant=None, phones__participants=participant).exclude(Exists(others))
    Invite.objects.filter(pk__in=list(theirs.values_list("pk", flat=True))).update(note="")
