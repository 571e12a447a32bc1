"""Making and revoking invites, and letting a phone join by one."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import audit
from annotation.models.accounts import User
from annotation.models.invites import Invite
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study
from annotation.records.queries import phone_by_hash
from annotation.tokens import token_hash
from mtbias.errors import UserError
from mtbias.text.keys import latin_digits

INVITE_DIGITS = 9
PERSONAL_DIGITS = 12
MOST_PHONES = 1_000_000


class InviteClosed(UserError):
    """Revoked, out of date, or used up."""


def clean_code(typed: str) -> str:
    """The digits of a code, in whatever script and grouping it was typed, or of a whole link that was pasted."""
    last = latin_digits(typed[:300]).strip().split("?")[0].rstrip("/").rpartition("/")[2]
    return "".join(character for character in last if character in "0123456789")


def find_invite(typed: str) -> Invite | None:
    return Invite.objects.select_related("study").filter(code=clean_code(typed)).first()


def _new_code(digits: int) -> str:
    while True:
        # Never a leading zero, which a spreadsheet would drop.
        code = str(10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1)))
        if not Invite.objects.filter(code=code).exists():
            return code


@transaction.atomic
def create_invite(
    *,
    study: Study,
    note: str = "",
    limit: int | None = None,
    expires_at: datetime | None = None,
    by: User | None = None,
) -> Invite:
    if limit is not None and not 1 <= limit <= MOST_PHONES:
        raise UserError("An invite's limit must be from 1 to {most} phones.", most=MOST_PHONES)
    if expires_at is not None and expires_at <= timezone.now():
        raise UserError("An invite must end in the future.")
    code = _new_code(INVITE_DIGITS)
    invite = study.invites.create(code=code, note=note[:200], limit=limit, expires_at=expires_at, by=by)
    audit.record(by=by, action="invite.created", study=study, subject=invite.pk, limit=limit)
    return invite


def personal_invite(*, participant: Participant) -> Invite:
    """The code that lets this person go on from another phone. Unlike their pseudonym, it is a secret."""
    return participant.invites.filter(revoked=False).first() or participant.invites.create(
        study_id=participant.study_id, code=_new_code(PERSONAL_DIGITS)
    )


@transaction.atomic
def revoke_invite(*, invite: Invite, stop_phones: bool = False, by: User | None = None) -> None:
    """With `stop_phones`, those that joined by it get no more items, and what they send is held for review."""
    invite.revoked = True
    invite.save(update_fields=["revoked"])
    stopped = invite.phones.update(revoked=True, stray=False) if stop_phones else 0
    audit.record(by=by, action="invite.revoked", study=invite.study, subject=invite.pk, phones_stopped=stopped)


def phone_of(token: str) -> Phone | None:
    return phone_by_hash(token_hash(token)) if token else None


@transaction.atomic
def join(*, invite: Invite, token: str) -> Phone:
    """The phone that holds `token`, enrolled if it is new. It makes the token itself, so a lost reply costs nothing."""
    # Locked, so that two phones cannot both take the last place.
    invite = Invite.objects.select_for_update(no_key=True).get(pk=invite.pk)
    phone = phone_of(token)
    if phone and phone.study_id != invite.study_id:
        raise InviteClosed(_("This invite is for another study."))
    if phone and invite.phones.contains(phone):
        return phone
    if not invite.open:
        raise InviteClosed(_("This invite has been revoked, has ended or is used up."))
    phone = phone or Phone.objects.create(study=invite.study, token_hash=token_hash(token))
    if phone.stray:
        # An open invite would admit it as a new phone, so it needs no more checking.
        phone.stray = phone.revoked = False
        phone.save(update_fields=["stray", "revoked"])
    invite.phones.add(phone)
    if invite.participant:
        invite.participant.phones.add(phone)
    return phone
