"""Recalling a release. Copies that others took cannot be called back, but ours goes, and a notice says why."""

from collections.abc import Iterable
from functools import partial

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation import audit
from annotation.database import in_chunks
from annotation.items.redacting import Redaction, on_redaction
from annotation.jobs.kinds import every
from annotation.models.people import Participant
from annotation.models.releases import Recall, Release
from annotation.models.studies import Study
from annotation.records.consent import on_consent_change
from annotation.records.withdrawal import Withdrawal, on_withdrawal
from annotation.takeout.kinds import before_a_study_goes
from mtbias.messages import Message

_REASONS: dict[str, Message] = {
    Recall.WITHDRAWAL: Message("someone in it withdrew"),
    Recall.CONSENT: Message("someone in it took back their consent"),
    Recall.REDACTION: Message("words in it were redacted"),
    Recall.DELETION: Message("the study of its second round was deleted"),
}


def why_recalled(release: Release) -> Message | None:
    if release.recalled_at is None:
        return None
    return Message(
        "Release {n} was recalled on {date}, because {cause}. Its file here was erased. Freeze a new release, and "
        "replace this one wherever it was shared.",
        n=release.number,
        date=timezone.localdate(release.recalled_at).isoformat(),
        cause=_REASONS[release.recalled_for or Recall.WITHDRAWAL],
    )


def recall_holding(*, item_ids: Iterable[int]) -> list[Release]:
    """Recall the releases, of any study, that hold the words of these items, and return them."""
    holding: set[int] = set()
    for chunk in in_chunks(list(item_ids)):
        holding.update(Release.objects.filter(items__in=chunk).values_list("pk", flat=True))
    return _recall(Release.objects.filter(pk__in=holding), Recall.REDACTION)


@on_withdrawal
def recall_releases(participant: Participant, withdrawal: Withdrawal) -> None:
    for release in participant.releases.select_related("study").order_by("number"):
        withdrawal.releases.append(release.number)
        withdrawal.release_names.append(release.known_in(participant.study))
    _recall(participant.releases.all(), Recall.WITHDRAWAL)


@before_a_study_goes
def follow_deletion(study: Study) -> None:
    """Its people's withdrawals could no longer reach another study's release."""
    holding = Release.objects.filter(participants__study=study).exclude(study=study)
    _recall(Release.objects.filter(pk__in=holding), Recall.DELETION)


@on_redaction
def follow_redaction(redaction: Redaction) -> None:
    for release in recall_holding(item_ids=redaction.item_ids):
        redaction.releases.append(release.number)
        redaction.release_names.append(release.known_in(redaction.study))


@on_consent_change
def follow_consent(participant: Participant) -> None:
    if not participant.may_publish:
        _recall(participant.releases.all(), Recall.CONSENT)
    elif not participant.may_record and participant.consents.filter(record=True).exists():
        _recall(participant.releases.filter(summary__clips__gt=0), Recall.CONSENT)


@every(3600)
def recall_overdue() -> None:
    """Release 1.0.0 let a release stand when a consent in it changed, and its homes and backups still hold such."""
    overdue = Release.objects.filter(recalled_at=None, participants__may_publish=False)
    if ids := set(overdue.values_list("pk", flat=True)):
        _recall(Release.objects.filter(pk__in=ids), Recall.CONSENT)


@transaction.atomic
def _recall(releases: QuerySet[Release], reason: Recall) -> list[Release]:
    standing = list(releases.filter(recalled_at=None).select_related("study").order_by("pk"))
    for release in standing:
        transaction.on_commit(partial(default_storage.delete, release.file.name or ""))
        release.file, release.recalled_at, release.recalled_for = "", timezone.now(), reason
        release.save(update_fields=["file", "recalled_at", "recalled_for"])
        audit.record(by=None, action="release.recalled", study=release.study, subject=release.number, reason=reason)
    return standing
