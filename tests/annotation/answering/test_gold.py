"""Dealing gold, and feedback on it."""

import json
from itertools import pairwise

import pytest
from click.testing import CliRunner

from annotation.answering.assignment import deal
from annotation.mending.actions import redact, set_gold
from annotation.models.gold import Feedback
from annotation.models.studies import Study
from annotation.quality.report import study_report
from annotation.ranking.limits import set_limits
from annotation.records.withdrawal import withdraw
from annotation.studies.commands import commands
from annotation.studies.creating import publish_design
from annotation.studies.gold_supply import gold_supply
from annotation.studies.managing import change_settings
from fieldstudy.fieldwork.packs import deal_paper_pack, hand, paper_hands
from tests.annotation.answering.test_plain import Forms
from tests.support.crowds import give_all
from tests.support.designs import design, question
from tests.support.field import FieldPhone, plan
from tests.support.fixtures import add_texts
from tests.support.phones import HttpPhone, numbered_texts

TEXTS = numbered_texts(200)


def with_gold(study, count, others=100, **settings):
    change_settings(study=study, by=None, **{"gold_every": 5} | settings)
    gold = add_texts(study, TEXTS[:count], gold="yes")
    add_texts(study, TEXTS[count : count + others])
    return {item.pk for item in gold}


def score(study):
    (row,) = study_report(study=study)["annotators"]
    return row["gold"]["count"], row["gold"]["n"]


def test_the_command_sets_the_pace_and_the_mark_or_makes_nothing(db):
    def create(*flags):
        return CliRunner().invoke(commands, ["study", "create", "s", *flags]).exit_code

    assert create("--gold-every", "1") and create("--pass-mark", "9") and not Study.objects.exists()
    assert create("--gold-every", "8", "--pass-mark", "3", "--gold-feedback") == 0
    assert Study.objects.values_list("gold_every", "pass_mark", "gold_feedback").get() == (8, 3, True)


@pytest.mark.parametrize("size", [1, 25])
def test_gold_comes_about_once_in_five_however_many_have_answered_it_and_never_twice(study, phone, size):
    gold = with_gold(study, 12)
    give_all(study, [(item, person, "yes") for item in study.items.filter(pk__in=gold) for person in "abc"])
    shown = []
    for _ in range(30):
        shown.append(phone.sync(pack=size)["order"][0])
        phone.answer(shown[-1], biased="no")
    places = [place for place, item in enumerate(shown) if item in gold]
    assert len(set(shown)) == 30 and places[0] < 5 and places[-1] >= 23
    assert all(3 <= after - before <= 7 for before, after in pairwise(places))


def test_a_reserve_agrees_with_the_head_and_nothing_marks_gold(study, phone):
    gold = with_gold(study, 40, gold_feedback=True)
    head, reply = phone.sync(pack=25)["order"], phone.sync(pack=100)
    assert reply["order"][:25] == head
    assert 14 <= len(gold.intersection(reply["order"])) <= 30
    assert {tuple(item) for item in reply["items"]} == {("id", "text")} and "yes" not in json.dumps(reply)


def test_gold_that_was_pushed_back_stays_due_and_a_late_pace_brings_no_flood(study, phone):
    gold = with_gold(study, 12)
    for item in study.items.exclude(pk__in=gold)[:30]:
        phone.answer(item, biased="no")
    assert [item in gold for item in phone.sync(pack=3)["order"]] == [True, False, False]


def test_gold_keeps_within_a_persons_limits_and_gets_its_labels_when_nothing_else_is_left(study, phone):
    gold = with_gold(study, 6, others=2)
    (latin,) = add_texts(study, ["meyeder eto porashona keno"], gold="yes")
    person = study.participants.get()
    set_limits(participant=person, without=["latin"])
    dealt = deal(study=study, participant=person, size=25)
    assert len(dealt) == 8 and gold <= set(dealt) and latin.pk not in dealt


@pytest.mark.parametrize("others", [150, 21])
def test_each_person_at_a_field_session_meets_gold_and_none_twice(study, others):
    gold = with_gold(study, 4, others=others)
    session = plan(study, people=8, phone_count=1, items_each=12, overlap=2, shared_count=2)
    brief = FieldPhone.enrolled(session).plan
    hands = [hand(shared=brief["shared"], pack=brief["pack"], place=place, each=12, overlap=2) for place in range(8)]
    deal_paper_pack(session=session, people=8)
    hands += [[item.pk for item in items] for items in paper_hands(session).values()]
    assert all(len(set(one)) == 12 and 1 <= len(gold.intersection(one)) <= 4 for one in hands)
    if others == 150:
        assert {len(gold.intersection(one)) for one in hands} == {2} and not brief["short"]


