"""What must hold after every step of a day. Each check yields a line for each fault."""

import json
import re
from functools import cached_property
from typing import NamedTuple

from django.conf import settings
from django.db import connection

from fieldstudy.fieldwork.earnings import earnings_of
from tests.days.facts import TOKEN


class Person(NamedTuple):
    withdrawn_at: object
    may_publish: bool


def _rows(sql):
    """The ORM would take most of a day's time."""
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


class Server:
    """All that it holds at one moment."""

    def __init__(self):
        people = _rows("SELECT id, uid, withdrawn_at, may_publish FROM annotation_participant")
        uids = {pk: uid for pk, uid, *_ in people}
        self.people = {uid: Person(*rest) for _, uid, *rest in people}
        answers = _rows('SELECT participant_id, item_id, CAST("values" AS TEXT), "current" FROM annotation_answer')
        self.answers = [
            {"person": uids[person], "item": item, "values": json.loads(values), "current": current}
            for person, item, values, current in answers
        ]
        self.payloads = _rows("SELECT payload, resolution FROM annotation_heldrecord")
        self.held = [json.loads(payload) for payload, resolution in self.payloads if not resolution]
        self.voices = {
            TOKEN.search((settings.MEDIA_ROOT / name).read_text())[0]: uids[person]
            for name, person in _rows("SELECT file, participant_id FROM annotation_clip")
        }

    @cached_property
    def tokens(self):
        files = [path for root in (settings.MEDIA_ROOT, settings.UTHAN_CACHE) for path in root.glob("clips/*/*")]
        return set(TOKEN.findall(json.dumps([self.answers, self.payloads, [path.read_text() for path in files]])))


def _holds(gift, records):
    return any(
        record.get("item") == gift.item and record.get("person") in gift.uids and gift.is_in(record["values"])
        for record in records
    )


def _on_phone(stored):
    yield from stored["outbox"]
    for uid, person in stored["state"].get("people", {}).items():
        if draft := person["draft"]:
            typed = draft.get("typed")
            in_the_box = {"own": {"text": typed} if draft.get("clip") else typed} if typed else {}
            yield {"person": uid, "item": draft["item"], "values": draft["values"] | in_the_box}


def answer_is_somewhere(day, server, gift):
    places = [server.answers, server.held, _on_phone(gift.phone.stored), *(one.records for one in day.bundles)]
    # A facilitator's log is sent again to a server that was restored.
    logged = [entry["record"] for entry in gift.phone.stored["extra"]] if gift.phone in day.unaware else []
    return any(_holds(gift, records) for records in (*places, logged))


def voice_is_somewhere(day, server, gift):
    on_phone = TOKEN.findall(json.dumps(gift.phone.stored["clips"]))
    return any(gift.voice in voices for voices in (server.voices, on_phone, *(one.voices for one in day.bundles)))


def nothing_is_lost(day, server):
    for gift in (gift for gift in day.gifts if gift.stands):
        if not gift.excused and not answer_is_somewhere(day, server, gift):
            yield f"lost answer: {gift.values} to item {gift.item}"
        if gift.voice and gift.voice not in day.excused_voices and not voice_is_somewhere(day, server, gift):
            yield f"lost recording{', after a move' * bool(gift.filed_under)}: {gift.voice}"


def nothing_is_anothers(day, server):
    records = server.answers + [record for phone in day.phones for record in phone.stored["outbox"]]
    for record in (record for record in records if "item" in record):
        named = set(TOKEN.findall(json.dumps(record.get("values"))))
        theirs = [gift for gift in day.gifts if gift.item == record["item"] and record["person"] in gift.uids]
        if not any(named <= gift.tokens for gift in theirs):
            yield f"wrong person: nobody gave {record}"
    for gift in day.gifts:
        uids = {gift.human.uid} if day.is_home(gift.phone, server) else gift.uids
        if gift.voice in server.voices and server.voices[gift.voice] not in uids:
            yield f"wrong speaker: {gift.voice}"
    for human in day.humans:
        if not human.left and getattr(server.people.get(human.uid), "withdrawn_at", None):
            yield "wrong person erased: they never asked"


