"""Features that cross, on ordinary phones. Besides what is asserted here, every step is put to checks.py."""

import json

import pytest

from annotation.answering.invites import create_invite
from annotation.answering.voices import save_voice
from annotation.items.editing import edit_item
from annotation.models.people import Phone
from tests.days.day import CHOICE_FIRST, WORDS_FIRST
from tests.days.handsets import DOWN, UP
from tests.days.remote import RemoteDay
from tests.support.fixtures import add_texts
from tests.support.phones import wav

pytestmark = pytest.mark.long


@pytest.fixture
def day(day_of):
    return day_of(RemoteDay, questions=CHOICE_FIRST)


@pytest.fixture
def writing(day_of):
    """Asks for a sentence, and then a question that is not optional."""
    return day_of(RemoteDay, questions=WORDS_FIRST)


def standing(day):
    return [one.values for one in day.study.answers.filter(current=True).order_by("pk")]


def allow_recording(day, phone):
    day.step("change_consent", phone, "recording", True)


def test_a_personal_code_typed_again_on_a_borrowed_phone_resumes_its_holder(day):
    day.begin()
    (rahima, karim), borrowed = day.humans, day.phones[1]
    day.step("borrow", rahima, borrowed)
    day.step("hand_over", borrowed, karim)
    day.step("reload", borrowed)
    assert borrowed.shown.state["current"] == karim.uid

    day.step("weather", borrowed, DOWN)
    day.step("borrow", rahima, borrowed)
    day.step("erase", borrowed)

    assert borrowed.shown.state["current"] == rahima.uid
    assert "use the phone that you started on" in borrowed.shown.heading


def test_a_code_that_is_used_up_says_so_and_does_not_hold_up_the_phones_queue(day):
    day.begin()
    rahima, borrowed = day.humans[0], day.phones[1]
    day.step("borrow", rahima, rahima.home)
    day.step("withdraw_at_desk", rahima)
    day.step("weather", borrowed, DOWN)
    day.step("answer", borrowed, "no")
    day.step("borrow", rahima, borrowed)
    assert (borrowed.screen, standing(day)) == ("link_closed", [{"biased": "no"}])


def test_recordings_that_wait_arrive_after_new_terms_are_agreed_to(writing):
    phone = writing.step("join")
    allow_recording(writing, phone)
    phone.allows = lambda address: "/clips/" not in address
    for _ in range(5):
        writing.step("answer", phone, speak=True)
        writing.step("answer", phone)
    writing.step("publish", reword=True)
    writing.step("sync", phone)
    writing.step("answer", phone, speak=False)
    writing.step("answer", phone)
    assert phone.screen == "consent"
    phone.press("continue")

    phone.allows = lambda address: True
    writing.step("sync", phone)

    assert writing.study.clips.count() == 5
    assert phone.screen == "consent-publish"


def test_a_revoked_phone_can_still_erase_what_it_gave(day):
    phone = day.step("join")
    day.step("answer", phone, "no")
    day.step("revoke", phone)
    day.step("erase", phone)
    assert "Everything you gave" in phone.shown.heading
    assert (standing(day), day.study.held_records.count()) == ([], 0)


def test_a_withdrawal_that_is_held_is_said_to_wait(day):
    phone = day.step("join")
    day.study.participants.get().phones.clear()
    day.erase(phone)
    assert "waits for a researcher" in phone.shown.heading


@pytest.mark.parametrize("stopped", [True, False])
def test_a_shared_phone_that_is_opened_later_asks_whose_turn_it_is(day, stopped):
    phone = day.step("join")
    day.step("hand_over", phone, "new")
    day.step("answer", phone, "no")
    if stopped:
        day.step("stop", phone)
    phone.open(phone.invite_url, new_tab=not stopped)
    assert phone.screen == "who"
    day.step("hand_over", phone, day.humans[1])
    assert "undo" not in phone.shown.actions


@pytest.mark.parametrize("speak", [True, False])
@pytest.mark.parametrize("leaving", ["skip", "hand over", "hand over before done"])
def test_a_sentence_is_kept_though_its_follow_up_is_not_answered(writing, leaving, speak):
    phone = writing.step("join")
    allow_recording(writing, phone)
    writing.step("answer", phone, speak=speak, confirm="before done" not in leaving)
    if leaving == "skip":
        writing.step("skip", phone)
    else:
        writing.step("stop", phone)
        writing.step("hand_over", phone, "new")
    writing.step("sync", phone)
    answer = writing.study.answers.get(current=True)
    assert "words-" in str(answer.values["own"])
    assert (answer.marks, writing.study.clips.count()) == ("partial", speak)


