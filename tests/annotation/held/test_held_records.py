import pytest

from annotation.held.resolving import accept
from annotation.models.people import Phone
from annotation.records.receiving import receive
from annotation.records.withdrawal import withdraw
from mtbias.errors import UserError
from tests.support.fixtures import add_texts, answer_record, consent_record, give


@pytest.fixture(autouse=True)
def logged_in(client, admin):
    client.force_login(admin)


def hold(study, record, phone=None):
    assert receive(study=study, records=[record], via="sync", phone=phone).held
    return study.held_records.latest("pk")


def resolve(client, held, *choices):
    return client.post(f"/s/village/held/{held.pk}/resolve/", dict.fromkeys(choices, ""), follow=True).text


def standing(item):
    return [answer.values for answer in item.answers.filter(current=True)]


def test_a_changed_answer_is_accepted_as_a_correction_each_time(client, study, item):
    record = answer_record(item, "a")
    receive(study=study, records=[record], via="file")
    for value in ("no", "unsure"):
        resolve(client, hold(study, record | {"values": {"biased": value}}), "accept")
        assert standing(item) == [{"biased": value}]
    assert item.answers.count() == 3


def test_accepting_what_is_still_wrong_changes_nothing(client, study, item):
    held = hold(study, answer_record(item, "a", {"biased": "maybe"}))
    assert "Still held: 1" in resolve(client, held, "accept")
    assert (study.held_records.get().resolution, item.answers.count()) == ("", 0)


def test_a_mended_answer_goes_in_once_though_the_phone_sends_it_again(client, study, item):
    record = answer_record(item, "a", {"biased": "maybe", "colour": "red"}) | {"item": item.pk + 99, "version": 9}
    held = hold(study, record)
    mended = {"person": "a", "item": item.ident, "value_biased": "no"}
    assert "No item has this id" in client.post(f"/s/village/held/{held.pk}/", mended | {"item": "x"}).text
    client.post(f"/s/village/held/{held.pk}/", mended)
    receive(study=study, records=[record], via="sync")

    assert [answer.values for answer in item.answers.all()] == [{"biased": "no"}]
    assert study.held_records.get().resolution == "accepted"
    assert "accepted already" in resolve(client, held, "accept")


def test_a_revoked_phones_answers_are_accepted_together_but_never_its_withdrawal(client, study):
    items, phone = (
        add_texts(study),
        Phone.objects.create(study=study, token_hash="x", revoked=True, session_key="courtyard"),
    )
    held = [hold(study, answer_record(item, "a"), phone) for item in items]
    hold(study, {"id": "w", "kind": "withdrawal", "person": "a"}, phone)

    assert "Records accepted: 5" in resolve(client, held[0], "accept", "alike")
    assert study.answers.filter(counted=True).count() == 5
    assert study.held_records.get(resolution="").record_id == "w"


def test_a_record_set_aside_is_kept_and_can_still_be_accepted(client, study, item):
    held = hold(study, answer_record(item, "a"), Phone.objects.create(study=study, token_hash="x", revoked=True))
    assert "Nothing is waiting" in resolve(client, held, "dismiss")
    assert "Set aside" in client.get("/s/village/held/?resolved").text
    resolve(client, held, "accept")
    assert standing(item) == [{"biased": "yes"}]


def test_nobody_can_mend_a_consent(study):
    held = hold(study, consent_record("a", version=9, publish=False))
    with pytest.raises(UserError, match="publish"):
        accept(held=held, by=None, changes={"publish": True})


def test_a_record_moved_to_someone_is_erased_when_they_withdraw(study, item):
    other = give(item, "b", biased="no")
    accept(held=hold(study, answer_record(item, "no such name")), by=None, changes={"person": "b"})
    withdraw(participant=other, by=None)
    assert not study.held_records.exists()


@pytest.mark.parametrize(
    "record",
    [
        "nonsense",
        [1, 2],
        {"id": "x", "item": 10**30, "version": [], "values": {"also": 7, "biased": {"a": 1}}},
        {"id": "x", "item": {}, "person": "a", "values": {"biased": "\ud800<b>"}},
        {"id": "x", "kind": "person", "person": "a", "code": "\ud800"},
        {"id": "x", "kind": "from-a-newer-phone"},
    ],
)
def test_any_nonsense_has_a_page_and_can_be_set_aside(client, study, record):
    held = hold(study, record)
    assert "<b>" not in client.get(f"/s/village/held/{held.pk}/").text
    assert "Still held" in resolve(client, held, "accept")
    assert "set aside: 1" in resolve(client, held, "dismiss")


def test_a_withdrawal_that_is_held_is_pointed_out_until_it_is_seen_to(client, study):
    stolen = Phone.objects.create(study=study, token_hash="x", revoked=True, session_key="courtyard")
    held = hold(study, {"id": "w", "kind": "withdrawal", "person": "a"}, stolen)
    assert "is waiting for you" in client.get("/s/village/held/").text
    assert "answers to be erased" not in resolve(client, held, "accept")
    assert study.participants.get().withdrawn_at
