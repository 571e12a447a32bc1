"""What an answer earns, whatever happens to it, its item or its author afterwards."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.held.resolving import accept
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.mending import actions
from annotation.models.people import Kind
from annotation.pay.claims import close_old_accounts
from annotation.pay.ledger import ledger
from annotation.pay.rates import Rates, change_rates, correct_rate, pay_earlier_work, set_rate
from annotation.quality.leaving_out import set_left_out
from annotation.records.receiving import receive
from annotation.records.withdrawal import withdraw
from annotation.studies.creating import create_study
from annotation.takeout.taking import take_out
from mtbias.errors import UserError
from tests.support.fixtures import add_texts, answer_record
from tests.support.phones import ask, redesign


def test_an_answer_is_paid_at_the_rate_that_its_phone_showed(study, phone, items):
    set_rate(study=study, amount="0.10")
    phone.say(*items[:2])
    phone.hear()
    phone.say(*items[2:5])
    phone.sync()

    assert (phone.line.answers, phone.line.earned) == (5, Decimal("4.30"))


def test_an_answer_that_names_no_rate_of_the_study_gets_the_rate_at_receipt(study, phone, items):
    other = create_study(slug="other", template="bias-check")
    set_rate(study=other, amount=1000)
    set_rate(study=study, amount=3)

    for item, rate in zip(items, [None, other.rates.get().key, 1000, ["x"], "00000000"], strict=False):
        phone.say(item, rate=rate)
    phone.sync()

    assert phone.line.earned == 15


def test_resends_corrections_and_a_second_phone_are_paid_once_at_the_first_rate(study, phone, phone_of, items):
    first = phone.say(items[0])
    phone.sync(lose_reply=True)
    set_rate(study=study, amount=5)
    phone.hear()
    phone.say(items[0], supersedes=first["id"], values={"biased": "yes"})
    phone.sync()
    second = phone_of(phone.person)
    second.say(items[0])
    second.sync()

    assert (study.answers.count(), phone.line.answers, phone.line.earned) == (3, 1, 2)


@pytest.mark.parametrize("backwards", [False, True])
def test_skips_and_what_was_taken_back_earn_nothing_until_it_is_answered_again(phone, items, backwards):
    phone.say(items[0], status="skipped")
    undone = phone.undo(phone.say(items[1]))
    for record in phone.outbox[:: -1 if backwards else 1]:
        phone.post(records=[record])
    assert phone.line.earned == 0

    phone.say(items[1], supersedes=undone["id"])
    phone.sync()
    assert phone.line.earned == 2


def test_a_recording_is_paid_on_top_of_its_answer(study, phone, items):
    change_rates(study=study, rates=Rates().but(for_answer=2, for_recording="1.25"), by=None)
    ask(study, {"type": "text"})
    phone.hear()

    phone.say(items[0], version=2, values={"q": {"clip": "0f8fad5b-d9cb-469f-a165-70867728950e", "text": ""}})
    phone.sync()

    assert (phone.line.recordings, phone.line.earned) == (1, Decimal("3.25"))


def test_what_researchers_do_to_items_versions_and_people_changes_no_pay(study, phone, items, researcher):
    phone.say(*items[:4])
    phone.sync()

    actions.edit(changes=[(items[0], "নতুন কথা", None)], ask_again=True, by=None)
    actions.redact(study=study, changes=[(items[1], "অন্য কথা", None)], ask_again=False, by=None)
    actions.retire(study=study, item_ids=[items[2].pk], by=None)
    redesign(study, welcome={"en": "Hello"})
    researcher.post("/s/village/versions/1/set-aside/")
    set_left_out(participant=phone.participant, left_out=True, by=None)
    phone.say(items[0], version=2, revision=1)
    phone.say(items[3], version=2, status="skipped")
    phone.sync()

    assert (study.answers.count(), study.answers.filter(counted=True).count()) == (6, 0)
    assert (phone.line.answers, phone.line.earned) == (4, 8)


def test_an_answer_to_an_item_that_was_taken_out_meanwhile_is_paid_and_one_to_no_item_is_not(study, phone, items):
    gone = add_texts(study, ["এক কথা", "দুই রকম"], source="mistake")
    take_out(study=study, kind="import", number=gone[0].batch_id, retire=True)

    phone.say(gone[0])
    phone.undo(phone.say(gone[1]))
    phone.queue("answer", item=10**9, version=1, values={"biased": "no"})
    phone.sync(lose_reply=True)

    assert len(phone.sync()["held"]) == 4
    assert (phone.line.earned, phone.line.claimed) == (2, 1)


def test_answers_that_go_with_a_withdrawn_authors_item_stay_paid(study, phone, phone_of):
    author = phone_of().participant
    added = add_items(
        batch=start_batch(study=study, source="own"), items=[NewItem("নিজের কথা", contributor_id=author.pk)]
    )
    phone.say(study.items.get(pk=added.item_ids[0]))
    phone.sync()

    withdraw(participant=author, by=None)

    assert (study.answers.count(), phone.line.earned) == (0, 2)


def test_a_held_answer_is_paid_when_it_is_accepted_at_the_rate_of_the_day_that_it_came(study, phone, items):
    phone.say(items[0], rate=None, values={"biased": "perhaps"})
    phone.sync()
    set_rate(study=study, amount=7)
    assert phone.line.earned == 0

    accept(held=study.held_records.get(), by=None, changes={"values": {"biased": "no"}})

    assert phone.line.earned == 2


@pytest.mark.parametrize("kind", [Kind.IMPORTED, Kind.LABEL_STUDIO, Kind.SIMULATED])
def test_answers_that_no_phone_or_session_gave_earn_nothing(study, phone, items, kind):
    records = [answer_record(items[0], "someone"), answer_record(items[0], phone.person)]

    assert len(receive(study=study, records=records, via="file", new_people=kind).stored) == 2
    assert [(line.uid, line.earned) for line in ledger(study)] == [(phone.person, 0)]


def test_work_from_before_any_rate_and_a_mistyped_rate_can_be_put_right(study, items, phone_of):
    phone = phone_of()
    phone.say(*items[:3])
    phone.sync()
    set_rate(study=study, amount=200)
    phone.hear()
    phone.say(items[3])
    phone.sync()
    assert (phone.line.unpriced, phone.line.earned) == (3, 200)

    correct_rate(study=study, key=phone.rate, rates=Rates().but(for_answer=2, currency="₹"), by=None)
    pay_earlier_work(study=study, rates=Rates().but(for_answer="1.50"), by=None)

    assert (phone.line.unpriced, phone.line.earned, phone.line.currency) == (0, Decimal("6.50"), "₹")
    assert study.audit_entries.filter(action="rates.corrected").count() == 2
    with pytest.raises(UserError, match="two currencies"):
        set_rate(study=study, amount=2, currency="$")


def test_a_withdrawal_from_the_phone_keeps_what_is_owed_for_unsent_answers_too_and_only_as_totals(study, phone, items):
    last = phone.say(*items[:3])
    phone.sync()
    phone.say(items[3])
    phone.sync(lose_reply=True)
    phone.undo(last)
    phone.say(*items[4:6])
    unsent = [{name: value for name, value in one.items() if name != "values"} for one in phone.outbox]
    phone.outbox = []

    phone.queue("withdrawal", unsent=unsent)
    phone.sync(lose_reply=True)
    phone.sync()

    assert (study.answers.count(), phone.line.withdrawn, phone.line.owed) == (0, True, 10)
    kept = sorted(study.credits.values_list("task", "record", "answers"))
    assert ([task for task, _, _ in kept], {record for _, record, _ in kept}) == (["~0", "~1"], {""})


def test_work_that_arrives_after_a_researcher_withdrew_them_is_paid_once_until_the_account_closes(study, phone, items):
    phone.say(*items[:2])
    phone.sync(lose_reply=True)
    withdraw(participant=phone.participant, by=None)
    assert not study.credits.filter(task__in=[str(item.pk) for item in items]).exists()

    phone.say(items[1], items[2])
    phone.undo(phone.say(items[3]))
    phone.sync(lose_reply=True)
    phone.sync()
    assert (study.answers.count(), phone.line.owed) == (0, 6)

    study.accounts.update(left_at=timezone.now() - timedelta(days=61))
    close_old_accounts()
    phone.say(items[0], items[4])
    phone.sync()
    assert (phone.line.owed, set(study.credits.values_list("record", flat=True))) == (6, {""})


@pytest.mark.parametrize("nonsense", [7, "x", [None, [], {"id": 3}, {"id": "a"}, {"id": "b", "item": 10**30}]])
def test_nonsense_in_a_claim_earns_nothing_and_stops_no_withdrawal(phone, items, nonsense):
    phone.queue("work", done=[[items[0].pk, phone.rate, 0]])
    phone.queue("withdrawal", unsent=nonsense, done=nonsense)
    phone.sync()

    assert (phone.line.withdrawn, phone.line.earned) == (True, 0)


def test_a_phone_hears_of_its_own_people_only_and_only_when_something_changed(study, phone, phone_of, items):
    phone_of().say(items[0])
    phone.say(items[0])

    news = phone.hear()

    assert news["people"] == {phone.person: [phone.line.code, 200, 0]}
    assert "pay" not in phone.sync(news=True, pay=news["tag"])
    assert "pay" not in phone.sync(news=True)


def test_a_study_that_does_not_pay_says_nothing_of_pay(items, phone_of):
    assert phone_of().hear() == {}


def test_the_queries_of_a_sync_do_not_grow_with_the_work_or_the_rates(study, phone, items):
    def queries(some):
        phone.say(*some)
        with CaptureQueriesContext(connection) as made:
            phone.hear()
        return len(made)

    few = queries(items[:1])
    for amount in (3, 4, 5):
        set_rate(study=study, amount=amount)

    assert queries(items[1:]) == few