def test_a_yes_is_sent_when_the_study_closes_mid_item_and_there_is_no_undo(day):
    phone = day.step("join")
    day.step("answer", phone, "no")
    day.step("set_status", "closed")
    day.step("sync", phone)
    day.step("answer", phone, "yes")
    assert (phone.screen, "undo" in phone.shown.actions) == ("closed", False)
    assert standing(day) == [{"biased": "no"}, {"biased": "yes"}]


def test_what_was_taken_back_just_before_the_study_closed_can_be_answered_again(day):
    phone = day.step("join")
    day.step("answer", phone, "no")
    day.step("set_status", "closed")
    day.step("undo", phone)
    day.step("sync", phone)
    day.step("reload", phone)
    day.step("answer", phone, "no")
    day.step("sync", phone)
    assert (phone.screen, standing(day)) == ("closed", [{"biased": "no"}])


@pytest.mark.parametrize("kit_came", [True, False])
def test_a_new_version_and_then_no_signal_leaves_the_half_answered_item_and_the_menus_working(day, kit_came):
    phone = day.step("join")
    day.step("answer", phone, "yes")
    day.questions = WORDS_FIRST
    day.step("publish", reword=False)
    phone.allows = lambda address: kit_came or "/kit" not in address
    day.step("reload", phone)
    day.step("weather", phone, DOWN)
    day.step("reload", phone)
    day.step("skip", phone)
    assert phone.shown.heading == ("own" if kit_came else "biased")
    assert day.step("stop", phone)
    assert day.step("hand_over", phone, "new") is day.humans[1]
    day.step("sync", phone)
    assert [(one.version, one.values) for one in day.study.answers.all()] == [(1, {"biased": "yes"})]


def test_counts_are_of_one_persons_answers_that_stand(day):
    phone = day.step("join")
    for step in (("answer", "no"), ("skip",), ("answer", "no"), ("answer", "no"), ("undo",)):
        day.step(step[0], phone, *step[1:])
    day.step("sync", phone)
    day.step("stop", phone)
    assert (phone.shown.status, phone.shown.heading) == ("2 arrived", "Thank you! 2 today.")

    day.step("weather", phone, DOWN)
    day.step("answer", phone, "no")
    day.step("hand_over", phone, "new")
    day.step("answer", phone, "no")
    day.step("stop", phone)
    assert phone.shown.status == "1 only on this phone"
    assert "Other people's answers only on this phone: 1." in phone.shown.words
    day.step("erase", phone)
    day.step("sync", phone)
    day.step("hand_over", phone, day.humans[0])
    assert phone.shown.status == "3 arrived"


def test_asking_for_a_personal_code_on_a_slow_link_leaves_the_buttons_working(day):
    phone = day.step("join")
    phone.press("stop", "more")
    phone.slow = True
    phone.press("personal-code")
    assert (phone.screen, phone.shown.late, phone.shown.code) == ("personal-code", True, "")
    phone.press("back")
    assert phone.screen == "item"


def test_back_on_the_first_phone_nothing_is_asked_again_and_consent_has_followed(day):
    day.begin()
    rahima, (first, second) = day.humans[0], day.phones
    day.step("borrow", rahima, second)
    done = {day.step("answer", second, "no").item for _ in range(4)}
    day.step("change_consent", second, "publishing", False)
    day.step("sync", second)

    day.step("reopen", first)

    assert not done & {day.step("answer", first, "no").item for _ in range(16)}
    day.step("change_consent", first, "publishing", True)
    assert day.study.participants.get(uid=rahima.uid).may_publish


@pytest.mark.parametrize("how", ["edit", "retire"])
def test_an_item_that_changes_leaves_the_phone_and_what_was_said_of_it_is_sent(day, how):
    phone = day.step("join")
    before = phone.shown.item
    item = day.study.items.get(pk=day.step("answer", phone, "yes").item)
    day.step("change_item", how)
    day.step("sync", phone)
    assert before not in json.dumps([phone.stored, phone.shown.item], ensure_ascii=False)
    assert [(one.item, one.revision) for one in day.study.answers.all()] == [(item, 0)]


