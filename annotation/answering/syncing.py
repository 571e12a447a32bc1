"""One sync: records in, a receipt out, and items if they are asked for. docs/sync.md describes the messages."""

import math
from collections.abc import Collection
from datetime import timedelta
from typing import Annotated, Any, Literal

from django.db.models import Q
from django.utils import timezone
from pydantic import BaseModel, Field

from annotation.answering.assignment import HEAD, deal, leased
from annotation.answering.bundling import client_build
from annotation.answering.feedback import news_for
from annotation.answering.invites import personal_invite
from annotation.answering.kit import tags_of
from annotation.answering.notices import notices_for
from annotation.answering.packs import Parcel, mark_of, pack_items
from annotation.answering.resuming import done_elsewhere, note_unrecorded
from annotation.answering.resuming import resumed as resumed
from annotation.answering.strays import proof_of_joining
from annotation.clock import is_recent
from annotation.models.people import Participant, Phone
from annotation.models.studies import Status
from annotation.pay.phones import pay_news
from annotation.ranking.limits import set_limits
from annotation.records.news import era
from annotation.records.receiving import receive
from annotation.records.shapes import Id, Number, Short

FORMAT = 1
LARGEST_PACK = 2000
MOST_LISTED = 20_000
_SEEN_LATELY = timedelta(minutes=1)


class PackRequest(BaseModel):
    person: Id
    size: Annotated[int, Field(ge=1, le=LARGEST_PACK)]
    texts: bool = False
    without: list[Literal["latin", "obscene"]] | None = None
    done: Annotated[list[Number], Field(max_length=MOST_LISTED)] = []
    since: Annotated[int, Field(ge=0, lt=2**63)] = 0


class SyncRequest(BaseModel):
    """Records are not looked into here: a bad one is held by itself, and must not fail the request."""

    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    invite: Annotated[str, Field(max_length=100)] | None = None
    proof: Annotated[str, Field(max_length=300)] | None = None
    want_proof: bool = False
    common: dict[Literal["kind", "person", "version", "status", "how"], Short | Number] = {}
    records: list[Any] = []
    pack: PackRequest | None = None
    need: Annotated[list[Number], Field(max_length=LARGEST_PACK)] = []
    have: Annotated[list[tuple[Number, Short]], Field(max_length=MOST_LISTED)] | None = None
    room: Number | None = None
    news: bool = False
    notices: Short | None = None
    reviewing: bool = False
    pay: Short | None = None
    code_for: Id | None = None


def sync(*, phone: Phone, request: SyncRequest) -> dict[str, Any]:
    study = phone.study
    status = "stray" if phone.stray else "revoked" if phone.revoked else study.status
    reply: dict[str, Any] = {"format": FORMAT, "received": [], "status": status}
    leavers: set[str] = set()
    if request.records:
        records = [{**request.common, **record} if isinstance(record, dict) else record for record in request.records]
        receipt = receive(study=study, records=records, via="sync", phone=phone)
        reply["received"], leavers = receipt.ids, receipt.withdrawn
        if receipt.held:
            reply["held"] = list(receipt.held)
    # A commit of its own, so not at every request.
    if not is_recent(phone.synced_at, _SEEN_LATELY):
        Phone.objects.filter(pk=phone.pk).update(synced_at=timezone.now())
    if request.news or leavers:
        reply |= _withdrawn(phone, leavers)
    if request.news:
        reply |= _news(phone) | pay_news(phone, request.pay)
    if request.notices is not None:
        reply |= notices_for(phone, request.notices)
    if request.reviewing or "held" in reply:
        reply["reviewing"] = study.held_records.filter(phone=phone, resolution="").count()
    if request.want_proof:
        reply["proof"] = proof_of_joining(phone)
    reply |= _items(phone, request)
    if request.code_for and (participant := _person(phone, request.code_for)):
        reply["personal_code"] = {"person": participant.uid, "code": personal_invite(participant=participant).code}
    return reply


def _person(phone: Phone, uid: str) -> Participant | None:
    return None if phone.revoked else phone.participants.filter(uid=uid, withdrawn_at=None).first()


def _news(phone: Phone) -> dict[str, Any]:
    kit, stamp = tags_of(phone.study)
    news = {"kit": kit, "app": client_build(), "stamp": stamp, "era": era()}
    return {name: tag for name, tag in news.items() if tag}


def _withdrawn(phone: Phone, named: Collection[str]) -> dict[str, Any]:
    """Whom the phone must forget. A session's phone may hold anyone of it, before the server has heard so."""
    known_here = Q(pk__in=phone.participants.values("pk")) | Q(uid__in=named)
    if phone.session_key:
        known_here |= Q(session_key=phone.session_key)
    codes = dict(phone.study.participants.filter(known_here).exclude(withdrawn_at=None).values_list("uid", "code"))
    if not codes:
        return {}
    return {"withdrawn": list(codes)} | ({"withdrawn_cards": list(codes.values())} if phone.session_key else {})


def _items(phone: Phone, request: SyncRequest) -> dict[str, Any]:
    part: dict[str, Any] = {}
    study, parcel = phone.study, Parcel(request.room or math.inf)
    wanted, changed = list(request.need), []
    if request.have is not None:
        marks = {item["id"]: mark_of(item) for item in pack_items(study, [item_id for item_id, _ in request.have])}
        changed = [item_id for item_id, mark in request.have if marks.get(item_id) != mark]
    if asked := [*changed, *wanted]:
        allowed = _dealt(phone, asked)
        parcel.gone += [item_id for item_id in asked if item_id not in allowed]
        changed, wanted = ([item_id for item_id in ids if item_id in allowed] for ids in (changed, wanted))
    if request.have is not None:
        part["compared"] = parcel.fill(study, changed)
    if request.pack and study.status == Status.OPEN and not phone.revoked:
        part |= _pack(phone, request.pack)
        wanted += part["order"] if request.pack.texts else []
    parcel.fill(study, list(dict.fromkeys(wanted)))
    return part | {name: some for name, some in (("items", [*parcel.items.values()]), ("gone", parcel.gone)) if some}


def _dealt(phone: Phone, item_ids: list[int]) -> set[int]:
    """Which of these items the phone may read. A session's phones have some in common."""
    if phone.revoked:
        return set()
    allowed = leased(participants=list(phone.participants.all()), item_ids=item_ids, phone=phone)
    for fellow in phone.study.phones.filter(session_key=phone.session_key) if phone.session_key else ():
        allowed |= leased(participants=[], item_ids=item_ids, phone=fellow)
    return allowed


def _pack(phone: Phone, asked: PackRequest) -> dict[str, Any]:
    participant = _person(phone, asked.person)
    if participant is None:
        # A restore may have lost the personal code by which they came to this phone.
        return {"order": []} | ({"unknown_person": True} if era() else {})
    if asked.without is not None:
        set_limits(participant=participant, without=asked.without)
    note_unrecorded(participant=participant, item_ids=asked.done)
    part: dict[str, Any] = {"order": []}
    if participant.takes_part:
        part["order"] = deal(study=phone.study, participant=participant, size=asked.size)
    elif not participant.consents.exists():
        part["unconsented"] = True
    part |= news_for(study=phone.study, participant=participant)
    if asked.size <= HEAD and (elsewhere := done_elsewhere(participant=participant, since=asked.since)):
        part["elsewhere"] = elsewhere
    return part
