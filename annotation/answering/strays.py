"""Phones that joined after the backup that the server was restored from. What they send is held, not refused."""

from collections.abc import Callable

from django.core import signing
from django.db import transaction

from annotation import audit
from annotation.models.people import Phone
from annotation.models.studies import Study
from annotation.tokens import token_hash

Step = Callable[[Phone], None]
_STEPS: list[Step] = []


def on_stray(step: Step) -> Step:
    """Register what a feature must rebuild for a phone that the server had lost."""
    _STEPS.append(step)
    return step


def proof_of_joining(phone: Phone) -> str:
    """For the phone to keep. It rests on the installation's key, which every backup holds, and not on any row."""
    return _signer(phone.token_hash).sign(f"{_name_of(phone.study)} {phone.session_key}")


@transaction.atomic
def admit_stray(*, token: str, proof: str) -> Phone | None:
    """None unless this token once joined a study that is still here."""
    try:
        name, _, session_key = _signer(token_hash(token)).unsign(proof).partition(" ")
    except (signing.BadSignature, UnicodeError):
        return None
    study = Study.objects.filter(pk=name.partition("-")[0]).first()
    if study is None or _name_of(study) != name:
        return None
    # It may have been revoked in the time that was lost, so a researcher decides.
    lost = {"study": study, "session_key": session_key, "revoked": True, "stray": True}
    phone, new = Phone.objects.get_or_create(token_hash=token_hash(token), defaults=lost)
    if new:
        audit.record(by=None, action="phone.returned", study=study, subject=phone.pk)
        for step in _STEPS:
            step(phone)
    return phone


def _signer(hashed_token: str) -> signing.Signer:
    return signing.Signer(salt=f"joined {hashed_token}")


def _name_of(study: Study) -> str:
    """Its number alone could be given to another study after a restore."""
    return f"{study.pk}-{study.created_at.timestamp():.0f}"
