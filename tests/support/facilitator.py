"""A facilitator's hands on the real client."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.support.axe import axe_violations
from tests.support.phones import on_screen

PIN = "২৫৮০"
# A day is some 800 taps, so the guard against double taps, which has tests of its own, is not waited for.
_TAP = """async (selector) => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
    for (let tries = 0; busy || !document.querySelector(selector); tries++) {
        if (tries > 6000) throw new Error(`no ${selector} on the screen ${view.name}`);
        await pause();
    }
    lastTap = -Infinity;
    document.querySelector(selector).click();
    while (busy) await pause();
}"""


class Facilitator:
    def __init__(self, page, look=lambda page: None):
        """`look` is called on every screen that a tap brings."""
        self.page, self.look = page, look

    def tap(self, selector):
        self.page.evaluate(_TAP, selector)
        self.look(self.page)

    def press(self, *actions):
        for action in actions:
            self.tap(f'[data-action="{action}"]')

    def answer(self, *values):
        for value in values:
            self.tap(f'[data-answer="{value}"]')

    def choose(self, code):
        self.tap(f'[data-person="{code}"]')

    @property
    def screen(self):
        return self.page.locator("main").get_attribute("data-screen")

    def set_up(self, link):
        """Enrols the phone, and returns the checks that it failed."""
        self.page.goto(link)
        on_screen(self.page, "choose-pin")
        self.look(self.page)
        self.page.fill("[name=pin]", PIN)
        self.page.fill("[name=again]", "2580")
        self.press("keep-pin")
        on_screen(self.page, "ready")
        return self.page.locator(".failed").evaluate_all("(lines) => lines.map((line) => line.dataset.check)")

    def unlock(self, pin=PIN):
        self.press("facilitator")
        self.page.fill("[name=pin]", pin)
        self.press("unlock")

    def record(self):
        self.press("record")
        # Chromium's pretend microphone beeps once a second.
        self.page.wait_for_timeout(1500)
        self.press("record")
        expect(self.page.locator('[data-action="play"]')).to_be_visible(timeout=30_000)

    def enrol(self, *, by_voice=False, record=True, publish=True, **choices):
        """From the desk, through consent and background. Returns the person's code."""
        self.press("people", "enrol")
        code = self.page.locator("[data-code]").get_attribute("data-code")
        self.press("adult-voice" if by_voice else "adult-tap", "allow")
        self.press(*("allow" if given else "refuse" for given in (record, publish)))
        if by_voice:
            self.record()
            self.press("done")
        for name, value in choices.items():
            self.page.select_option(f"[name={name}]", value)
        self.press("done")
        return code

    def go_to_step(self, kind):
        self.press("run")
        while self.page.locator("[data-step]").get_attribute("data-step") != kind:
            self.press("later")

    def annotate(self, value, most=100):
        """Gives one answer to each item that comes, and returns their texts."""
        texts = []
        while self.screen == "item" and len(texts) < most:
            texts.append(self.page.locator("[data-item]").text_content())
            self.answer(value)
        return texts

    def save_bundle(self, path):
        """From the desk, and back to it."""
        self.press("save")
        with self.page.expect_download() as download:
            self.press("save-bundle")
        download.value.save_as(path)
        self.press("back")
        return path


class Looker:
    """Checks each screen the first time that it comes. Set UTHAN_SCREENSHOTS to a folder to see them."""

    def __init__(self):
        self.faults = {}

    def __call__(self, page, name=None):
        name = name or page.evaluate("view.name + ((document.querySelector('[data-step]') || {}).dataset?.step ?? '')")
        if name not in self.faults:
            too_wide = page.evaluate(
                "[...document.querySelectorAll('html, .body')].some(n => n.scrollWidth > n.clientWidth)"
            )
            self.faults[name] = axe_violations(page) + ["scrolls sideways"] * too_wide
            if folder := os.environ.get("UTHAN_SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"field-{len(self.faults):02}-{name}.png", full_page=True)

    @property
    def found(self):
        return {name: faults for name, faults in self.faults.items() if faults}
