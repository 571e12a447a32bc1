"""What the screens remember and say: language, ways back, text boxes, and why something failed."""

import pytest
from playwright.sync_api import expect

from annotation.answering.invites import create_invite, personal_invite
from tests.support.browser import PHONE
from tests.support.facilitator import Facilitator
from tests.support.phones import HttpPhone, ask, join, on_screen, ready_for_offline, synced, until

NEEDS_SIGNAL, NO_SIGNAL = "নেট লাগবে", "নেট নেই"


@pytest.fixture
def hands(screen):
    return Facilitator(screen)


def test_the_language_outlives_a_reload_a_turn_and_a_move_to_another_phone(
    study, network, link, items, screen, hands, new_page
):
    screen.goto(link)
    on_screen(screen, "welcome")
    hands.tap("[data-language=en]")
    screen.reload()
    expect(screen.locator("[data-action=continue]")).to_have_text("Start")
    hands.press("continue", "continue", "continue", "stop", "more")
    hands.tap("[data-language=ar]")
    hands.press("turn")
    screen.reload()
    expect(screen.locator("[data-action=continue]")).to_have_text("أول مرة لي")
    synced(screen)
    other = new_page(**PHONE)
    other.goto(network.url + personal_invite(participant=study.participants.get()).get_absolute_url())
    expect(other.locator("[data-action=stop]")).to_have_text("توقف", timeout=30_000)


def test_a_closed_study_says_so_before_anyone_is_asked_to_agree(study, link, items, screen, hands, new_page):
    join(screen, link)
    hands.press("turn", "continue")
    on_screen(screen, "welcome")
    hands.press("back")
    on_screen(screen, "who")

    study.status = "closed"
    study.save()
    synced(screen)
    hands.press("continue")
    on_screen(screen, "closed")
    hands.press("back")
    on_screen(screen, "who")
    other = new_page(**PHONE)
    other.goto(link)
    on_screen(other, "closed")
    assert other.locator("[data-action=continue]").count() == 0


def test_undo_gives_each_text_box_its_own_words_back(study, link, items, screen, hands):
    ask(study, {"type": "text"}, {"name": "mended", "type": "correct"}, {"name": "why", "type": "text"})
    join(screen, link)
    box = screen.locator("textarea")

    def write(text):
        box.fill(text)
        hands.press("done")

    write("এক")
    write("দুই")
    box.fill("আধা লেখা")
    until(screen, "currentPerson().draft.typed")
    for text in ("দুই", "এক"):
        hands.press("undo")
        expect(box).to_have_value(text)
    hands.press("done", "done")
    write("তিন")
    expect(box).to_have_value("")
    hands.press("undo")
    for text in ("এক", "দুই", "তিন"):
        expect(box).to_have_value(text)
        hands.press("done")
    synced(screen)
    assert study.answers.get(current=True).values == {"q": "এক", "mended": "দুই", "why": "তিন"}


def test_a_code_that_was_used_up_meanwhile_is_not_blamed_on_the_signal(study, network, items, screen, hands):
    invite = create_invite(study=study, limit=1)
    screen.goto(network.url + invite.get_absolute_url())
    on_screen(screen, "welcome")
    quicker = HttpPhone(invite.code)
    quicker.enrol()
    quicker.sync()
    hands.press("continue", "continue")
    until(screen, "!running")
    if hands.screen == "consent-publish":
        hands.press("continue")
    for _ in range(2):
        on_screen(screen, "link_closed")
        expect(screen.locator("body")).not_to_contain_text(NO_SIGNAL, use_inner_text=True)
        screen.reload()


def test_only_a_lost_signal_is_called_one(network, link, items, screen, hands):
    join(screen, link)
    ready_for_offline(screen)
    network.fault = lambda passage: (500, {}, b"")
    hands.press("stop", "more", "personal-code")
    expect(screen.locator("h1")).to_contain_text("আমাদের দিক থেকে সাড়া নেই")
    expect(screen.locator("#status")).not_to_contain_text(NO_SIGNAL)
    network.cut()
    hands.press("back", "stop", "more", "personal-code")
    expect(screen.locator("h1")).to_contain_text(NEEDS_SIGNAL)
    screen.evaluate("() => attempt(() => undefined.property)")
    expect(screen.locator("#notice")).to_contain_text("আমাদের একটা ভুল হয়েছে")
