"""Answering, in a real browser."""

import pytest
from playwright.sync_api import expect

from annotation.answering.invites import revoke_invite
from annotation.answering.page import preview_response
from annotation.models.items import Item
from annotation.models.studies import Status
from annotation.records.withdrawal import withdraw
from tests.support.browser import PHONE
from tests.support.fixtures import SENTENCES, add_texts
from tests.support.phones import (
    answer,
    ask,
    item_text,
    join,
    on_screen,
    press,
    ready_for_offline,
    redesign,
    stored,
    synced,
    tap,
    through_the_door,
    until,
)


def standing(study):
    return [(one.status, one.values) for one in study.answers.filter(current=True).order_by("seq")]


def test_no_moves_on_yes_asks_more_and_nothing_is_consented_to_by_moving_on(study, link, items, screen):
    join(screen, link)
    assert screen.get_attribute("html", "lang") == "bn"
    first = item_text(screen)
    answer(screen, "no", "yes", "abuse", "hijra", "unsure", "poverty", "caste")
    press(screen, "done")
    press(screen, "skip")
    press(screen, "unclear")
    press(screen, "still-unclear")
    # With no nudge from the test: it syncs by itself.
    expect(screen.locator("#status")).to_have_text("২টি পৌঁছেছে", timeout=60_000)
    assert standing(study) == [
        ("answered", {"biased": "no"}),
        (
            "answered",
            {"biased": "yes", "kind": "abuse", "against": "hijra", "said_here": "unsure", "also": ["caste", "poverty"]},
        ),
        ("skipped", {}),
        ("unclear", {}),
    ]
    assert study.answers.earliest("seq").item.text == first
    person = study.participants.get()
    assert (person.takes_part, person.may_publish, person.may_record) == (True, False, False)


def test_declining_leaves_no_trace(study, link, screen):
    screen.goto(link)
    press(screen, "continue")
    press(screen, "decline")
    on_screen(screen, "declined")
    assert (stored(screen, "outbox"), study.phones.count()) == ([], 0)


@pytest.mark.parametrize("gap", [0, 390])
def test_a_double_tap_answers_one_item(study, link, items, screen, gap):
    join(screen, link)
    screen.wait_for_timeout(450)
    # Both taps are made at their own times and delivered later, as on a phone that is struggling to keep up.
    screen.evaluate(
        """async (gap) => {
            const first = new MouseEvent("click");
            while (performance.now() < first.timeStamp + gap);
            const second = new MouseEvent("click");
            window.apart = second.timeStamp - first.timeStamp;
            document.querySelector("[data-answer=no]").dispatchEvent(first);
            while (gap && busy) await new Promise((resolve) => setTimeout(resolve, 5));
            if (apart < 400) document.querySelector("[data-answer=no]").dispatchEvent(second);
        }""",
        gap,
    )
    until(screen, "!busy")
    synced(screen)
    assert study.answers.count() == 1


def test_undo_goes_back_a_question_or_takes_back_an_answer_that_has_arrived(study, link, items, screen):
    join(screen, link)
    first = item_text(screen)
    answer(screen, "no")
    synced(screen)
    press(screen, "undo")
    synced(screen)
    assert (item_text(screen), standing(study)) == (first, [])
    answer(screen, "yes", "abuse", "men")
    press(screen, "undo")
    answer(screen, "women", "yes")
    press(screen, "done")
    synced(screen)
    given = {"biased": "yes", "kind": "abuse", "against": "women", "said_here": "yes", "also": []}
    assert standing(study) == [("answered", given)]
    assert study.items.get(text=first).people == 1


def test_a_yes_is_not_lost_by_a_reload_or_a_stop_among_the_follow_ups(study, link, items, screen):
    join(screen, link)
    answer(screen, "yes")
    screen.reload()
    answer(screen, "abuse")
    press(screen, "stop")
    synced(screen)
    assert standing(study) == [("answered", {"biased": "yes", "kind": "abuse"})]


