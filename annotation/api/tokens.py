"""Making, checking and revoking a user's tokens."""

from datetime import timedelta

from django.utils import timezone

from annotation import audit
from annotation.clock import is_recent
from annotation.models.accounts import User
from annotation.models.api import ApiToken
from annotation.tokens import new_token, token_hash

_SEEN_LATELY = timedelta(minutes=5)


def make_token(*, user: User, name: str, by: User | None) -> str:
    """The secret, which cannot be read again."""
    secret = f"uthan_{new_token()}"
    user.api_tokens.create(name=name[:100], token_hash=token_hash(secret))
    audit.record(by=by, action="token.made", subject=name, user=user.username)
    return secret


def revoke_token(*, token: ApiToken, by: User | None) -> None:
    audit.record(by=by, action="token.revoked", subject=token.name, user=token.user.username)
    token.delete()


def user_of(secret: str) -> User | None:
    token = ApiToken.objects.select_related("user").filter(token_hash=token_hash(secret), user__is_active=True).first()
    if token is None:
        return None
    # A write of its own, so not at every request.
    if not is_recent(token.used_at, _SEEN_LATELY):
        ApiToken.objects.filter(pk=token.pk).update(used_at=timezone.now())
    return token.user
