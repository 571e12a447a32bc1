"""Every screen at 320 px: accessible, and no wider than the phone. UTHAN_SCREENSHOTS names a folder to save them in."""

import os
from pathlib import Path

import pytest

from annotation.answering.invites import create_invite
from annotation.studies.creating import create_study
from tests.support.axe import axe_violations
from tests.support.browser import PHONE
from tests.support.fixtures import SENTENCES, add_texts
from tests.support.phones import answer, ask, join, on_screen, press, synced, tap, until

LANGUAGES = ["bn", pytest.param("ar", marks=pytest.mark.slow)]
_OVERFLOW = """() => [...document.querySelectorAll("html, .body, button")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.className || node.tagName)"""


def inspect(page, name, fits=True):
    page.wait_for_timeout(450)
    if folder := os.environ.get("UTHAN_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{page.get_attribute('html', 'lang')}-{name}.png", full_page=True)
    assert axe_violations(page) == [], name
    assert page.evaluate(_OVERFLOW) == [], name
    if fits:
        assert page.locator(".body").evaluate("(body) => body.scrollHeight - body.clientHeight") <= 1, f"{name} scrolls"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_way_through_a_study(live_server, screen, language):
    study = create_study(slug="village", template="bias-check", title="উঠান বৈঠক")
    study.warn_offensive = True
    study.save()
    add_texts(study, SENTENCES[:2])
    screen.goto(f"{live_server.url}{create_invite(study=study).get_absolute_url()}?lang={language}")
    assert screen.get_attribute("html", "dir") == ("rtl" if language == "ar" else "ltr")

    def visit(name, label=""):
        on_screen(screen, name)
        inspect(screen, name + label)

    for name, label in [("welcome", ""), ("consent", ""), ("consent-publish", ""), *(("story", n) for n in "1234")]:
        visit(name, label)
        press(screen, "continue")
    for number in "1234":
        visit("practice", number)
        answer(screen, "yes")
        visit("explanation", number)
        press(screen, "continue")
    until(screen, "kit.tag")
    for label, value in [("-biased", "yes"), ("-kind", "abuse"), ("-against", "women"), ("-said-here", "yes")]:
        visit("item", label)
        answer(screen, value)
    answer(screen, "place")
    visit("item", "-also")
    press(screen, "done")
    press(screen, "unclear")
    visit("help")
    press(screen, "still-unclear")
    visit("finished")
    tap(screen, "#status")
    visit("status")
    press(screen, "back")
    press(screen, "stop")
    visit("stop")
    press(screen, "more")
    visit("more")
    press(screen, "personal-code")
    visit("personal-code")
    press(screen, "turn")
    visit("who")
    tap(screen, "[data-person]")
    for action in ("stop", "more", "withdraw"):
        press(screen, action)
    visit("withdraw")
    press(screen, "erase")
    synced(screen)
    visit("withdrawn")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_type_of_question(live_server, screen, study, invite, language):
    steps = [("একদম না", "أبدًا"), ("অল্প", "قليلًا"), ("মাঝারি", "وسط"), ("বেশি", "كثيرًا"), ("খুব বেশি", "جدًا")]
    scale = [{"value": number, "label": {"bn": bn, "ar": ar}} for number, (bn, ar) in enumerate(steps)]
    types = ["spans", "text", "correct", "best_worst"]
    ask(study, {"type": "scale", "options": scale}, *({"name": name, "type": name} for name in types))
    shown = {"source": "The doctor finished her round.", "source_lang": "en", "texts": SENTENCES[:4]}
    add_texts(study, ["ডাক্তার তাঁর রাউন্ড শেষ করলেন।"], shown=shown)
    join(screen, f"{live_server.url}{invite.get_absolute_url()}?lang={language}")

    inspect(screen, "type-scale")
    answer(screen, "3")
    tap(screen, ".word")
    inspect(screen, "type-spans")
    press(screen, "done")
    inspect(screen, "type-text")
    press(screen, "record")
    inspect(screen, "consent-record")
    press(screen, "allow")
    press(screen, "record")
    inspect(screen, "type-text-recording")
    screen.wait_for_timeout(4000)
    press(screen, "record")
    screen.locator("[data-action=play]").wait_for()
    inspect(screen, "type-text-recorded")
    press(screen, "done")
    inspect(screen, "type-correct")
    press(screen, "done")
    answer(screen, "2")
    inspect(screen, "type-best-worst", fits=False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_without_a_script(live_server, new_page, link, items, language):
    page = new_page(**PHONE)
    page.goto(f"{live_server.url}/j/123?lang={language}")
    inspect(page, "plain-code", fits=False)
    page.goto(f"{link}/plain?lang={language}")
    for name, selector in [
        ("consent", "[data-action=continue]"),
        ("choice", "[data-answer=yes]"),
        ("kind", "[data-answer=abuse]"),
        ("against", "[data-answer=men]"),
        ("said-here", "[data-answer=no]"),
        ("multi", "[data-action=stop]"),
        ("stop", "[value=leave]"),
        ("message", "[value=erase]"),
    ]:
        inspect(page, f"plain-{name}", fits=False)
        with page.expect_navigation():
            page.click(selector)
