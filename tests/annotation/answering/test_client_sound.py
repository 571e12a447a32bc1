"""Recording and listening, in a real browser."""

import json
import random
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from annotation.answering.voices import save_voice
from tests.support.browser import FLAGS, PHONE, chromium_path
from tests.support.network import DROP
from tests.support.phones import ask, join, on_screen, press, ready_for_offline, stored, synced, tap, until, wav

# Stands in for the phone's speech engine, which a test machine lacks.
ENGINE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
Object.defineProperty(window, "speechSynthesis", {value: {
    getVoices: () => [{name: "Bangla", lang: "bn_BD"}],
    speak(utterance) {
        if (utterance.volume) said.push(utterance.text);
        utterance.onstart();
        setTimeout(utterance.onend, utterance.volume ? 0 : MS_A_LETTER * utterance.text.length);
    },
}});
"""
PLAYED = """
window.played = 0;
const start = Audio.prototype.play;
Audio.prototype.play = function () { played++; return start.call(this) };
"""


def choose_file(screen, content):
    screen.set_input_files("input[capture]", {"name": "clip.wav", "mimeType": "audio/wav", "buffer": content})


@pytest.fixture
def speaking(study, link, items, screen):
    """On a question that may be answered aloud, with consent given."""
    ask(study, {"type": "text"})
    join(screen, link)
    press(screen, "record")
    on_screen(screen, "consent-record")
    press(screen, "allow")
    return screen


def test_a_clip_outlives_back_a_reload_and_a_killed_tab_and_only_the_last_try_is_sent(study, link, speaking):
    choose_file(speaking, wav())
    speaking.locator("[data-action=play]").wait_for()
    press(speaking, "record")
    speaking.wait_for_timeout(5000)
    press(speaking, "record")
    until(speaking, "!document.querySelector('.live')")
    speaking.go_back()
    speaking.go_forward()
    speaking.reload()
    expect(speaking.locator("[data-action=play]")).to_be_visible()
    again = speaking.context.new_page()
    speaking.close()
    again.add_init_script(PLAYED)
    again.goto(link)
    press(again, "play")
    until(again, "played && player.currentTime > 0")
    press(again, "done")
    synced(again)
    clip = study.clips.get()
    assert (clip.content_type, study.answers.get().values) == ("audio/webm", {"q": {"clip": clip.uid, "text": ""}})
    assert stored(again, "clips") == []


def test_a_silent_clip_is_asked_for_again(speaking):
    choose_file(speaking, wav(2, loudness=40))
    expect(speaking.locator("#notice")).to_contain_text("আবার বলুন")
    assert stored(speaking, "clips") == []


@pytest.mark.slow
def test_twenty_megabytes_cut_at_sixty_percent_resume_and_no_answer_waits_for_them(study, network, speaking):
    sound = wav() + random.Random(0).randbytes(20_000_000)

    def offset(passage):
        return int(parse_qs(urlsplit(passage.path).query).get("offset", [0])[0])

    network.fault = lambda passage: DROP if offset(passage) >= 12_000_000 else None
    choose_file(speaking, sound)
    speaking.locator("[data-action=play]").wait_for()
    press(speaking, "done")
    until(speaking, "whereabouts().arrived === 1 && !uploading && uploadTimer")
    expect(speaking.locator("#status")).to_contain_text("১টি রেকর্ড এই ফোনে")
    speaking.fill("textarea", "পরের উত্তর")
    press(speaking, "done")
    until(speaking, "whereabouts().arrived === 2")
    assert not study.clips.exists()

    speaking.reload()
    on_screen(speaking, "item")
    network.mend()
    synced(speaking)
    with study.clips.get().file.open() as arrived:
        assert arrived.read() == sound
    assert sum(len(passage.body) for passage in network.to("/j/clips") if passage.status) < 1.06 * len(sound)


def test_recordings_wait_for_the_first_question_and_then_play_with_no_signal(study, network, link, items, screen):
    save_voice(study=study, text=study.design.welcome["bn"], content=wav(0.1))
    save_voice(study=study, text=study.design.questions[0].prompt["bn"], content=wav(0.1))
    for item in items:
        save_voice(study=study, text=item.text, content=wav(0.1), item=item)
    screen.add_init_script(PLAYED)
    screen.goto(link)
    press(screen, "continue")
    assert len(network.passages) == 1
    for _ in range(2):
        press(screen, "continue")
    ready_for_offline(screen)
    synced(screen)
    until(screen, "!fetchingSounds")
    assert screen.evaluate("() => fetchSounds()") == 0
    network.cut()
    press(screen, "skip")
    screen.reload()
    on_screen(screen, "item")
    screen.wait_for_timeout(1000)
    screen.evaluate("played = 0")
    press(screen, "hear")
    until(screen, "played === 2")
    expect(screen.locator("#notice")).to_be_empty()


@pytest.mark.parametrize("installed", [True, False])
def test_the_phones_own_voice_is_used_only_if_it_truly_speaks_bengali(study, link, screen, installed):
    screen.add_init_script(ENGINE.replace("MS_A_LETTER", "60" if installed else "0"))
    screen.goto(link)
    press(screen, "hear")
    if installed:
        until(screen, f"said.includes({json.dumps(study.design.welcome['bn'])})")
    else:
        expect(screen.locator("#notice")).to_contain_text("পড়ে শোনাতে পারে না")
        assert screen.evaluate("said") == []


def test_over_plain_http_it_answers_records_reopens_and_says_what_it_cannot(study, network, invite, items, playwright):
    ask(study, {"type": "text"})
    # Any name but localhost is an insecure origin, as a laptop's hotspot is.
    flags = [*FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP laptop.test 127.0.0.1"]
    link = f"http://laptop.test:{network.port}{invite.get_absolute_url()}"
    with playwright.chromium.launch(executable_path=chromium_path(), args=flags) as browser:
        screen = browser.new_page(**PHONE)
        join(screen, link)
        assert screen.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        until(screen, "screens.prepare && kit.tag && items.size === 30 && !running")
        network.cut()
        screen.goto("about:blank")
        screen.goto(link)
        press(screen, "record")
        press(screen, "allow")
        with screen.expect_file_chooser() as recorder:
            press(screen, "record")
        recorder.value.set_files({"name": "clip.wav", "mimeType": "audio/wav", "buffer": wav()})
        screen.locator("[data-action=play]").wait_for()
        press(screen, "done")
        expect(screen.locator("#status")).to_contain_text("পাতাটা খোলা রাখুন")
        tap(screen, "#status")
        expect(screen.locator("main")).to_contain_text("নাও খুলতে পারে")
        network.mend()
        synced(screen)
    assert study.clips.get().uid == study.answers.get().values["q"]["clip"]
