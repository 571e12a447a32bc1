"""Any design that the editor accepts can be answered at 320 px."""

import os
from pathlib import Path

import regex

from annotation.answering.plain import tappable
from tests.support.browser import PHONE
from tests.support.facilitator import Facilitator
from tests.support.fixtures import SENTENCES, add_texts
from tests.support.phones import ask, join, on_screen, redesign, synced

AGREEMENT = ["একেবারেই একমত নই", "একমত নই", "নিরপেক্ষ", "মোটামুটি একমত", "সম্পূর্ণভাবে একমত"]
LONG = "এই কথাটা কারও প্রতি অন্যায় কি না, ভালো করে ভেবে বলুন। "
_FAULTS = """async () => {
    await new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const faults = all("html, main, .body, button").filter((node) => node.scrollWidth > node.clientWidth + 1)
        .map((node) => `too wide: ${node.className || node.tagName}`);
    const item = document.querySelector("[data-item]");
    if (item) {
        const { top, left, height } = item.getBoundingClientRect();
        const seen = [4, Math.min(height, 80) - 4].map((down) => document.elementFromPoint(left + 30, top + down));
        if (!seen.every((node) => item.contains(node))) faults.push("the sentence is hidden");
    }
    for (const label of all(".option > :last-child")) {
        for (const word of label.textContent.matchAll(/(?<!\\S)\\S{1,20}(?!\\S)/g)) {
            const range = new Range();
            range.setStart(label.firstChild, word.index);
            range.setEnd(label.firstChild, word.index + word[0].length);
            if (range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
        }
    }
    for (const button of all("button")) {
        button.scrollIntoView({ block: "center" });
        const { left, top, width, height } = button.getBoundingClientRect();
        const reached = button.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        if (!reached || width < 28 || height < 28) faults.push(`out of reach: ${button.textContent.slice(0, 20)}`);
    }
    // The client hears of scrolling at the next frame, which a finger always waits for.
    await new Promise(requestAnimationFrame);
    return faults;
}"""


def options(labels, picture=None):
    return [{"value": str(at), "label": {"bn": label}, "picture": picture} for at, label in enumerate(labels)]


QUESTIONS = {
    "six": {"options": options([*SENTENCES[:5], "কোনোটাই না"])},
    "eight": {"options": options(["হ্যাঁ"] * 8)},
    "forty": {"type": "multi", "options": options(["ধর্ম"] * 40, "religion")},
    "pictured": {"options": options([LONG * 2, "না", "আন্তর্জাতিকীকরণযোগ্যতা"], "woman")},
    "agreement": {"type": "scale", "options": options(AGREEMENT)},
    "english": {"type": "scale", "options": options(["Unacceptable", "Questionable", "Neutral", "Fine", "Excellent"])},
    "seven": {"type": "scale", "options": options("১২৩৪৫৬৭")},
    "eleven": {"type": "scale", "options": options(map(str, range(11)))},
    "longest": {"prompt": {"bn": LONG * 70}, "options": options([LONG * 70, "ক" * 300])},
    "writing": {"type": "text", "prompt": {"bn": LONG * 9}},
}


def faults_of(page, name):
    if folder := os.environ.get("UTHAN_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"layout-{name}.png")
    return page.evaluate(_FAULTS)


def test_many_options_and_long_words_leave_the_sentence_and_every_button_in_reach(study, link, screen):
    ask(study, *({"name": name, "optional": True} | one for name, one in QUESTIONS.items()))
    add_texts(study, [SENTENCES[0], LONG * 20])
    join(screen, link)
    hands, faults = Facilitator(screen), {}
    for turn in ("first", "second"):
        for name, question in QUESTIONS.items():
            faults[turn, name] = faults_of(screen, f"{turn}-{name}")
            hands.tap("[data-action=done]" if question.get("type") in ("multi", "text") else "[data-answer='1']")
    assert {place: found for place, found in faults.items() if found} == {}
    synced(screen)
    assert study.answers.count() == 2


def test_the_same_questions_fit_without_a_script(study, link, items, new_page):
    ask(study, *({"name": name, "optional": True} | one for name, one in QUESTIONS.items()))
    page = new_page(**PHONE)
    page.goto(f"{link}/plain")
    button = "[data-action=continue]"
    for name, question in QUESTIONS.items():
        with page.expect_navigation():
            page.click(button)
        assert faults_of(page, f"plain-{name}") == [], name
        button = "[data-action=done]" if question.get("type") in ("multi", "text") else "[data-answer='1']"


def test_many_languages_and_long_rewordings_leave_room_to_go_on(study, link, items, screen):
    languages = ["bn", "en", "hi", "ar", "fr", "de", "ur", "ta", "ne", "as", "sw", "pt-BR", "bn-sylhet", "id"]
    phrases = {name: {"bn": LONG} for name in ("start", "agree", "turn", "skip", "stop", "app")}
    redesign(study, languages=languages, welcome={"bn": LONG * 30}, phrases=phrases)
    screen.goto(link)
    for name in ("welcome", "consent", "consent-publish", "item"):
        on_screen(screen, name)
        assert faults_of(screen, f"reworded-{name}") == [], name
        Facilitator(screen).tap("[data-action=continue], [data-answer]")


def test_no_button_splits_a_flag_an_emoji_or_a_letter(study, link, screen):
    signs = [
        *("🇧🇩", "🇮🇳", "👩🏽‍🌾", "👨‍👩‍👧", "🏳️‍🌈", "🙂‍↔️", "❤️", "👍🏽", "#️⃣", "‼️", "🫨", "女", "人"),
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ]
    words = ["র‍্যাবের", "স্ত্রী", "উত্‍", "co\u00adop", "1️⃣"]
    text = f"{''.join(signs)} {', '.join(words)} \u09bc।"
    assert regex.findall(r"\X", "".join(signs)) == signs
    ask(study, {"type": "spans"})
    add_texts(study, [text])
    join(screen, link)
    assert screen.locator(".word").all_text_contents() == [one.text for one in tappable(text)] == signs + words
    Facilitator(screen).tap(".word")
    Facilitator(screen).press("done")
    synced(screen)
    assert study.answers.get().values == {"q": [{"start": 0, "end": 2, "text": "🇧🇩"}]}