def what_has_arrived_is_what_stands(day, server):
    """Once a person's phones have nothing left to send."""
    for human in day.humans:
        theirs = [gift for gift in day.gifts if gift.human is human]
        settled = all(day.is_home(phone, server) for phone in human.numbers)
        if human.left or not settled or any(gift.open or gift.excused for gift in theirs):
            continue
        current = [one for one in server.answers if one["person"] == human.uid and one["current"] and one["values"]]
        standing = [gift for gift in theirs if gift.stands]
        if {gift.item for gift in standing} != {one["item"] for one in current}:
            yield f"wrong answers: the server counts {current}, and they gave {[gift.values for gift in standing]}"
        for one in current:
            if not any(_holds(gift, [one]) for gift in standing):
                yield f"stale answer: {one}"
        if len(human.numbers) == 1 and human.publishes not in (None, server.people[human.uid].may_publish):
            yield f"wrong consent: they said {human.publishes} to publishing"


def nothing_withdrawn_remains(day, server):
    for human in (human for human in day.humans if human.left):
        tokens = {token for gift in day.gifts if gift.human is human for token in gift.tokens}
        human.erased |= day.is_home(human.home, server)
        if human.erased and not getattr(server.people.get(human.uid), "withdrawn_at", None):
            yield "withdrawal ignored"
        if human.erased and (left := tokens & server.tokens):
            moved = any(gift.filed_under and gift.tokens & left for gift in day.gifts)
            yield f"withdrawn but on the server{', after a move' * moved}: {left}"
        for phone in human.numbers:
            told = (phone is human.home and human in day.erased_on_phone) or (human.erased and phone in day.just_synced)
            if told and (human.uid in phone.stored["state"].get("people", {}) or tokens & _tokens_on(phone)):
                yield f"withdrawn but on the phone: {tokens & _tokens_on(phone)}"


def _tokens_on(phone):
    return set(TOKEN.findall(json.dumps(phone.stored)))


def no_old_text_remains(day, server):
    for phone in day.just_synced:
        if left := [text for text in day.old_texts if text in json.dumps(phone.stored, ensure_ascii=False)]:
            yield f"old text on the phone: {left}"


def pay_is_the_same(day, server):
    for phone, human, owed in day.quoted:
        if day.is_home(phone, server):
            (line,) = (one for one in earnings_of(day.session) if one.code == human.card)
            if line.owed != owed:
                yield f"wrong pay: the phone says {owed} and the server {line.owed}"


def screens_are_true(day, server):
    for phone in day.phones:
        shown, stored, human = phone.shown, phone.stored, day.holders.get(phone)
        if not stored["state"]:
            continue
        unsent = stored["outbox"] or any(clip["ready"] for clip in stored["clips"])
        if unsent and (not shown.waiting or "Nothing is waiting" in shown.words or shown.standing == "all_arrived"):
            yield f"false word: nothing waits, it says, but {stored['outbox'][:1] or 'a recording'} does"
        leaver = server.people.get(day.last_to_leave.get(phone))
        if "Everything you gave" in shown.heading and phone not in day.unaware and not (leaver and leaver.withdrawn_at):
            yield "false word: everything is erased"
        if human and not human.left:
            yield from _turn_is_true(day, server, phone, human)


def _turn_is_true(day, server, phone, human):
    shown = phone.shown
    if phone.stored["state"]["current"] != human.uid:
        yield "wrong turn: the phone is working for someone else"
        return
    here = [gift for gift in day.gifts if gift.human is human and gift.phone is phone]
    if shown.screen == "finished" and len(here) < 10:
        yield "false word: that is all, with items open"
    if any(gift.open for gift in here):
        return
    waiting, arrived = (int((re.search(rf"(\d+) {words}", shown.status) or "00")[1]) for words in ("only", "arrived"))
    given = {gift.item for gift in here if gift.stands}
    if waiting + arrived != len(given):
        yield f"wrong count: {shown.status!r} for {len(given)} answers"
    there = {gift.item for gift in here if gift.stands and _holds(gift, server.answers + server.held)}
    if arrived > len(there) and not day.restores:
        yield f"false word: {arrived} arrived, where {len(there)} did"


CHECKS = (
    nothing_is_lost,
    nothing_is_anothers,
    what_has_arrived_is_what_stands,
    nothing_withdrawn_remains,
    no_old_text_remains,
    pay_is_the_same,
    screens_are_true,
)