def test_one_person_answers_and_the_next_uploads(study, network, link, items, screen):
    join(screen, link)
    ready_for_offline(screen)
    network.cut()
    answer(screen, "no")
    press(screen, "turn")
    for name in ("who", "welcome", "consent"):
        on_screen(screen, name)
        press(screen, "continue")
    press(screen, "allow")
    expect(screen.locator("[data-action=undo]")).to_be_disabled()
    answer(screen, "unsure")
    network.mend()
    synced(screen)
    given = [(one.first, one.participant.may_publish) for one in study.answers.order_by("seq")]
    assert given == [("no", False), ("unsure", True)]

    press(screen, "turn")
    tap(screen, "[data-person='1']")
    expect(screen.locator("[data-action=undo]")).to_be_disabled()
    assert item_text(screen) != study.answers.earliest("seq").item.text


def test_a_personal_code_typed_in_bengali_resumes_on_another_phone(study, network, link, items, screen, new_page):
    join(screen, link)
    answer(screen, "no")
    for action in ("stop", "more", "personal-code"):
        press(screen, action)
    other = new_page(**PHONE)
    other.goto(f"{network.url}/j")
    other.fill("#code", screen.text_content("[data-code]"))
    other.press("#code", "Enter")
    on_screen(other, "item")
    answer(other, "unsure")
    synced(other)
    assert len({answer.item_id for answer in study.participants.get().answers.all()}) == 2
    for action in ("stop", "more", "withdraw"):
        press(other, action)
    expect(other.locator("[data-action=erase]")).to_have_count(0)

    # Someone else takes a turn there, and keeps it through a reload, until the code is typed again.
    press(other, "turn")
    through_the_door(other)
    other.reload()
    expect(other.locator("#turn .badge")).to_have_text("২")
    other.goto(f"{network.url}/j")
    other.fill("#code", screen.text_content("[data-code]"))
    other.press("#code", "Enter")
    expect(other.locator("#turn .badge")).to_have_text("১")


def test_withdrawing_with_no_signal_erases_the_phone_now_and_the_server_later(study, network, link, items, screen):
    join(screen, link)
    answer(screen, "no")
    synced(screen)
    ready_for_offline(screen)
    network.cut()
    answer(screen, "unsure")
    for action in ("stop", "more", "withdraw", "erase"):
        press(screen, action)
    expect(screen.locator("h1")).to_contain_text("নেট পেলে")
    assert [record["kind"] for record in stored(screen, "outbox")] == ["withdrawal"]
    network.mend()
    screen.reload()
    on_screen(screen, "welcome")
    until(screen, "!state.unsent")
    assert study.participants.get().withdrawn_at
    assert not study.answers.exists()


def test_someone_withdrawn_at_the_desk_is_forgotten_by_the_phone(study, link, items, screen):
    join(screen, link)
    ready_for_offline(screen)
    withdraw(participant=study.participants.get(), by=None)
    synced(screen)
    on_screen(screen, "welcome")


def test_words_are_tapped_by_code_point_and_markup_stays_text(study, link, screen):
    ask(study, {"type": "spans"}, {"name": "fixed", "type": "correct"}, {"name": "own", "type": "text"})
    text = "😡 নারী, র‍্যাব এল <img src=x>"
    add_texts(study, [text])
    join(screen, link)
    assert item_text(screen) == text
    for word in ("এল", "নারী", "র‍্যাব"):
        tap(screen, f".word:text-is('{word}')")
    press(screen, "done")
    expect(screen.locator("textarea")).to_have_value(text)
    screen.fill("textarea", "নারী এল")
    press(screen, "done")
    press(screen, "done")
    expect(screen.locator("#notice")).not_to_be_empty()
    screen.fill("textarea", "আমার কথা")
    until(screen, "currentPerson().draft.typed")
    screen.reload()
    press(screen, "done")
    synced(screen)
    spans = [{"start": 2, "end": 6, "text": "নারী"}, {"start": 8, "end": 17, "text": "র‍্যাব এল"}]
    assert standing(study) == [("answered", {"q": spans, "fixed": "নারী এল", "own": "আমার কথা"})]


