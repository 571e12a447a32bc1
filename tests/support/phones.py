"""Phones for tests: one that speaks the sync protocol, and hands for the real client in a browser."""

import io
import json
import math
import random
import secrets
import struct
import urllib.error
import urllib.request
import uuid
import wave

from django.test import Client
from playwright.sync_api import expect

DOUBLE_TAP_MS = 400
_WORDS = "নদী হাট ধান বৃষ্টি স্কুল মাঠ নৌকা গান উঠান মেলা পুকুর রোদ বাঁশ আম শীত পথ ঘুড়ি পাখি চাল লবণ"


def numbered_texts(count):
    """Different enough from each other that none is passed over as a near-copy."""
    chance = random.Random(0)
    return [f"{' '.join(chance.sample(_WORDS.split(), 5))} {number}" for number in range(count)]


def redesign(study, **changes):
    """Publishes the study's design with these parts replaced."""
    # Late, because benchmarks use this module with no Django set up.
    from annotation.design.parts import check_design
    from annotation.studies.creating import publish_design

    publish_design(study=study, design=check_design(study.design.model_dump(mode="json") | changes))


def ask(study, *questions):
    """Publishes these questions in place of the study's own. Each needs only a `type`; the first is named `q`."""
    prompt = {"bn": "আপনার কী মনে হয়?", "en": "What do you think?", "ar": "ما رأيك؟"}
    redesign(
        study,
        questions=[{"name": "q", "prompt": prompt} | one for one in questions],
        found=[],
        fits=None,
        stereotype=None,
    )


def wav(seconds=1.0, loudness=8000):
    content = io.BytesIO()
    with wave.open(content, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        cycle = b"".join(struct.pack("<h", int(loudness * math.sin(step * math.pi / 10))) for step in range(20))
        sound.writeframes(cycle * int(400 * seconds))
    return content.getvalue()


class HttpPhone:
    """Talks to Django's test client, or to the real server at `url`. `code` is an invite's."""

    def __init__(self, code, url=None, tls=None):
        self.code, self.url, self.tls = code, url, tls
        self.token = secrets.token_hex(24)
        self.joined = False
        self.outbox = []
        self.person = None
        self.items = []

    def request(self, method, path, body=b""):
        """The status and the JSON of the reply."""
        headers = {"Authorization": f"Bearer {self.token}"}
        if self.url is None:
            reply = Client(enforce_csrf_checks=True).generic(method, path, body, "application/json", headers=headers)
            return reply.status_code, json.loads(reply.content)
        request = urllib.request.Request(self.url + path, body, headers, method=method)
        try:
            with urllib.request.urlopen(request, context=self.tls) as reply:
                return reply.status, json.load(reply)
        except urllib.error.HTTPError as refused:
            return refused.code, json.load(refused)

    def post(self, **body):
        invite = {} if self.joined else {"invite": self.code}
        return self.request("POST", "/j/sync", json.dumps({"format": 1, **invite, **body}).encode())

    def queue(self, kind, **fields):
        self.outbox.append({"id": str(uuid.uuid4()), "kind": kind, "person": self.person, **fields})
        return self.outbox[-1]

    def enrol(self, version=1, record=True, publish=True):
        """A new person takes the phone and consents. Returns their uid."""
        self.person = str(uuid.uuid4())
        self.queue("person", language="bn")
        self.queue("consent", version=version, take_part=True, record=record, publish=publish)
        return self.person

    def answer(self, item, version=1, **values):
        """`item` is a model, an item of a pack, or an id."""
        item_id = item["id"] if isinstance(item, dict) else getattr(item, "pk", item)
        return self.queue("answer", item=item_id, version=version, values=values)

    def sync(self, lose_reply=False, pack=0, **body):
        """Sends the outbox. With `pack`, asks for so many items, which end up in `self.items`."""
        if pack:
            body["pack"] = {"person": self.person, "size": pack, "texts": True}
        status, reply = self.post(records=self.outbox, **body)
        assert status == 200, reply
        if not lose_reply:
            self.joined = True
            self.outbox = [record for record in self.outbox if record["id"] not in reply["received"]]
            self.items = reply.get("items", []) if pack else self.items
        return reply

    def upload(self, clip, content, start=0, end=None):
        path = f"/j/clips/{clip}?person={self.person}&size={len(content)}&offset={start}"
        return self.request("PUT", path, content[start:end])


def on_screen(page, name):
    expect(page.locator("main")).to_have_attribute("data-screen", name, timeout=30_000)


def tap(page, selector):
    """Taps once a second tap would count, and waits until the client has done what it asks."""
    target = page.locator(selector).first
    target.wait_for()
    page.wait_for_function(f"() => !busy && performance.now() - lastTap > {DOUBLE_TAP_MS}")
    target.click()
    page.wait_for_function("() => !busy")


def press(page, action):
    tap(page, f'[data-action="{action}"]')


def answer(page, *values):
    for value in values:
        tap(page, f'[data-answer="{value}"]')


def join(page, link):
    """Through welcome and consent, to the first item of a study with no story."""
    page.goto(link)
    for name in ("welcome", "consent", "consent-publish"):
        on_screen(page, name)
        press(page, "continue")
    on_screen(page, "item")


def through_the_door(page):
    """Moves on from each screen, story and practice too, until the first real item."""
    while True:
        until(page, "view && !view.idle && !busy")
        name = page.evaluate("view.name")
        if name == "item":
            return
        tap(page, "[data-answer]" if name in ("practice", "limits") else "[data-action=continue]")


def answer_quickly(page, count):
    """Says "no" to so many items through the real buttons, without the pause between taps. Returns their texts."""
    return page.evaluate(
        """async (count) => {
            const seen = [];
            const button = () => !busy && document.querySelector("[data-answer=no]");
            const pause = () => new Promise((resolve) => setTimeout(resolve));
            while (seen.length < count) {
                for (const began = performance.now(); !button(); await pause()) {
                    if (performance.now() - began > 30000) throw new Error(`no item after ${seen.length}`);
                }
                seen.push(document.querySelector("[data-item]").textContent);
                lastTap = -Infinity;
                button().click();
            }
            while (busy) await pause();
            return seen;
        }""",
        count,
    )


def item_text(page):
    return page.locator("[data-item]").text_content()


def stored(page, table):
    """The rows of one of the client's tables, without their audio."""
    return page.evaluate(
        "async (name) => (await transact((t) => t.all(name))).map((row) => ({...row, data: 0}))", table
    )


def until(page, condition):
    """Waits for an expression over the client's own names, such as `state.unsent === 0`."""
    page.wait_for_function(f"() => {condition}", timeout=60_000)


def synced(page):
    """Waits until all that was on the phone has a receipt."""
    page.evaluate("() => sync()")
    until(page, "!running && state.unsent === 0 && state.clips === 0")


def ready_for_offline(page):
    until(page, "kit.tag && currentPerson().dealt && !running && !missingItems().length && screens.prepare")
    assert page.evaluate("() => keepPageOffline()")
