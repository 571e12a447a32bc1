"""The sync route, as any client meets it."""

import json
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from annotation.answering.invites import create_invite
from annotation.models.people import Phone
from annotation.models.ranking import Lease
from annotation.models.studies import Status
from annotation.studies.creating import create_study
from tests.support.fixtures import add_texts
from tests.support.phones import HttpPhone, ask, numbered_texts


def at_once(calls):
    def run(call):
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_an_answer_resent_after_a_lost_reply_counts_once(phone, item):
    phone.answer(item, biased="yes")

    phone.sync(lose_reply=True)
    assert len(phone.outbox) == 1

    phone.sync()
    assert phone.outbox == []
    assert [answer.values for answer in item.answers.all()] == [{"biased": "yes"}]


@pytest.mark.django_db(transaction=True)
def test_one_answer_sent_ten_times_at_once_is_one_row_and_ten_receipts(phone, item):
    record = phone.answer(item, biased="no")
    replies = at_once([lambda: phone.post(records=[record])] * 10)
    assert [(status, reply["received"]) for status, reply in replies] == [(200, [record["id"]])] * 10
    assert item.answers.count() == 1


def test_the_same_id_with_other_content_is_held_and_the_first_stands(study, phone, item):
    record = phone.answer(item, biased="no")
    phone.sync()
    _, reply = phone.post(records=[record | {"values": {"biased": "yes"}}])
    assert reply["received"] == reply["held"] == [record["id"]]
    assert item.answers.get().values == {"biased": "no"}
    assert "came first" in study.held_records.get().reason


@pytest.mark.parametrize("fault", [{"values": {"biased": "maybe"}}, {"values": {"biased": "\ud83d"}}, {"item": 10**12}])
def test_one_bad_record_among_fifty_is_held_and_the_queue_empties(study, phone, fault):
    records = [phone.answer(item, biased="no") for item in add_texts(study, numbered_texts(50))]
    records[20] |= fault
    phone.sync()
    assert phone.outbox == []
    assert study.answers.count() == 49
    assert study.held_records.get().record_id == records[20]["id"]


def test_an_answer_to_version_one_stays_one_after_version_two(study, phone, item):
    phone.answer(item, biased="yes", against="women")
    ask(study, {"type": "text"})
    phone.sync()
    answer = item.answers.get()
    assert (answer.version, answer.values, answer.marks) == (1, {"biased": "yes", "against": "women"}, "old-version")


def test_a_sync_after_two_months_needs_no_cookie_nor_a_live_invite_nor_an_open_study(study, invite, phone, item):
    phone.answer(item, biased="no")
    long_ago = timezone.now() - timedelta(days=61)
    Phone.objects.update(joined_at=long_ago, synced_at=long_ago)
    study.invites.update(expires_at=long_ago, revoked=True)
    study.status = Status.CLOSED
    study.save()
    reply = phone.sync(pack=5)
    assert (reply["status"], phone.outbox, phone.items) == ("closed", [], [])
    assert item.answers.get().marks == "closed"


def test_fields_stated_once_for_a_batch_mean_the_same_as_in_each_record(study, phone, item):
    record = phone.answer(item, biased="no")
    common = {name: record[name] for name in ("kind", "person", "version")}
    phone.post(common=common, records=[{name: value for name, value in record.items() if name not in common}])
    phone.sync()
    assert (item.answers.count(), study.held_records.count()) == (1, 0)


@pytest.mark.django_db(transaction=True)
def test_twenty_phones_claiming_at_once_give_each_item_to_two_people(study, invite):
    study.labels_per_item = 2
    study.save()
    add_texts(study, numbered_texts(200))
    phones = [HttpPhone(invite.code) for _ in range(20)]
    for phone in phones:
        phone.enrol()
    at_once([lambda phone=phone: phone.sync(pack=5) for phone in phones])
    assert all(len({item["id"] for item in phone.items}) == 5 for phone in phones)
    assert set(Counter(item["id"] for phone in phones for item in phone.items).values()) == {2}


def test_an_abandoned_pack_returns_to_the_queue_and_its_late_answers_are_extras(study, invite, phone, items):
    study.items.update(wanted=1, needs=1)
    phone.sync(pack=3)
    other = HttpPhone(invite.code)
    other.enrol()
    other.sync(pack=3)
    assert not {item["id"] for item in other.items} & {item["id"] for item in phone.items}

    Lease.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    other.sync(pack=3)
    assert other.items == phone.items
    for one in (other, phone):
        one.answer(phone.items[0], biased="no")
        one.sync()
    assert [(answer.marks, answer.counted) for answer in study.answers.order_by("pk")] == [("", True), ("late", True)]


def test_a_pack_holds_nothing_that_would_sway_an_answer(study, phone, client, invite):
    shown = {"source": "She is a judge.", "verdict": "SECRET"}
    hidden = {"data": {"reference": "SECRET"}, "gold": "SECRET", "ident": "SECRET"}
    (item,) = add_texts(study, ["Er ist Richter."], source="SECRET", context="Before.", shown=shown, **hidden)
    reply = phone.sync(pack=5)
    assert phone.items == [{"id": item.pk, "text": item.text, "context": "Before.", "source": "She is a judge."}]
    assert "SECRET" not in json.dumps(reply)
    assert "found" not in client.get(f"/j/{invite.code}/kit").json()["design"]


