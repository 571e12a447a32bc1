"""Inviting a colleague with a link, which needs no mail server."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation import audit
from annotation.clock import unexpired
from annotation.members.roles import check_role, set_role
from annotation.models.accounts import User
from annotation.models.links import Invitation
from annotation.models.studies import Role, Study
from annotation.tokens import new_token, token_hash
from annotation.web.access import holds, role_in
from mtbias.errors import UserError

LIFETIME = timedelta(days=7)


@transaction.atomic
def invite(*, study: Study | None, role: str = "", note: str = "", by: User) -> str:
    """The link's token, which is known only now."""
    if study:
        check_role(role)
    token = new_token()
    Invitation.objects.create(
        token_hash=token_hash(token), study=study, role=role, note=note, by=by, expires_at=timezone.now() + LIFETIME
    )
    audit.record(by=by, action="invitation.made", study=study, subject=note, role=role)
    return token


def _unexpired() -> QuerySet[Invitation]:
    return Invitation.objects.filter(unexpired("expires_at", LIFETIME))


def waiting(study: Study | None) -> QuerySet[Invitation]:
    return _unexpired().filter(study=study).select_related("by").order_by("-pk")


def revoke(*, invitation: Invitation, by: User) -> None:
    invitation.delete()
    audit.record(by=by, action="invitation.revoked", study=invitation.study, subject=invitation.note)


def find_invitation(token: str) -> Invitation | None:
    """An invitation is good only while its maker could still make it."""
    found = _unexpired().filter(token_hash=token_hash(token), by__is_active=True)
    if (invitation := found.first()) is None:
        return None
    entitled = (
        role_in(invitation.study, invitation.by) == Role.OWNER if invitation.study else invitation.by.is_superuser
    )
    return invitation if entitled else None


def gives_more(invitation: Invitation, user: User) -> bool:
    """Whether it lets in someone who has an account, or raises their role. It never takes anything away."""
    if invitation.study is None:
        return False
    role = role_in(invitation.study, user)
    return role is None or (role != invitation.role and holds(invitation.role, Role(role)))


@transaction.atomic
def accept(*, invitation: Invitation, user: User) -> None:
    """Use the invitation up. A `user` who is not yet saved becomes a new account."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise UserError("This link has just been used. Ask for a new one.")
    if user.pk is None:
        # Any owner can invite, but only an admin decides who may start studies.
        user.may_create_studies = invitation.study is None
        user.save()
        audit.record(by=invitation.by, action="account.created", subject=user.username)
    if invitation.study:
        set_role(study=invitation.study, user=user, role=invitation.role, by=invitation.by)
