"""Notices from the team: sending one, taking it back, and what a phone is told of them."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation import audit
from annotation.answering.audio import delete_on_commit
from annotation.answering.bundling import fingerprint
from annotation.answering.voices import save_playable
from annotation.models.accounts import User
from annotation.models.notices import Notice
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study
from annotation.records.delivery import Delivery
from annotation.records.kinds import named
from annotation.records.shapes import Id, Record, parse
from mtbias.errors import UserError

LONGEST_NOTICE = 1000
MOST_STANDING = 20  # Every phone keeps them all.


class OpenedRecord(Record):
    notice: Id


def standing_notices(study: Study) -> QuerySet[Notice]:
    return study.notices.filter(taken_back_at=None).order_by("pk")


@transaction.atomic
def send_notice(*, study: Study, text: dict[str, str], recording: bytes = b"", by: User | None) -> Notice:
    """`text` is by language. A person whose language it lacks gets the first of the study's that it has."""
    text = {code: words.replace("\r\n", "\n").strip() for code, words in text.items() if words.strip()}
    if not (text or recording):
        raise UserError("Write the notice, or record it.")
    if unknown := text.keys() - set(study.design.languages):
        raise UserError("This study has no language “{code}”.", code=min(unknown))
    if any(len(words) > LONGEST_NOTICE or "\x00" in words for words in text.values()):
        raise UserError("A notice is plain text of at most {most:,} characters.", most=LONGEST_NOTICE)
    if standing_notices(study).count() >= MOST_STANDING:
        raise UserError("Phones keep at most {most} notices. Take back an old one first.", most=MOST_STANDING)
    file, content_type = save_playable(study, recording) if recording else ("", "")
    notice = study.notices.create(text=text, file=file, content_type=content_type, by=by)
    audit.record(by=by, action="notice.sent", study=study, subject=notice.pk)
    return notice


@transaction.atomic
def take_back_notice(*, notice: Notice, by: User | None) -> None:
    """Phones drop it at their next sync."""
    if standing_notices(notice.study).filter(pk=notice.pk).update(taken_back_at=timezone.now(), file=""):
        delete_on_commit([notice.file.name] if notice.file.name else [])
        audit.record(by=by, action="notice.taken_back", study=notice.study, subject=notice.pk)
    notice.refresh_from_db()


def notices_for(phone: Phone, known: str) -> dict[str, Any]:
    """A sync's news of notices: nothing if the phone's tag, `known`, still stands for them and for who opened each."""
    notices = [] if phone.revoked else list(standing_notices(phone.study))
    opened = Notice.opened_by.through.objects.filter(notice__in=notices, participant__phones=phone).order_by("pk")
    readers = list(opened.values_list("notice", "participant__uid"))
    sent = [
        {"id": notice.uid, "text": notice.text or None, "voice": f"notice/{notice.uid}" if notice.file else None}
        | {"opened": [uid for number, uid in readers if number == notice.pk]}
        for notice in notices
    ]
    tag = fingerprint(repr([(one["id"], one["opened"]) for one in sent]))[:8] if sent else ""
    return {} if tag == known else {"notices": {"tag": tag, "list": sent}}


def note_opened(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    """A notice that a restore has lost is passed over."""
    record = parse(OpenedRecord, content)
    named(participant).opened_notices.add(*delivery.study.notices.filter(uid=record.notice))
