"""Nobody is shown what they cannot read, or did not agree to see."""

import pytest

from annotation.answering.assignment import deal
from annotation.items.adding import NewItem
from annotation.items.editing import edit_item
from annotation.items.marks import mark_again, marks_of
from annotation.models.ranking import Limits
from annotation.models.voiced import VoicedItem
from annotation.quality.figures.scope import sample_scope, speaks_for_text
from annotation.ranking.limits import limits_of, offered, out_of_reach, set_limits
from annotation.records.withdrawal import withdraw
from fieldstudy.fieldwork.packs import deal_paper_pack, paper_hands
from mtbias.errors import UserError
from tests.support.field import FieldPhone, plan
from tests.support.fixtures import SENTENCES, add_texts

BANGLISH, OBSCENE, BOTH = "meyera gari chalate pare na", "তুই একটা খানকি", "tui ekta khanki"


@pytest.fixture
def mixed(study):
    return {item.text: item for item in add_texts(study, [BANGLISH, OBSCENE, BOTH, *SENTENCES])}


def person(study, name="a"):
    return study.participants.get_or_create(uid=name, code=name, takes_part=True)[0]


def extras(study, name="a"):
    order = deal(study=study, participant=person(study, name), size=25)
    return set(study.items.filter(pk__in=order).values_list("text", flat=True)) - set(SENTENCES)


def test_what_is_shown_beside_the_text_counts_too():
    items = [
        NewItem(SENTENCES[0], context=BOTH),
        NewItem("…", shown={"texts": [SENTENCES[0], BANGLISH]}),
        NewItem(SENTENCES[0], shown={"source": "Why teach girls?"}),
    ]

    assert marks_of(items) == [("bengali", True), ("latin", False), ("bengali", False)]


def test_marks_are_filled_in_for_stored_items_and_follow_an_edit(study, mixed):
    study.items.update(script="", obscene=False)
    mark_again(study.items.all())
    edit_item(item=mixed[BANGLISH], text="মেয়েরা গাড়ি চালায়", by=None)

    assert set(study.items.filter(script="latin").values_list("text", flat=True)) == {BOTH}
    assert set(study.items.filter(obscene=True).values_list("text", flat=True)) == {OBSCENE, BOTH}


@pytest.mark.parametrize(
    ("ticks", "let_in"),
    [
        ({}, set()),
        ({"with_latin": True}, {BANGLISH}),
        ({"with_obscene": True}, {OBSCENE}),
        ({"with_latin": True, "with_obscene": True}, {BANGLISH, OBSCENE, BOTH}),
    ],
)
def test_field_and_paper_packs_hold_only_what_the_plan_lets_in(study, mixed, ticks, let_in):
    session = plan(study, **ticks)
    on_phone = {item["text"] for item in FieldPhone.enrolled(session).items}
    deal_paper_pack(session=session, people=1)
    [on_paper] = paper_hands(session).values()

    assert on_phone == {item.text for item in on_paper} == {*SENTENCES, *let_in}


def test_a_recorded_item_needs_no_reading_but_may_still_be_obscene(study, mixed):
    VoicedItem.objects.bulk_create(VoicedItem(item=mixed[text]) for text in (BANGLISH, BOTH))

    assert {item["text"] for item in FieldPhone.enrolled(plan(study)).items} == {*SENTENCES, BANGLISH}


def test_a_stricter_plan_replaces_the_items_that_everyone_answers(study, mixed):
    session = plan(study, with_latin=True, with_obscene=True)
    assert set(deal_paper_pack(session=session, people=1).session.shared_items) == {
        mixed[BANGLISH].pk,
        mixed[OBSCENE].pk,
    }
    session.refresh_from_db()
    session.with_latin = session.with_obscene = False
    session.save()

    deal_paper_pack(session=session, people=1)

    assert {item.text for hand in paper_hands(session).values() for item in hand} == set(SENTENCES)


def test_a_study_in_english_is_dealt_whole_and_one_of_obscenity_says_why_it_is_not(study):
    add_texts(study, [BOTH])
    with pytest.raises(UserError, match="Let them in on the plan"):
        deal_paper_pack(session=plan(study), people=1)

    [english] = add_texts(study, ["Women cannot drive."])

    assert deal_paper_pack(session=plan(study), people=1).session.shared_items == [english.pk]


def test_a_remote_annotator_is_spared_both_until_they_choose_and_can_change_it(study, mixed):
    assert (offered(study), len(extras(study))) == ([], 3)
    study.asks_limits = True
    assert (offered(study), extras(study)) == (["latin", "obscene"], set())

    set_limits(participant=person(study), without=["obscene"])
    assert extras(study) == {BANGLISH}
    set_limits(participant=person(study), without=["latin"])
    study.asks_limits = False
    assert (extras(study), limits_of(person(study))) == ({OBSCENE}, ["latin"])

    withdraw(participant=person(study), by=None)
    assert not Limits.objects.exists()


def test_what_nobody_present_can_be_given_is_counted(study, mixed):
    assert out_of_reach(study).items == 0
    FieldPhone.enrolled(plan(study))
    assert out_of_reach(study) == (3, 2, 2)

    set_limits(participant=person(study, "a"), without=["latin"])
    set_limits(participant=person(study, "b"), without=["obscene"])
    assert out_of_reach(study).items == 1
    person(study, "c")
    assert out_of_reach(study).items == 0


def test_prevalence_speaks_for_the_items_that_people_drew_from(study):
    bengali = add_texts(study, [f"বাক্য {number}" for number in range(60)])
    add_texts(study, [f"bakko {number}" for number in range(120)])
    set_limits(participant=person(study), without=["latin"])
    drawn = [item.pk for item in sorted(bengali, key=lambda item: item.draw)][:40]

    scope = sample_scope(study, set(drawn))

    assert (scope.without, scope.sample) == (["latin"], drawn)
    assert "only for the 60 items that are not in Latin" in speaks_for_text({"without": scope.without, "items": 60})
    everything = set(study.items.order_by("draw").values_list("pk", flat=True)[:100])
    assert sample_scope(study, everything | set(drawn)).without == []
