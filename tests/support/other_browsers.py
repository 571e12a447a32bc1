"""Chromium 73 and Firefox, which Playwright cannot drive. A test sees and taps only what is on the page."""

import json
import platform
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.peers.peer import Peer
from tests.support import needs

PATIENCE = 90


class OtherBrowser(Peer):
    """Speaks Marionette: each message is its length, a colon and JSON."""

    def connect(self):
        for _ in range(10 * PATIENCE):
            with suppress(ConnectionError):
                self._line = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE).makefile("rwb")
                self._receive()
                return self._command("WebDriver:NewSession")
            if self._processes[-1].poll() is not None:
                break
            time.sleep(0.1)
        return needs.lacking(f"needs {self.name}, which did not start: {self._log()}")

    def _receive(self):
        length = b""
        while (byte := self._line.read(1)) not in b":":
            length += byte
        return json.loads(self._line.read(int(length)))

    def _command(self, name, **given):
        text = json.dumps([0, 1, name, given]).encode() + b"\n"
        self._line.write(b"%d:%s" % (len(text), text))
        self._line.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return (result or {}).get("value")

    def open(self, url):
        for address in ("about:blank", url):
            self._command("WebDriver:Navigate", url=address)

    def evaluate(self, expression):
        return self._command("WebDriver:ExecuteScript", script=f"return {expression}", args=[])

    def until(self, expression):
        for _ in range(10 * PATIENCE):
            if value := self.evaluate(expression):
                return value
            time.sleep(0.1)
        raise AssertionError(f"never {expression}; the page says: {self.evaluate('document.body.innerText')}")

    def find(self, selector):
        """Waits for it, and returns an expression for it."""
        self.until(f"!!{(found := f'document.querySelector({json.dumps(selector)})')}")
        return found

    def sees(self, words):
        self.until(f"document.body.innerText.includes({json.dumps(words)})")

    def tap(self, selector):
        found = self.find(f".js {selector}")
        time.sleep(0.6)  # Any sooner would be half of a double tap.
        self.evaluate(f"{found}.click()")

    def press(self, screen, action):
        self.find(f"[data-screen={screen}]")
        self.tap(f"[data-action={action}]")

    def write(self, selector, text):
        self.evaluate(f"{self.find(selector)}.value = {json.dumps(text)}")


class Chromium73(OtherBrowser):
    name = "chromium-73"
    packages = ("PyQt5==5.13.2", "PyQtWebEngine==5.13.2")

    def start(self):
        if (sys.platform, platform.machine()) != ("linux", "x86_64"):
            needs.lacking("needs Linux on x86-64, for PyQtWebEngine 5.13")
        screen = needs.program("xvfb-run", install="apt install xvfb xauth")
        try:
            python = self.program("python")
        except subprocess.CalledProcessError:
            needs.lacking("needs PyQtWebEngine 5.13.2, which pip could not install")
        flags = "--disable-gpu --no-proxy-server --use-fake-device-for-media-stream"
        self.environment = {"QT_QUICK_BACKEND": "software", "QTWEBENGINE_CHROMIUM_FLAGS": flags}
        # Its sandbox is older than the system calls that today's C library makes.
        self.environment |= {"QTWEBENGINE_DISABLE_SANDBOX": "1", "XDG_RUNTIME_DIR": str(self.home)}
        script = Path(__file__).with_name("chromium_73.py")
        self.spawn(screen, "-a", python, str(script), str(self.port), str(self.home))
        self.connect()


class Firefox(OtherBrowser):
    name = "firefox"

    def start(self):
        program = needs.program("firefox", "firefox-esr", install="apt install firefox-esr")
        settings = {
            "marionette.port": self.port,
            "media.navigator.streams.fake": True,
            "media.navigator.permission.disabled": True,
            # It looks up no name, and so reaches nothing but the test's server.
            "network.dns.disabled": True,
            "network.proxy.type": 0,
        }
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
        (self.home / "user.js").write_text("".join(lines))
        self.environment = {"HOME": str(self.home)}
        self.spawn(program, "--headless", "--marionette", "--no-remote", "--profile", str(self.home))
        self.connect()
