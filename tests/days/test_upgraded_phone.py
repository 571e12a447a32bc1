"""A phone that release 1.0.0 left with a full queue, in the shapes of the database that was kept from that release."""

import json
import uuid

import pytest

from annotation.answering.invites import create_invite, join
from annotation.records.receiving import receive
from tests.days.day import WORDS_FIRST
from tests.days.remote import RemoteDay
from tests.support.needs import ROOT

ANSWERS, RECORDINGS = 600, 5

pytestmark = pytest.mark.long


def test_six_hundred_answers_and_recordings_behind_a_new_consent_all_come_home(day_of):
    day = day_of(RemoteDay, questions=WORDS_FIRST, items=ANSWERS + 1)
    day.publish(reword=True)
    kept = json.loads((ROOT / "tests/annotation/answering/phone-format-1.json").read_text(encoding="utf-8"))
    state, answer = dict(kept["state"])["phone"], kept["outbox"][0][1]
    person = state["people"][answer["person"]]
    uid, (joined, consent) = person["uid"], person["papers"]
    consent |= {"record": True}
    invite = create_invite(study=day.study)
    receive(study=day.study, records=[joined, consent], via="sync", phone=join(invite=invite, token=state["token"]))

    clips = [str(uuid.uuid4()) for _ in range(RECORDINGS)]
    said = [{"clip": clip, "text": ""} for clip in clips] + ["কথা"] * (ANSWERS - RECORDINGS)
    *done, begun = day.item_ids
    given = [{"own": own, "biased": "no"} for own in said]
    outbox = [answer | {"item": item, "values": values} for item, values in zip(done, given, strict=True)]
    # A skip is not counted, and the item that was half answered is.
    outbox[-1] |= {"status": "skipped", "values": {}}
    # That release agreed to new terms with a "no" to recording, which it had not asked.
    outbox.append(consent | {"version": 2, "record": False, "supersedes": consent["id"]})
    outbox = [record | {"id": f"record-{seq}", "seq": seq} for seq, record in enumerate(outbox, start=3)]
    draft = {"item": begun, "version": 1, "values": {"own": "আধখানা"}, "asked": ["own"], "ms": 900}
    person |= {"done": done, "queue": [begun], "draft": draft, "language": "en"}
    person["consent"] = {"id": outbox[-1]["id"], "version": 2, "take_part": True, "publish": False}
    counts = {"seq": outbox[-1]["seq"], "unsent": ANSWERS, "waiting": ANSWERS, "clips": RECORDINGS}
    state |= counts | {"people": {uid: person}, "current": uid, "joined": True}
    tables = {name: [] for name in kept} | {
        "state": [["phone", state]],
        "outbox": [[record["seq"], record] for record in outbox],
        "clips": [[clip, {"id": clip, "person": uid, "data": "OggS", "ready": True}] for clip in clips],
    }
    phone, address = day._new_phone(), invite.get_absolute_url()
    page = phone.client.get(address).text
    phone.plant(page.partition('"store":"')[2].partition('"')[0], tables)
    phone.allows = lambda address: "/kit" in address

    phone.open(address)
    assert phone.shown.status == f"{ANSWERS} only on this phone"
    phone.allows = lambda address: True
    day.sync(phone)

    assert (phone.shown.status, phone.stored["outbox"], phone.stored["clips"]) == (f"{ANSWERS} arrived", [], [])
    assert (day.study.answers.count(), day.study.clips.count()) == (ANSWERS + 1, RECORDINGS)
    assert not day.study.held_records.exists()