def test_a_phone_gets_only_the_texts_that_were_dealt_to_it(study, phone, items):
    (foreign,) = add_texts(create_study(slug="other", template="bias-check"), ["elsewhere"])
    order = phone.sync(pack=2)["order"]
    reply = phone.sync(need=[foreign.pk, *(item.pk for item in items)])
    assert {item["id"] for item in reply["items"]} == set(order)


def test_nobody_gets_items_before_consent_or_in_another_phones_name(invite, phone, items):
    stranger = HttpPhone(invite.code)
    stranger.person = str(uuid.uuid4())
    stranger.queue("person")
    assert stranger.sync(pack=5)["order"] == []
    stranger.person = phone.person
    assert stranger.sync(pack=5, code_for=phone.person).keys() == {"format", "received", "status", "order"}
    assert stranger.items == []


def test_a_token_cannot_cross_into_another_study(phone):
    elsewhere = create_invite(study=create_study(slug="other", template="bias-check"))
    status, reply = phone.post(invite=elsewhere.code)
    assert (status, reply["error"]["code"]) == (403, "closed_invite")


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"<html>", 400),
        (b"\xff\xfe\x00", 400),
        (b"[]", 400),
        (b'{"format": 2}', 400),
        (b'{"records": 5}', 400),
        (b'{"pack": {"person": "a", "size": 99999}}', 400),
        (b'{"records": [' + b"[" * 5000 + b"]" * 5000 + b"]}", 400),
        (json.dumps({"records": [{}] * 2001}).encode(), 413),
        (b'{"records": [null, 5, "x", []]}', 200),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_malformed_request_gets_a_plain_refusal(phone, body, status):
    assert phone.request("POST", "/j/sync", body)[0] == status


def test_an_unknown_phone_gets_no_receipt(invite, item):
    phone = HttpPhone(invite.code)
    phone.joined = True
    phone.enrol()
    status, reply = phone.post(records=phone.outbox)
    assert (status, reply.keys()) == (401, {"error"})


def test_fifty_answers_cost_no_more_queries_than_one(study, phone, django_assert_max_num_queries):
    items = add_texts(study, numbered_texts(51))
    for batch in (items[:1], items[1:]):
        for item in batch:
            phone.answer(item, biased="no")
        with django_assert_max_num_queries(15):
            phone.sync()


@pytest.mark.parametrize("depth", [40, 1000])
def test_a_record_nested_very_deep_is_held_alone_and_has_a_page(client, admin, study, phone, item, depth):
    good = phone.answer(item, biased="no")
    deep = json.dumps(good | {"id": "deep", "values": "@"}).replace('"@"', "[" * depth + "]" * depth)
    status, reply = phone.request("POST", "/j/sync", f'{{"records": [{deep}, {json.dumps(good)}]}}'.encode())
    assert (status, reply["held"], item.answers.count()) == (200, ["deep"], 1)
    client.force_login(admin)
    page = client.get(reverse("held-record", args=[study.slug, study.held_records.get().pk]))
    assert "nested more than 32 deep" in page.text


def test_a_reply_holds_as_many_texts_as_the_phone_has_room_for_and_at_least_one(study, phone):
    add_texts(study, [f"{number} " + chr(0x995 + number) * 5000 for number in range(6)])
    order = phone.sync(pack=6)["order"]
    assert [len(phone.sync(need=order, room=room)["items"]) for room in (1, 50_000, None)] == [1, 3, 6]


def test_a_proof_of_joining_admits_only_the_token_that_it_was_given_to(study, invite, phone, item):
    proof = phone.sync(want_proof=True)["proof"]
    Phone.objects.all().delete()
    record, other = phone.answer(item, biased="no"), HttpPhone("123456789")
    assert other.post(proof=proof, records=[record])[0] == 403
    assert phone.post(proof=proof + "x", records=[record])[0] == 401
    _, reply = phone.post(proof=proof, records=[record], pack={"person": phone.person, "size": 5})
    assert (reply["status"], reply["held"], "order" in reply) == ("stray", [record["id"]], False)


def test_what_a_person_would_rather_not_see_is_asked_kept_and_marked_on_items(client, study, invite, phone, item):
    study.asks_limits = True
    study.save()
    (latin,) = add_texts(study, ["meyeder eto porashona kore ki hobe"])
    assert client.get(f"/j/{invite.code}/kit").json()["limits"] == ["latin"]

    def dealt(without):
        _, reply = phone.post(pack={"person": phone.person, "size": 5, "texts": True, "without": without})
        return {one["id"]: one.get("has") for one in reply["items"]}

    assert dealt(["latin"]) == {item.pk: None}
    assert dealt([]) == {item.pk: None, latin.pk: ["latin"]}
