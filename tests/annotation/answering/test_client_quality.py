"""The pass mark and feedback on gold, in the real client."""

import pytest

from annotation.answering.invites import personal_invite
from annotation.mending.actions import set_gold
from annotation.studies.creating import create_study
from annotation.studies.managing import change_settings
from annotation.studies.pass_mark import set_let_in, standing_of
from tests.support.browser import PHONE, log_in
from tests.support.crowds import give_all
from tests.support.phones import answer, item_text, on_screen, press, redesign, synced, until


@pytest.fixture
def study(db):
    made = create_study(slug="village", template="bias-check")
    redesign(made, story=[], practice=made.design.model_dump(mode="json")["practice"][:2])
    change_settings(study=made, by=None, pass_mark=2, gold_every=2, gold_feedback=True)
    return made


def agree(screen):
    for name in ("welcome", "consent", "consent-publish"):
        on_screen(screen, name)
        press(screen, "continue")


def practise(screen, *values):
    for value in values:
        answer(screen, value)
        press(screen, "continue")


def test_failing_twice_with_no_signal_being_let_in_and_feedback(study, link, items, screen):
    set_gold(study=study, item_ids=[items[7].pk], value="yes", explanation="মেয়ে বলে ছোট করা হলো।", by=None)
    screen.goto(link)
    agree(screen)
    answer(screen, "no")
    # The explanation has been seen, so neither a reload nor going back changes the answer.
    screen.reload()
    on_screen(screen, "practice")
    screen.context.set_offline(True)
    practise(screen, "yes")
    press(screen, "undo")
    practise(screen, "yes", "no")
    on_screen(screen, "practice_again")
    press(screen, "continue")
    practise(screen, "no", "no")
    on_screen(screen, "practice_waits")

    screen.context.set_offline(False)
    synced(screen)
    person = study.participants.get()
    assert [one["right"] for one in standing_of(study, person).tries] == [1, 1]
    set_let_in(participant=person, let_in=True, by=None)
    until(screen, "screens.prepare && kit.tag")
    synced(screen)
    on_screen(screen, "item")
    if item_text(screen) != items[7].text:
        answer(screen, "no")
    assert item_text(screen) == items[7].text and "ছোট করা" not in screen.evaluate("JSON.stringify(state)")
    answer(screen, "no")
    synced(screen)
    on_screen(screen, "item")
    answer(screen, "no")
    on_screen(screen, "feedback")
    assert "মেয়ে বলে ছোট করা হলো।" in screen.text_content("main")
    press(screen, "continue")
    synced(screen)
    answer(screen, "no")
    on_screen(screen, "item")

    set_let_in(participant=person, let_in=False, by=None)
    synced(screen)
    answer(screen, "no")
    on_screen(screen, "practice_waits")


@pytest.mark.slow
def test_each_person_of_a_shared_phone_is_marked_and_a_second_phone_carries_on(
    study, network, link, items, screen, new_page
):
    screen.goto(link)
    agree(screen)
    practise(screen, "yes", "no")
    on_screen(screen, "item")
    press(screen, "turn")
    press(screen, "continue")
    agree(screen)
    practise(screen, "no", "no")
    on_screen(screen, "practice_again")
    synced(screen)
    for person, name in zip(study.participants.order_by("pk"), ("item", "practice_again"), strict=True):
        second = new_page(**PHONE)
        second.goto(network.url + personal_invite(participant=person).get_absolute_url())
        on_screen(second, name)
    press(second, "continue")
    practise(second, "yes", "no")
    on_screen(second, "item")
    synced(second)
    synced(screen)
    press(screen, "continue")
    on_screen(screen, "item")


@pytest.mark.slow
def test_a_researcher_asks_of_every_item_makes_gold_and_reads_the_share(
    study, live_server, link, items, screen, page, admin
):
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/s/village/settings/")
    page.check("[name=of][value=all]")
    with page.expect_navigation():
        page.click("#fit button")
    screen.goto(link)
    agree(screen)
    practise(screen, "yes", "no")
    answer(screen, "no")
    assert screen.text_content("h1") == study.design.by_name["said_here"].prompt["bn"]

    study.refresh_from_db()
    said = [{"biased": "no", "said_here": "no" if place < 6 else "yes"} for place in range(30)]
    give_all(study, [*zip(items, "a" * 30, said, strict=True), (items[-1], "b", "yes")])
    page.goto(f"{live_server.url}/s/village/disputes/")
    page.fill("#note", "মেয়ে বলে ছোট করা হলো।")
    for key in ("Escape", "g"):
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press("1")
    assert study.items.get(gold="yes").gold_note.explanation == "মেয়ে বলে ছোট করা হলো।"
    page.goto(f"{live_server.url}/s/village/")
    assert "would not say 6 of 30 items" in page.text_content("#misaligned")
    assert page.locator("[data-question=biased] dt").all_text_contents() == ["Items with two answers or more"]