def test_the_item_after_a_long_one_starts_at_its_top(study, link, screen):
    add_texts(study, [f"{number} " + "লম্বা একটি কথা। " * 60 for number in range(2)])
    join(screen, link)
    first = item_text(screen)
    screen.locator(".body").evaluate("(body) => body.scrollTop = body.scrollHeight")
    expect(screen.locator(".body.more")).to_have_count(0)
    tap(screen, "[data-answer=no]")
    expect(screen.locator("[data-item]")).not_to_have_text(first)
    expect(screen.locator(".body.more")).to_have_count(1)
    assert screen.locator(".body").evaluate("(body) => body.scrollTop") == 0


def test_best_worst_and_a_choice_between_two(study, link, screen):
    ask(study, {"type": "best_worst"}, {"name": "two", "type": "pair"})
    add_texts(study, ["four"], context="She came.", shown={"texts": SENTENCES[:4], "source": "She sang."})
    join(screen, link)
    expect(screen.locator(".aside b + span")).to_have_text(["She came.", "She sang."])
    answer(screen, "1", "1", "2", "0", "1")
    synced(screen)
    assert standing(study) == [("answered", {"q": {"best": 2, "worst": 0}, "two": 1})]


def test_a_study_rewords_a_phrase_caps_the_day_and_closes(study, link, items, screen):
    redesign(study, phrases={"skip": {"bn": "থাউক"}})
    study.daily_cap = 1
    study.save()
    join(screen, link)
    expect(screen.locator("[data-action=skip]")).to_have_text("থাউক")
    answer(screen, "no")
    on_screen(screen, "enough_today")
    study.status = Status.CLOSED
    study.save()
    synced(screen)
    on_screen(screen, "closed")


def test_the_language_is_chosen_at_the_door_and_kept(study, link, items, screen):
    screen.goto(link)
    tap(screen, "[data-language=ar]")
    for _ in range(3):
        press(screen, "continue")
    answer(screen, "no")
    synced(screen)
    screen.reload()
    expect(screen.locator("#status")).to_have_text("وصل ١")
    assert (screen.get_attribute("html", "dir"), study.participants.get().language) == ("rtl", "ar")


def test_new_questions_wait_for_the_next_item_and_new_terms_are_asked_again(study, link, items, screen):
    join(screen, link)
    ready_for_offline(screen)
    ask(study, {"type": "text"})
    redesign(study, consent={"take_part": {"bn": "নতুন শর্ত"}})
    synced(screen)
    until(screen, "newestKit.version === 3")
    answer(screen, "yes", "abuse", "men", "no")
    press(screen, "done")
    expect(screen.locator("h1")).to_have_text("নতুন শর্ত")
    press(screen, "continue")
    screen.fill("textarea", "লিখলাম")
    press(screen, "done")
    synced(screen)
    assert study.answers.get(version=3).values == {"q": "লিখলাম"}
    assert study.answers.get(version=1).values["against"] == "men"


def test_a_link_revoked_at_the_door_says_so(invite, link, items, screen):
    redesign(invite.study, consent={"take_part": {"bn": "রাজি?"}})
    screen.goto(link)
    press(screen, "continue")
    revoke_invite(invite=invite)
    press(screen, "continue")
    on_screen(screen, "link_closed")


def test_a_closed_study_asks_no_newcomer_for_consent(study, link, items, screen):
    study.status = Status.CLOSED
    study.save()
    screen.goto(link)
    on_screen(screen, "closed")


def test_a_preview_runs_the_real_client_and_stores_and_sends_nothing(rf, study, network, screen):
    response = preview_response(rf.get("/"), study, study.design, [Item(text=text) for text in SENTENCES[:2]])
    network.fault = lambda passage: (200, dict(response.headers), response.content)
    join(screen, network.url + "/preview")
    answer(screen, "no")
    assert item_text(screen) == SENTENCES[1]
    answer(screen, "unsure")
    on_screen(screen, "finished")
    assert [passage.path for passage in network.passages] == ["/preview"]
    assert screen.evaluate("indexedDB.databases()") == []
