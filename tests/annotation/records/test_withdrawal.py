import pytest

from annotation.models.answers import Answer
from annotation.records.receiving import receive
from annotation.records.withdrawal import withdraw
from tests.support.fixtures import SENTENCES, add_texts, answer_record, consent_record, give

LEAVING = {"id": "leaving", "kind": "withdrawal", "person": "rahima"}


def send(study, *records):
    return receive(study=study, records=records, via="bundle")


def test_withdrawal_erases_everything_and_an_old_bundle_brings_none_of_it_back(study, item):
    bundle = [
        {"id": "p", "kind": "person", "person": "rahima", "background": {"religion": "hindu"}},
        consent_record("rahima"),
        answer_record(item, "rahima"),
        answer_record(item, "rahima", {"biased": "perhaps"}),
    ]
    send(study, *bundle)
    give(item, "karim", biased="no")

    send(study, LEAVING)
    receipt = send(study, *bundle)

    assert receipt.dropped == receipt.ids == [record["id"] for record in bundle]
    rahima = study.participants.get(uid="rahima")
    assert (rahima.background, rahima.may_publish, rahima.consents.count(), rahima.answers.count()) == ({}, False, 0, 0)
    assert not study.held_records.exists()
    item.refresh_from_db()
    assert (item.people, item.label) == (1, "no")


def test_a_withdrawal_erases_what_comes_with_it_and_may_come_before_the_person(study, item):
    send(study, LEAVING, answer_record(item, "rahima"), answer_record(item, "rahima", {"biased": "perhaps"}))

    assert not Answer.objects.exists()
    assert not study.held_records.exists()


def test_items_made_from_their_words_go_unless_someone_else_gave_them_too(study, item):
    rahima = give(item, "rahima", biased="yes")
    theirs, common = add_texts(study, SENTENCES[1:3], source="community", contributor_id=rahima.pk)
    add_texts(study, SENTENCES[2:3], source="news")
    about_theirs = answer_record(theirs, "karim")
    send(study, about_theirs)

    result = withdraw(participant=rahima, by=None)

    assert (result.answers, result.item_ids) == (1, [theirs.pk])
    assert study.items.get(pk=common.pk).batch.source.name == "news"
    assert not study.items.filter(pk=theirs.pk).exists()
    assert send(study, about_theirs).dropped


@pytest.mark.parametrize("order", ["misfiled moved leaving", "moved leaving misfiled", "misfiled leaving moved"])
def test_an_answer_moved_to_someone_who_withdraws_does_not_return_to_the_wrong_person(study, item, order):
    misfiled = answer_record(item, "karim")
    records = {"misfiled": misfiled, "moved": answer_record(item, "rahima", supersedes=misfiled["id"])}

    for name in order.split():
        send(study, records.get(name, LEAVING))

    assert not Answer.objects.exists()


def test_a_phone_that_only_knows_someones_code_cannot_erase_them(study, item):
    own, borrowed = (study.phones.create(token_hash=name) for name in ("own", "borrowed"))
    receive(study=study, records=[answer_record(item, "rahima")], via="sync", phone=own)
    study.participants.get().phones.add(borrowed)

    assert receive(study=study, records=[LEAVING], via="sync", phone=borrowed).held
    assert item.answers.exists()
    assert receive(study=study, records=[LEAVING], via="sync", phone=own).stored
    assert not item.answers.exists()
