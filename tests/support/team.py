"""A remote team. Each person has a phone of their own, and works faster than a person could."""

import re

from playwright.sync_api import expect

from tests.support import phones
from tests.support.browser import PHONE

_YES = {"biased": "yes", "kind": "stereotype", "against": "women", "said_here": "yes"}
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
    """In a browser. They say yes to the `unfair` texts. `items`, `screens` and `notices` are what they were shown."""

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


class ScriptedAnnotator:
    """The same person with no browser, who passes the practice at once. `link` is a roster's."""

    def __init__(self, link, unfair):
        url, _, code = link.partition("/j/")
        self.phone, self.unfair = phones.HttpPhone(code, url), unfair
        self.phone.person = self.phone.sync()["resumed"]["uid"]
        self.items, self.screens, self.notices = [], [], []

    def begin(self, practice, publish=True):
        self.phone.queue("consent", version=1, language="bn", take_part=True, publish=publish)
        self.phone.queue("practice", version=1, mark=len(practice), answers=practice)

    def work(self, count):
        self.phone.sync(pack=count)
        for item in self.phone.items:
            self.items.append(item["text"])
            self.phone.answer(item, **(_YES if item["text"] in self.unfair else {"biased": "no"}))

    def sync(self):
        sent = self.phone.sync(notices="").get("notices", {"list": []})
        self.notices = [notice["text"]["bn"] for notice in sent["list"]]