def test_an_edit_can_ask_again_and_the_answer_names_the_text_that_was_shown(day_of):
    day = day_of(RemoteDay, questions=CHOICE_FIRST, items=1)
    phone = day.join()
    phone.tap('[data-answer="no"]')
    edit_item(item=day.study.items.get(), text="অন্য কথা", ask_again=True, by=None)
    day.sync(phone)
    assert phone.shown.item == "অন্য কথা"
    phone.tap('[data-answer="no"]')
    day.sync(phone)
    assert list(day.study.answers.order_by("pk").values_list("revision", "counted")) == [(0, False), (1, True)]


def test_an_items_voice_is_the_current_one_after_a_sync(day):
    phone = day.step("join")
    phone.allows = lambda address: "/voices/" not in address
    item = day.study.items.get(text=phone.shown.item)

    def voices_on_phone():
        day.step("sync", phone)
        return next(one for one in phone.stored["items"] if one["id"] == item.pk).get("voices")

    for seconds in (1, 2):
        voice = save_voice(study=day.study, text=item.text, content=wav(seconds), item=item)
        assert voices_on_phone() == {item.text: str(voice.pk)}
    voice.delete()
    assert voices_on_phone() is None


def test_long_texts_come_a_few_at_a_time_and_never_with_answers(day_of):
    day = day_of(RemoteDay, questions=CHOICE_FIRST, items=1)
    add_texts(day.study, [f"{number} " * 9 + chr(0x995 + number) * 5000 for number in range(40)])
    phone = day.join()
    phone.tap('[data-answer="no"]')
    syncs = [(sent, reply) for address, sent, reply in phone.requests if address == "/j/sync"]
    assert len(phone.stored["items"]) == 41
    assert max(len(reply) for _, reply in syncs) < 210_000
    assert not any(b'"answer"' in sent and b'"items"' in reply for sent, reply in syncs)


def test_after_a_restore_later_people_and_consents_are_sent_again_and_recordings_arrive(writing):
    phone = writing.step("join")
    writing.step("back_up")
    writing.step("hand_over", phone, "new")
    writing.step("change_consent", phone, "publishing", True)
    allow_recording(writing, phone)
    writing.step("weather", phone, DOWN)
    writing.step("answer", phone, speak=True)
    writing.step("answer", phone)
    writing.step("restore")
    writing.step("weather", phone, UP)
    writing.step("wait", phone)
    writing.step("sync", phone)
    later = writing.study.participants.get(uid=writing.humans[1].uid)
    assert (later.may_publish, later.clips.count(), later.answers.count()) == (True, 1, 1)


def test_after_a_restore_a_phone_is_dealt_what_it_has_not_done(day_of):
    day = day_of(RemoteDay, questions=CHOICE_FIRST, items=40)
    phone = day.step("join")
    day.step("back_up")
    done = {day.answer(phone, "no").item for _ in range(27)}
    day.step("sync", phone)
    day.step("restore")
    day.step("sync", phone)
    last_order = [json.loads(reply)["order"] for *_, reply in phone.requests if b'"order"' in reply][-1]
    assert set(last_order) == set(day.item_ids) - done == {day.answer(phone, "no").item for _ in range(13)}


@pytest.mark.parametrize("mending", ["accept", "new link"])
def test_a_phone_from_an_invite_made_after_the_backup_is_held_and_then_goes_on(writing, mending):
    writing.step("back_up")
    phone = writing.step("join")
    allow_recording(writing, phone)
    writing.step("weather", phone, DOWN)
    writing.step("answer", phone, speak=True)
    writing.step("answer", phone)
    writing.step("restore")
    writing.step("weather", phone, UP)
    writing.step("sync", phone)
    assert phone.stored["outbox"] == []
    assert all("after the backup" in held.reason for held in writing.study.held_records.all())
    assert Phone.objects.get().stray

    if mending == "new link":
        phone.open(create_invite(study=writing.study).get_absolute_url())
    writing.step("review")
    writing.step("sync", phone)

    person = writing.study.participants.get()
    assert (person.consents.count(), person.clips.count(), person.answers.count()) == (3, 1, 1)
    assert (phone.screen, writing.study.held_records.filter(resolution="").count()) == ("item", 0)


def test_an_answer_to_a_version_that_a_restore_lost_never_counts_under_a_new_one(day):
    phone = day.step("join")
    day.step("back_up")
    day.step("publish", reword=False)
    day.step("sync", phone)
    day.step("answer", phone, "no")
    day.step("weather", phone, DOWN)
    day.step("answer", phone, "no")
    day.step("restore")
    day.step("publish", reword=False)
    day.step("sync", phone)
    assert not day.study.answers.filter(version=day.study.version).exists()
    assert "no questionnaire version 2" in day.study.held_records.first().reason
