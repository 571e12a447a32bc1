import threading

import pytest
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.models.studies import Status
from annotation.records.receiving import receive
from annotation.studies.creating import create_study, publish_design
from tests.support.fixtures import add_texts, answer_record, consent_record


@pytest.fixture
def phone(study):
    return study.phones.create(token_hash="one")


def sync(phone, *records):
    return receive(study=phone.study, records=records, via="sync", phone=phone)


def test_a_resent_answer_gets_a_receipt_and_counts_once(phone, item):
    record = answer_record(item, "rahima")

    first, second = sync(phone, record, record), sync(phone, record)

    assert first.stored == second.repeated == second.ids == [record["id"]]
    item.refresh_from_db()
    assert (item.answers.count(), item.people, item.needs, item.label) == (1, 1, 2, "yes")


@pytest.mark.django_db(transaction=True)
def test_twenty_people_answering_at_once_are_all_counted(phone, item):
    records, receipts = [answer_record(item, f"person-{n}") for n in range(20)], []

    def send(record):
        receipts.append(sync(phone, record).ids)
        connection.close()

    threads = [threading.Thread(target=send, args=[record]) for record in records + records]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert sorted(receipts) == sorted([record["id"]] for record in records + records)
    item.refresh_from_db()
    assert item.people == item.answers.count() == 20


def test_other_content_under_a_known_id_is_held_once(phone, item):
    record = answer_record(item, "rahima")
    changed = record | {"values": {"biased": "no"}}

    sync(phone, record, changed)
    receipt = sync(phone, changed)

    assert "came first" in receipt.held[record["id"]]
    assert item.answers.get().first == "yes"
    assert phone.study.held_records.count() == 1


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"item": 999_999}, "no item numbered"),
        ({"item": 2**70}, "`item`"),
        ({"version": 7}, "no questionnaire version 7"),
        ({"values": {"biased": "perhaps"}}, "not an option"),
        ({"person": "a b"}, "`person`"),
        ({"kind": "song"}, "kind"),
        ({"note": "a\0b"}, "not text"),
        ({"note": "\ud83d"}, "not text"),
    ],
)
def test_a_bad_record_is_held_with_its_reason_and_the_rest_go_in(phone, item, fault, reason):
    bad, good = answer_record(item, "rahima") | fault, answer_record(item, "karim")

    receipt = sync(phone, bad, good)

    assert set(receipt.ids) == {bad["id"], good["id"]}
    assert receipt.stored == [good["id"]]
    assert reason in phone.study.held_records.get().reason


def test_an_item_of_another_study_cannot_be_answered(phone):
    foreign = add_texts(create_study(slug="other", template="bias-check"))[0]

    assert sync(phone, answer_record(foreign, "rahima")).held
    assert not foreign.answers.exists()


def test_a_phone_cannot_speak_for_a_stranger(study, phone, item):
    sync(phone, consent_record("rahima"))
    stranger = study.phones.create(token_hash="two")

    receipt = sync(stranger, answer_record(item, "rahima"), {"id": "w", "kind": "withdrawal", "person": "rahima"})

    assert len(receipt.held) == 2
    assert study.participants.get().withdrawn_at is None


def test_phones_of_one_field_session_share_their_people(study, item):
    one, two = (study.phones.create(token_hash=name, session_key="courtyard") for name in "ab")
    sync(one, {"id": "p", "kind": "person", "person": "rahima", "code": "০০৭"})

    sync(two, answer_record(item, "rahima"))

    answer = item.answers.get()
    assert (answer.participant.code, answer.session_key) == ("007", "courtyard")


def test_what_a_revoked_phone_sends_is_held_and_not_lost(phone, item):
    phone.revoked = True

    assert "revoked" in next(iter(sync(phone, answer_record(item, "rahima")).held.values()))


def test_an_answer_that_is_late_in_every_way_is_kept_and_marked(study, phone, item):
    sync(phone, *(answer_record(item, name) for name in "abc"))
    publish_design(study=study, design=study.design)
    study.status = Status.CLOSED

    sync(phone, answer_record(item, "rahima", at=0, ms=-4))

    answer = item.answers.get(participant__uid="rahima")
    assert (answer.marks, answer.version, answer.counted) == ("late old-version closed clock", 1, True)


def test_of_two_unlinked_consents_the_stricter_holds_until_it_is_superseded(study, phone):
    strict = consent_record("rahima", publish=False)
    sync(phone, strict, consent_record("rahima"))
    assert not study.participants.get().may_publish

    sync(phone, consent_record("rahima", supersedes=strict["id"]))
    assert study.participants.get().may_publish


def test_the_queries_do_not_grow_with_the_answers(phone, study, django_assert_max_num_queries):
    items = add_texts(study, [f"বাক্য {n}" for n in range(50)])
    sync(phone, consent_record("rahima"))

    with django_assert_max_num_queries(13):
        sync(phone, *(answer_record(item, "rahima") for item in items))


_text = st.text(st.characters(), max_size=8)
_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_text, inner, max_size=3),
    max_leaves=6,
)
_FIELDS = "kind person item version values status supersedes how seq at ms code background take_part clip".split()  # noqa: SIM905


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    kind=st.sampled_from(["answer", "person", "consent"]),
    damage=st.dictionaries(st.sampled_from(_FIELDS), _json, max_size=3),
    noise=_json,
)
def test_whatever_is_sent_every_id_gets_a_receipt(phone, item, kind, damage, noise):
    record = answer_record(item, "rahima", take_part=True) | {"kind": kind} | damage

    assert record["id"] in sync(phone, noise, record).ids
