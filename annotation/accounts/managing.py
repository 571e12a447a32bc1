"""What an admin does to accounts, and setting a password."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotation import audit
from annotation.clock import unexpired
from annotation.models.accounts import User
from annotation.models.links import Invitation, ResetLink
from annotation.tokens import new_token, token_hash
from mtbias.errors import UserError

RESET_LIFETIME = timedelta(days=1)


@transaction.atomic
def change_account(*, user: User, active: bool, admin: bool, may_create_studies: bool, by: User | None) -> None:
    """An account is switched off and never deleted, so that the audit log keeps its name."""
    # Locked, so that two admins cannot each step down on seeing the other.
    admins = User.objects.select_for_update(no_key=True).filter(is_superuser=True, is_active=True).order_by("pk")
    if list(admins) == [user] and not (active and admin):
        raise UserError("This is the only admin. Make someone else an admin first.")
    if user.is_active and not active:
        user.times_switched_off += 1
        user.api_tokens.all().delete()
        # Or the links that they gave out would work again on the day that they came back.
        Invitation.objects.filter(by=user).delete()
        ResetLink.objects.filter(Q(by=user) | Q(user=user)).delete()
    user.is_active, user.is_superuser, user.may_create_studies = active, admin, may_create_studies
    user.save(update_fields=["is_active", "is_superuser", "may_create_studies", "times_switched_off"])
    details = {"active": active, "admin": admin, "may_create_studies": may_create_studies}
    audit.record(by=by, action="account.changed", study=None, subject=user.username, **details)


@transaction.atomic
def make_reset_link(*, user: User, by: User) -> str:
    """The token of a link that sets `user`'s password. Any earlier link stops working."""
    token = new_token()
    link = {"token_hash": token_hash(token), "by": by, "expires_at": timezone.now() + RESET_LIFETIME}
    ResetLink.objects.update_or_create(user=user, defaults=link)
    audit.record(by=by, action="account.reset_link_made", subject=user.username)
    return token


def user_to_reset(token: str) -> User | None:
    return User.objects.filter(
        unexpired("reset_link__expires_at", RESET_LIFETIME),
        is_active=True,
        reset_link__token_hash=token_hash(token),
        reset_link__by__is_superuser=True,
        reset_link__by__is_active=True,
    ).first()


@transaction.atomic
def set_password(*, user: User, password: str) -> None:
    """This ends the user's logins and API tokens, and any link to set their password."""
    user.set_password(password)
    user.save(update_fields=["password"])
    ResetLink.objects.filter(user=user).delete()
    audit.record(by=user, action="account.password_changed", subject=user.username)