def test_settings_say_when_there_is_too_little_gold(client, admin, study):
    client.force_login(admin)
    with_gold(study, 3)
    assert "Add 17 or more" in client.get("/s/village/settings/").text
    add_texts(study, TEXTS[150:167], gold="no")
    assert "too little gold" not in client.get("/s/village/settings/").text


@pytest.fixture
def explained(study):
    change_settings(study=study, by=None, gold_every=2, gold_feedback=True)
    item, *_ = add_texts(study, ["রহিমা হিসাব বোঝে না", *TEXTS[:5]])
    set_gold(study=study, item_ids=[item.pk], value="yes", explanation="রহিমা ছোট হলেন", by=None)
    return item


def test_feedback_comes_only_after_ones_own_answer_if_asked_for_and_until_it_is_seen(study, invite, phone, explained):
    other = HttpPhone(invite.code)
    other.enrol()
    other.queue("answer", item=explained.pk, version=1, status="skipped", values={})
    assert "feedback" not in phone.sync(pack=5)
    change_settings(study=study, by=None, gold_feedback=False)
    phone.answer(explained, biased="no")
    assert "feedback" not in phone.sync(pack=5)
    change_settings(study=study, by=None, gold_feedback=True)
    phone.sync(pack=5, lose_reply=True)
    (told,) = phone.sync(pack=5)["feedback"]
    assert (told["words"], told["same"], told["explanation"]) == ("হ্যাঁ", False, "রহিমা ছোট হলেন")
    assert "feedback" not in other.sync(pack=5)
    phone.queue("feedback", about=explained.pk)
    assert "feedback" not in phone.sync(pack=5)


@pytest.mark.parametrize(("pack", "status", "expected"), [(0, "answered", 1), (5, "answered", 0), (5, "retracted", 0)])
def test_only_a_correction_from_before_the_feedback_counts(study, phone, explained, pack, status, expected):
    wrong = phone.answer(explained, biased="no")
    phone.sync(pack=pack)
    phone.answer(study.items.last(), biased="no")
    values = {"biased": "yes"} if status == "answered" else {}
    phone.queue("answer", item=explained.pk, version=1, status=status, values=values, supersedes=wrong["id"])
    phone.sync(pack=5)
    assert score(study) == (expected, 1)


def test_redaction_reaches_an_explanation_and_withdrawal_the_feedback(study, phone, explained):
    phone.answer(explained, biased="no")
    phone.sync(pack=5)
    redact(study=study, changes=[(explained, "সে হিসাব বোঝে না", None)], ask_again=False, by=None)
    (told,) = phone.sync(pack=5)["feedback"]
    assert "রহিমা" not in json.dumps(told, ensure_ascii=False) and "ছোট" in told["explanation"]
    withdraw(participant=study.participants.get(), by=None)
    assert not Feedback.objects.exists()


def test_the_plain_pages_deal_gold_and_give_feedback_once(study, invite, explained):
    forms = Forms(invite)
    pages = [forms.send(action="agree")]
    for _ in range(7):
        pages.append(forms.send(value="no") if 'name="draft"' in pages[-1] else forms.send(action="feedback"))
    (told,) = [place for place, page in enumerate(pages) if "রহিমা ছোট হলেন" in page]
    assert told <= 2 and "Here we would say: Yes" in pages[told] and study.answers.count() == 6
    assert 'name="draft"' not in pages[-1]


def test_gold_whose_option_was_removed_is_neither_dealt_nor_told(study, phone):
    gold = with_gold(study, 10, gold_every=2, gold_feedback=True)
    phone.sync(pack=6)
    for item in phone.items:
        phone.answer(item, biased="no")
    assert phone.sync(pack=6)["feedback"]

    publish_design(study=study, design=design(question("biased", options=("no", "unsure")), found=[]))

    reply = phone.sync(pack=20)
    assert "feedback" not in reply and gold.isdisjoint(reply["order"]) and gold_supply(study).gold == 0
