"""The client in Chromium 73, one release older than the oldest promised, and in Firefox."""

import time

import pytest

from tests.support.field import plan, upload
from tests.support.fixtures import SENTENCES, add_texts
from tests.support.other_browsers import Chromium73, Firefox
from tests.support.phones import ask

pytestmark = pytest.mark.slow
FLAG = "🇧🇩"


@pytest.fixture
def browser(request):
    with request.param() as started:
        yield started


def record(browser, screen):
    browser.press(screen, "record")
    browser.find(".live")
    time.sleep(3)
    browser.press(screen, "record")
    browser.find("[data-action=play]")


@pytest.mark.parametrize(
    ("browser", "agent"),
    [(Chromium73, "Chrome/73."), (Firefox, "Firefox/")],
    indirect=["browser"],
    ids=["73", "firefox"],
)
def test_it_opens_answers_and_records_with_no_signal_and_all_arrives(study, network, link, browser, agent):
    options = [{"value": number, "label": {"en": "Wholeheartedly"}} for number in range(12)]
    types = ("multi", "spans", "text", "correct", "best_worst")
    later = [{"name": name, "type": name, "options": options[:2] if name == "multi" else []} for name in types]
    ask(study, {"type": "scale", "options": options}, *later)
    add_texts(study, [f"{FLAG} {SENTENCES[0]}"], shown={"texts": SENTENCES[:4]})
    browser.open(f"{link}?lang=en")
    assert agent in browser.evaluate("navigator.userAgent")
    for screen in ("welcome", "consent", "consent-publish"):
        browser.press(screen, "continue")
    browser.find("[data-screen=item].listed.crowded")
    for _ in range(30):
        browser.tap("#status")
        browser.find("[data-screen=status]")
        ready = "opens and works with no signal" in browser.evaluate("document.body.innerText")
        browser.press("status", "back")
        if ready:
            break

    network.cut()
    browser.open(link)
    browser.tap("[data-answer='11']")
    browser.tap("[data-answer='1'][aria-pressed]")
    browser.press("item", "done")
    browser.tap(".word")
    browser.press("item", "done")
    browser.press("item", "record")
    browser.press("consent-record", "allow")
    record(browser, "item")
    browser.press("item", "done")
    browser.until("!document.querySelector('[data-action=record]')")
    browser.write("textarea", "ঠিক করা")
    browser.press("item", "done")
    browser.tap(".text[data-answer='2']")
    browser.tap(".text[data-answer='0']")
    browser.sees("1 only on this phone")
    assert not study.answers.exists()

    network.mend()
    browser.open(link)
    browser.sees("1 arrived")
    browser.until("!document.querySelector('#status.waiting')")
    assert study.answers.get(current=True).values == {
        "q": "11",
        "multi": ["1"],
        "spans": [{"start": 0, "end": 2, "text": FLAG}],
        "text": {"clip": study.clips.get().uid, "text": ""},
        "correct": "ঠিক করা",
        "best_worst": {"best": 2, "worst": 0},
    }


@pytest.mark.parametrize("browser", [Chromium73], indirect=True, ids=["73"])
def test_a_facilitator_gets_ready_works_with_no_signal_and_saves_a_bundle(study, network, browser):
    add_texts(study, SENTENCES)
    session = plan(study, people=2, phone_count=1, items_each=2, overlap=2, shared_count=1)
    link = f"{network.url}/j/field/{session.address}/"
    browser.open(f"{link}#{session.ticket}")
    for name in ("pin", "again"):
        browser.write(f"[name={name}]", "2580")
    browser.press("choose-pin", "keep-pin")
    browser.find("[data-screen=ready]")
    assert browser.evaluate("Array.from(document.querySelectorAll('.failed'), (line) => line.dataset.check)") == []

    network.cut()
    browser.open(link)
    browser.press("circle", "facilitator")
    browser.write("[name=pin]", "2580")
    for step in ("pin unlock", "run people", "people enrol", "enrol adult-voice"):
        browser.press(*step.split())
    for consent in ("take_part", "record", "publish"):
        browser.press(f"field-consent-{consent}", "allow")
    record(browser, "voice-consent")
    for step in ("voice-consent done", "background done", "people save", "save save-bundle"):
        browser.press(*step.split())
    saved = browser.home / "saved"
    for _ in range(300):
        if saved.exists():
            break
        time.sleep(0.1)
    upload(study, saved.read_bytes())
    assert study.participants.get().consents.get().clip == study.clips.get().uid
