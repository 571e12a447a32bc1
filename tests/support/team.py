"""A remote team in real browsers: each person has a phone of their own, and taps faster than a person could."""

import re

from playwright.sync_api import expect

from tests.support import phones
from tests.support.browser import PHONE

_TAPPING = """
async ({ practice, publish, unfair, count }) => {
    const seen = { items: [], screens: [], notices: [] };
    const find = (selector) => document.querySelector(selector);
    const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
    const tap = async (selector) => {
        for (const began = performance.now(); busy || !find(selector); await pause()) {
            if (performance.now() - began > 30000) throw new Error(`no ${selector} on ${view.name}`);
        }
        lastTap = -Infinity;
        find(selector).click();
        while (busy) await pause();
    };
    for (let moved = performance.now(); performance.now() - moved < 30000; await pause()) {
        if (busy || !view) continue;
        const { name, idle } = view;
        if (count ? seen.items.length === count : name === "item" || name === "practice_waits") return seen;
        if (idle) continue;
        seen.screens.push(name);
        if (name === "notice") seen.notices.push(find(".reading").textContent);
        if (name === "item") {
            seen.items.push(find("[data-item]").textContent);
            const yes = unfair.includes(find("[data-item]").textContent);
            const values = yes ? ["yes", "stereotype", "women", "yes"] : ["no"];
            for (const value of values) await tap(`[data-answer=${value}]`);
            if (yes) await tap("[data-action=done]");
        } else if (name === "practice") await tap(`[data-answer=${practice.shift()}]`);
        else await tap(name === "consent-publish" && publish ? "[data-action=allow]" : "[data-action=continue]");
        moved = performance.now();
    }
    throw new Error(`stuck on ${view && view.name} after ${seen.items.length} items`);
}
"""


class Annotator:
    """`unfair` is the texts that they say yes to. `items`, `screens` and `notices` are what they have been shown."""

    def __init__(self, new_page, link, unfair=(), **window):
        self.page, self.unfair = new_page(**(window or PHONE)), list(unfair)
        self.items, self.screens, self.notices = [], [], []
        self.page.goto(link)
        phones.on_screen(self.page, "welcome")

    def _tap_through(self, **plan):
        for name, shown in self.page.evaluate(_TAPPING, {"unfair": self.unfair, **plan}).items():
            getattr(self, name).extend(shown)

    def begin(self, practice, publish=True):
        """As far as the first item, or to being told to wait. `practice` is their answers to it, in all their tries."""
        self._tap_through(practice=list(practice), publish=publish, count=0)

    def work(self, count):
        self._tap_through(count=count)

    def sync(self):
        phones.until(self.page, "screens.prepare && kit.tag")
        phones.synced(self.page)

    def sees_pay(self, **lines):
        """Behind Stop, these lines of their pay end in these amounts, and there is no other."""
        phones.press(self.page, "stop")
        for name, amount in lines.items():
            expect(self.page.locator(f"[data-pay=pay_{name}]")).to_contain_text(re.compile(f"৳ {amount}( |$)"))
        expect(self.page.locator("[data-pay]")).to_have_count(len(lines))
        phones.press(self.page, "back")
