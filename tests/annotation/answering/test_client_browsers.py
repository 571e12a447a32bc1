"""Inside a chat app, and on an iPhone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.annotation.answering.test_screens import inspect
from tests.support.agents import IPHONE, IPHONE_WEB_VIEW, MESSENGER
from tests.support.browser import PHONE
from tests.support.facilitator import Facilitator
from tests.support.phones import ask, join, on_screen, stored, synced, wav

RECORDINGS = Path(__file__).parent / "recordings"


@pytest.mark.parametrize(
    ("agent", "offer"),
    [
        (MESSENGER, "intent:{}?lang=bn#Intent;scheme=http;package=com.android.chrome;end"),
        (IPHONE_WEB_VIEW, "x-safari-http:{}?lang=bn"),
    ],
    ids=["android", "iphone"],
)
def test_an_app_offers_the_real_browser_before_consent(study, link, new_page, agent, offer):
    hands = Facilitator(new_page(**PHONE, user_agent=agent))
    hands.page.goto(link)
    on_screen(hands.page, "welcome")
    hands.press("continue")
    assert hands.page.get_attribute("[data-action=open-browser]", "href") == offer.format(link.removeprefix("http:"))
    assert not study.participants.exists()
    inspect(hands.page, "in-app")


def test_whoever_stays_in_an_app_that_ignores_the_microphone_can_still_speak(study, link, items, new_page):
    ask(study, {"type": "text"})
    hands = Facilitator(page := new_page(**PHONE, user_agent=MESSENGER))
    page.add_init_script("navigator.mediaDevices.getUserMedia = () => new Promise(() => {})")
    page.add_init_script("Object.defineProperty(window, 'speechSynthesis', {value: undefined})")
    page.goto(link)
    on_screen(page, "welcome")
    hands.press("continue", "continue", "continue", "continue", "record", "allow", "record")
    expect(page.locator("#notice")).to_contain_text("ফোনের রেকর্ডার খুলবে")
    with page.expect_file_chooser() as recorder:
        page.click("[data-action=record]")
    recorder.value.set_files({"name": "clip.wav", "mimeType": "audio/wav", "buffer": wav()})
    page.locator("[data-action=play]").wait_for()
    hands.press("done", "turn", "continue", "continue")
    assert hands.screen == "consent", "the offer would strand the first person's answers"
    synced(page)
    assert study.clips.get().uid == study.answers.get().values["q"]["clip"]


def test_an_iphone_over_http_is_asked_for_a_file_keeps_no_film_and_is_told_of_seven_days(study, link, items, new_page):
    ask(study, {"type": "text"})
    hands = Facilitator(page := new_page(**PHONE, user_agent=IPHONE))
    page.add_init_script("delete Navigator.prototype.mediaDevices")
    join(page, link)
    hands.press("record", "allow", "record")
    expect(page.locator("#notice")).to_contain_text("Voice Memos")
    chooser = page.locator("input[type=file]")
    assert chooser.get_attribute("capture") is None and "*" not in chooser.get_attribute("accept")
    for name in ("camera.mov", "camera.webm"):
        page.evaluate("notice('')")
        chooser.set_input_files(RECORDINGS / name)
        expect(page.locator("#notice")).to_contain_text("এটা ভিডিও")
    assert stored(page, "clips") == []
    chooser.set_input_files(RECORDINGS / "memo.m4a")
    page.locator("[data-action=play]").wait_for()
    hands.press("done")
    synced(page)
    assert study.clips.get().content_type == "audio/mp4"
    hands.tap("#status")
    on_screen(page, "status")
    expect(page.locator("main")).to_contain_text("সাত দিন")
