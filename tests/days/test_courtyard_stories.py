"""Features that cross, on a facilitator's phone. Besides what is asserted here, every step is put to checks.py."""

import pytest

from annotation.records.withdrawal import withdraw
from fieldstudy.fieldwork.codes import card_holder
from fieldstudy.fieldwork.earnings import earnings_of
from fieldstudy.fieldwork.models.returns import Understanding
from tests.days import checks
from tests.days.courtyard import FieldDay
from tests.days.day import WORDS_FIRST
from tests.days.handsets import UP

pytestmark = pytest.mark.long


def begun(day_of, kinds=("annotation",)):
    """With no signal, and two people who agree to be recorded."""
    day = day_of(FieldDay, questions=WORDS_FIRST)
    day.begin(people=0, kinds=kinds)
    for _ in range(2):
        day.step("enrol", record=True)
    return day


@pytest.fixture
def day(day_of):
    return begun(day_of)


def speak(day, human, items=1):
    day.step("pass_on", human)
    for _ in range(items):
        day.step("answer", day.phone, speak=True)
        day.step("answer", day.phone)


def speakers(day):
    return list(day.study.clips.values_list("participant__uid", flat=True))


@pytest.mark.parametrize("where", ["withdraw_on_phone", "withdraw_by_card"])
def test_a_moved_recording_stays_erased_when_its_speaker_withdraws_and_the_old_bundle_comes_last(day, where):
    speaker, other = day.humans
    speak(day, other)
    old = day.step("save_bundle")
    day.step("move", other, speaker)
    day.step(where, speaker)
    day.step("upload_bundle", day.step("save_bundle"))
    day.step("upload_bundle", old)
    assert (speakers(day), day.study.answers.count(), checks.Server().tokens) == ([], 0, set())


@pytest.mark.parametrize("where", ["withdraw_on_phone", "withdraw_by_card"])
def test_a_moved_recording_stays_when_the_card_that_it_was_made_under_withdraws(day, where):
    speaker, other = day.humans
    speak(day, other)
    old = day.step("save_bundle")
    day.step("sync")
    day.step("move", other, speaker)
    day.step("sync")
    day.step(where, other)
    day.step("sync")
    day.step("upload_bundle", old)
    assert speakers(day) == [speaker.uid]


def test_clear_is_refused_while_a_recording_is_in_no_bundle(day):
    speak(day, day.humans[0])
    day.step("save_bundle")
    assert day.step("try_to_clear")
    speak(day, day.humans[0])
    day.phone.allows = lambda address: "/clips/" not in address
    day.step("sync")
    assert not day.step("try_to_clear")
    assert day.phone.shown.standing == "not_bundled"
    day.step("save_bundle")
    assert day.step("try_to_clear")


def test_someone_who_withdrew_by_card_before_the_first_sync_vanishes_at_it(day):
    leaver = day.humans[0]
    speak(day, leaver)
    day.step("withdraw_by_card", leaver)
    day.step("sync")
    assert leaver.uid not in day.phone.stored["state"]["people"]
    assert (day.phone.stored["clips"], day.phone.stored["extra"]) == ([], [])


def test_a_card_that_was_withdrawn_before_it_was_given_out_is_passed_over(day):
    withdraw(participant=card_holder(day.study, "F1-1-03"), by=None)
    day.sync()
    assert day.enrol().card == "F1-1-04"


def test_answers_moved_onto_someone_who_gave_the_same_and_away_again_leave_her_own(day):
    third = day.step("enrol", record=True)
    wrong, rahima = day.humans[:2]
    speak(day, rahima, items=8)
    speak(day, wrong, items=4)
    hers = day.step("look_at_pay", rahima)
    theirs = [gift for gift in day.gifts if gift.human is wrong]
    assert {gift.item for gift in theirs} & {gift.item for gift in day.gifts if gift.human is rahima}

    day.step("move", wrong, rahima)
    day.phone.press("move", "whole-turn", "whose")
    day.phone.tap(f'[data-person="{third.card}"]')
    for gift in theirs:
        gift.human, gift.filed_under = third, [wrong, rahima]
    day.step("sync")

    assert day.step("look_at_pay", rahima) == hers == 100 + 8 * 2 + 8 * 5
    assert [line.answers for line in earnings_of(day.session)] == [0, 8, 4]


def test_half_of_the_questions_before_can_be_moved(day_of):
    day = begun(day_of, kinds=("before",))
    (wrong, right), phone = day.humans, day.phone
    day.pass_on(wrong)
    for _ in range(2):
        phone.tap("[data-answer]")
    third = phone.shown.words
    day._open_card(wrong)
    phone.press("move", "whole-turn", "whose")
    phone.tap(f'[data-person="{right.card}"]')
    day.pass_on(right)
    assert phone.shown.words == third
    while phone.screen == "understanding":
        phone.tap("[data-answer]")
    day.sync()
    assert Understanding.objects.get().participant.uid == right.uid
    day.pass_on(wrong)
    assert "undo" not in phone.shown.actions


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_spoken_example_that_was_not_confirmed_is_kept_and_follows_a_move(day_of, leaver):
    day = begun(day_of, kinds=("examples",))
    (speaker, other), phone = day.humans, day.phone
    day.pass_on(other)
    phone.do("record", sound="OggS voice-1-")
    old = day.save_bundle()
    day._open_card(other)
    phone.press("move", "whole-turn", "whose")
    phone.tap(f'[data-person="{speaker.card}"]')
    day.withdraw_on_phone(day.humans[leaver])
    day.sync()
    day.upload_bundle(old)
    kept = [speaker.uid] * leaver
    assert speakers(day) == list(day.study.contributions.values_list("participant__uid", flat=True)) == kept


def test_a_restored_server_gets_the_whole_day_again(day):
    day.step("back_up")
    day.step("weather", link=UP)
    speak(day, day.humans[0], items=2)
    day.step("move", *day.humans)
    day.step("sync")
    day.step("restore")
    day.step("sync")
    assert [line.answers for line in earnings_of(day.session)] == [0, 2]
    assert day.step("look_at_pay", day.humans[1]) == 114


def test_someone_who_carries_on_from_another_phone_is_not_paid_for_attending_twice(day):
    phone = day._desk("people")
    phone.press("enrol", "has-card")
    phone.fill("[name=slot]", "2")
    phone.fill("[name=number]", "7")
    phone.press("find", "adult-tap", "allow", "allow", "allow", "people")
    assert "Owed in all: ৳ 200" in phone.shown.words
