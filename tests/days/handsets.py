"""Phones that run the real client under Node, and reach the real server over a link that the test controls."""

import base64
import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

from django.test import Client

from tests.support import needs

UP, DOWN, FLAKY = "up", "down", "flaky"
THIN = "thin"
"""Answers get through, and recordings do not."""
_PORTAL = {"status": 200, "text": "<h1>Buy more data</h1>", "type": "text/html"}


class Node:
    def __init__(self):
        program = needs.program("node", install="install Node 20 or later")
        if not (needs.ROOT / "node_modules" / "fake-indexeddb").exists():
            needs.lacking("needs happy-dom and fake-indexeddb: npm ci")
        script = Path(__file__).with_name("browser.mjs")
        self.process = subprocess.Popen([program, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, message):
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def close(self):
        self.process.kill()
        self.process.communicate()


class Handset:
    def __init__(self, node, name, chance):
        self.node, self.name, self.chance = node, name, chance
        self.client = Client()
        self.link = UP
        self.allows = lambda address: True
        """Which requests get through, whatever the link."""
        self.slow = False
        """Each reply to a sync comes only once the next thing has been done."""
        self.requests = []
        self.shown = None
        self._kept = {}
        self._stored = None

    def open(self, url=None, new_tab=False):
        """As the service worker does: the stored page opens, and a newer one is stored for the next time."""
        url = url or self.shown.url
        path = url.partition("#")[0]
        html = self._kept.get(path)
        if self.link != DOWN and (page := self.client.get(path)).status_code == 200:
            self._kept[path] = page.content.decode()
            if (script := page["X-Uthan"]).startswith("/") and script not in self._kept:
                self._kept[script] = self.client.get(script).content.decode()
        if html := html or self._kept.get(path):
            self.do("open", html=html, url=url, new_tab=new_tab)
        return bool(html)

    def do(self, action, **details):
        self._stored = None
        self.shown = SimpleNamespace(**self._run(action, **details))

    def tap(self, selector, place=0):
        self.do("tap", selector=selector, place=place)

    def press(self, *actions):
        for action in actions:
            self.tap(f'[data-action="{action}"]')

    def fill(self, selector, text):
        self.do("fill", selector=selector, text=text)

    @property
    def screen(self):
        return self.shown.screen

    @property
    def stored(self):
        """The rows of its tables."""
        if self._stored is None:
            self._stored = {"state": {}, "outbox": [], "items": [], "clips": [], "extra": []} | self._run("stored")
        return self._stored

    def plant(self, name, tables):
        """Gives it a database, as an earlier release left it."""
        self._run("plant", name=name, tables=tables)

    def saved_file(self):
        return base64.b64decode(self._run("saved"))

    def discard(self):
        self._run("discard")

    def _run(self, action, **details):
        line = self.node.ask({"handset": self.name, "do": action, **details})
        while "request" in line:
            try:
                reply = self._carry(**line["request"])
            except Exception:
                self.node.close()  # It is in the middle of a command, and of no use to the next test.
                raise
            line = self.node.ask(reply)
        assert not line["faults"], "\n".join(line["faults"])
        return line["result"]

    def _carry(self, address, method, headers, body):
        if "later.js" in address and address in self._kept:
            return {"status": 200, "text": self._kept[address]}
        fault = self.chance.choices(["", "drop", "lose", "late", "portal"], [5, 2, 2, 2, 1])[0] * (self.link == FLAKY)
        if self.link == DOWN or fault == "drop" or not self.allows(address):
            return {}
        if self.link == THIN and "/clips/" in address:
            return {}
        if fault == "portal":
            return _PORTAL
        content = base64.b64decode(body)
        response = self.client.generic(method, address, content, headers.pop("Content-Type", ""), headers=headers)
        self.requests.append((address, content, response.content))
        if fault == "lose":
            return {}
        reply = {"status": response.status_code, "text": response.content.decode(), "type": response["Content-Type"]}
        return reply | {"late": (self.slow or fault == "late") and address == "/j/sync"}
