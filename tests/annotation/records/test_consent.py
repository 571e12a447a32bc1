import itertools

import pytest

from annotation.answering.resuming import resumed
from annotation.records import consent
from annotation.records.consent import allows_recordings
from annotation.records.receiving import receive
from tests.support.fixtures import consent_record
from tests.support.phones import redesign


def said(name, supersedes=None, version=1, **matters):
    record = {"id": name, "kind": "consent", "person": "rahima", "version": version, "take_part": True}
    return record | {"supersedes": supersedes} | matters


def send(study, *records):
    assert not receive(study=study, records=records, via="sync").held
    return study.participants.get()


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_a_consent_that_leaves_a_matter_out_changes_nothing_about_it_in_any_order(study, order):
    chain = [said("a", record=True, publish=False), said("b", "a"), said("c", "b", publish=True)]
    for place in order:
        person = send(study, chain[place])
    assert (person.may_record, person.may_publish) == (True, True)


def test_a_phone_that_has_heard_of_two_unlinked_consents_can_come_after_both(study):
    person = send(study, said("a"), said("b", "a", record=False), said("c", "a", publish=True))
    known = resumed(person)["consent"]
    assert (known["record"], known["publish"]) == (False, True)
    assert send(study, said("d", known["id"], record=True)).may_record


def test_a_sheet_that_asked_only_about_publishing_refuses_no_recording(study):
    assert send(study, consent_record("rahima"), consent_record("rahima", record=False, how="paper")).may_record


def test_what_is_registered_runs_when_a_permission_changes_and_only_then(study, monkeypatch):
    seen = []
    monkeypatch.setattr(consent, "_STEPS", [lambda person: seen.append(person.may_publish)])
    send(study, said("a", publish=True), said("b", "a", publish=True), said("c", "b", publish=False))
    assert seen == [True, False]


@pytest.mark.parametrize(
    ("later", "allowed"),
    [
        ([said("b", "a", 2, record=False, publish=False)], True),
        ([said("b", "a", 2, record=False, publish=False), said("c", "b", 2, record=False, publish=True)], True),
        ([said("b", "a", 2), said("c", "b", 2, record=False)], False),
        ([said("b", "a", 1, record=False)], False),
        ([said("b", "a", 2, take_part=False)], False),
    ],
    ids=["release 1.0.0 agrees again", "and to publishing", "asked under new terms", "asked again", "leaves"],
)
def test_only_someone_who_was_asked_refuses_their_waiting_recordings(study, later, allowed):
    redesign(study, consent={"take_part": {"bn": "নতুন শর্ত"}, "record": {"bn": "রেকর্ড করি?"}})
    assert allows_recordings(send(study, said("a", record=True), *later)) is allowed
