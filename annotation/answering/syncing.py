"""One sync: records in, a receipt out, and items if they are asked for. docs/sync.md describes the messages."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from django.utils import timezone
from pydantic import BaseModel, Field

from annotation.answering.assignment import deal, leased
from annotation.answering.bundling import client_build
from annotation.answering.invites import personal_invite
from annotation.answering.kit import kit_tag
from annotation.answering.packs import pack_items
from annotation.models.people import Participant, Phone
from annotation.models.studies import Status
from annotation.records.receiving import receive
from annotation.records.shapes import Id, Number, Short

FORMAT = 1
LARGEST_PACK = 2000
_SEEN_LATELY = timedelta(minutes=1)


class PackRequest(BaseModel):
    person: Id
    size: Annotated[int, Field(ge=1, le=LARGEST_PACK)]
    texts: bool = False


class SyncRequest(BaseModel):
    """Records are not looked into here: a bad one is held by itself, and must not fail the request."""

    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    invite: Annotated[str, Field(max_length=100)] | None = None
    common: dict[Literal["kind", "person", "version", "status", "how"], Short | Number] = {}
    records: list[Any] = []
    pack: PackRequest | None = None
    need: Annotated[list[Number], Field(max_length=LARGEST_PACK)] = []
    news: bool = False
    code_for: Id | None = None


def sync(*, phone: Phone, request: SyncRequest) -> dict[str, Any]:
    study = phone.study
    reply: dict[str, Any] = {"format": FORMAT, "received": [], "status": "revoked" if phone.revoked else study.status}
    if request.records:
        records = [{**request.common, **record} if isinstance(record, dict) else record for record in request.records]
        receipt = receive(study=study, records=records, via="sync", phone=phone)
        reply["received"] = receipt.ids
        if receipt.held:
            reply["held"] = list(receipt.held)
    # A commit of its own, so not at every request.
    if phone.synced_at is None or timezone.now() - phone.synced_at > _SEEN_LATELY:
        Phone.objects.filter(pk=phone.pk).update(synced_at=timezone.now())
    if request.news:
        reply |= _news(phone)
    if phone.revoked:
        return reply
    reply |= _items(phone, request)
    if request.code_for and (participant := _person(phone, request.code_for)):
        reply["personal_code"] = {"person": participant.uid, "code": personal_invite(participant=participant).code}
    return reply


def _person(phone: Phone, uid: str) -> Participant | None:
    return phone.participants.filter(uid=uid, withdrawn_at=None).first()


def _news(phone: Phone) -> dict[str, Any]:
    news: dict[str, Any] = {"kit": kit_tag(phone.study), "app": client_build()}
    if withdrawn := list(phone.participants.exclude(withdrawn_at=None).values_list("uid", flat=True)):
        news["withdrawn"] = withdrawn
    return news


def _items(phone: Phone, request: SyncRequest) -> dict[str, Any]:
    part: dict[str, Any] = {}
    wanted: list[int] = []
    if request.need:
        allowed = leased(participants=list(phone.participants.all()), item_ids=request.need, phone=phone)
        wanted = [item_id for item_id in request.need if item_id in allowed]
    if request.pack and phone.study.status == Status.OPEN:
        participant = _person(phone, request.pack.person)
        part["order"] = []
        if participant and participant.takes_part:
            part["order"] = deal(study=phone.study, participant=participant, size=request.pack.size)
        if request.pack.texts:
            wanted += part["order"]
    if wanted:
        part["items"] = pack_items(phone.study, list(dict.fromkeys(wanted)))
    return part


def resumed(participant: Participant) -> dict[str, Any]:
    """What a phone needs in order to carry on as someone who joined elsewhere. None of their answers is in it."""
    latest = participant.consents.order_by("pk").last()
    consent = latest and {
        "id": latest.record_id,
        "version": latest.version,
        "take_part": participant.takes_part,
        "record": participant.may_record,
        "publish": participant.may_publish,
    }
    return {"uid": participant.uid, "language": participant.language, "consent": consent}
