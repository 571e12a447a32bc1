"""A recording belongs to the last record that names it, in whatever order things arrive."""

import importlib
import io
import itertools
import uuid
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from annotation.answering.clips import store_clip
from annotation.records.receiving import receive
from tests.support.fixtures import answer_record, consent_record
from tests.support.phones import ask, wav

CLIP = str(uuid.uuid4())


@pytest.fixture
def events(study, item):
    ask(study, {"type": "text"})
    phone = study.phones.create(token_hash="one", session_key="courtyard")

    def send(*records):
        assert not receive(study=study, records=records, via="bundle", phone=phone).held

    def sound():
        store_clip(participant=study.participants.get(uid="karim"), uid=CLIP, content=io.BytesIO(wav()), size=9)

    send(consent_record("karim"), consent_record("rahima"))
    misfiled = answer_record(item, "karim", {"q": {"clip": CLIP}}, version=2, seq=3)
    moved = misfiled | {"id": "moved", "person": "rahima", "supersedes": misfiled["id"], "seq": 4}
    return {
        "misfiled": lambda: send(misfiled),
        "moved": lambda: send(moved),
        "sound": sound,
        "rahima": lambda: send({"id": "w", "kind": "withdrawal", "person": "rahima"}),
        "karim": lambda: send({"id": "w", "kind": "withdrawal", "person": "karim"}),
    }


def speakers(study):
    return list(study.clips.values_list("participant__uid", flat=True))


@pytest.mark.parametrize("order", list(itertools.permutations(["misfiled", "moved", "sound"])), ids="-".join)
def test_it_goes_to_whoever_its_answer_was_moved_to_and_stays_when_the_other_withdraws(study, events, order):
    for name in (*order, "karim", "misfiled"):
        events[name]()
    assert speakers(study) == ["rahima"]


@pytest.mark.parametrize("order", list(itertools.permutations(["moved", "sound", "rahima"])), ids="-".join)
def test_it_is_erased_with_its_speaker_and_no_old_bundle_brings_it_back(study, events, order):
    for name in (*order, "misfiled", "sound"):
        events[name]()
    assert (speakers(study), study.answers.count()) == ([], 0)


def test_an_ordinary_phone_cannot_take_anothers_recording_by_naming_it(study, item, events):
    events["misfiled"](), events["sound"]()
    stranger = study.phones.create(token_hash="two")
    naming = answer_record(item, "thief", {"q": {"clip": CLIP}}, version=2, seq=99)
    leaving = {"id": "w", "kind": "withdrawal", "person": "thief"}
    receive(study=study, records=[naming, leaving], via="sync", phone=stranger)
    assert speakers(study) == ["karim"]


def test_a_recording_that_release_one_left_under_the_wrong_card_is_filed_rightly_by_the_upgrade(study, events):
    for name in ("misfiled", "sound", "moved"):
        events[name]()
    study.clip_claims.all().delete()
    study.clips.update(participant=study.participants.get(uid="karim"))

    migration = importlib.import_module("annotation.migrations.0007_claim_stored_recordings")
    migration.claim_recordings(apps, SimpleNamespace(connection=connection))
    events["karim"]()

    assert speakers(study) == ["rahima"]
