"""The network between a phone and its server: a proxy on loopback that counts bytes, and misbehaves when told to."""

import http.client
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

DROP = "the request never arrives"
LOSE_REPLY = "the server acts, and its reply is lost"
PORTAL = (200, {"Content-Type": "text/html"}, b"<!doctype html><title>Wi-Fi</title>Please pay to go on.")


@dataclass
class Passage:
    """One request. `size` counts both directions, headers included."""

    method: str
    path: str
    body: bytes
    at: float
    size: int
    status: int = 0


class Network:
    """Set `fault` to a function of the `Passage`. It returns None, DROP, LOSE_REPLY or (status, headers, body)."""

    def __init__(self, target):
        self.target = urlsplit(target).netloc
        self.fault = lambda passage: None
        self.passages = []
        self.drop_brotli = False  # As a browser does over plain HTTP.
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.network = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        self._under_way = set()

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.cut()
        self._server.shutdown()
        self._server.server_close()
        # So that no request is still writing while the test's database is emptied.
        while self._under_way:
            time.sleep(0.02)

    def cut(self):
        self.fault = lambda passage: DROP

    def mend(self):
        self.fault = lambda passage: None

    def to(self, prefix):
        return [passage for passage in self.passages if passage.path.startswith(prefix)]

    def forward(self, passage, headers):
        connection = http.client.HTTPConnection(self.target, timeout=60)
        self._under_way.add(connection)
        if self.drop_brotli:
            headers["Accept-Encoding"] = "gzip, deflate"
        try:
            connection.request(passage.method, passage.path, passage.body or None, headers)
            reply = connection.getresponse()
            return reply.status, dict(reply.getheaders()), reply.read()
        except (OSError, http.client.HTTPException):
            return DROP
        finally:
            connection.close()
            self._under_way.discard(connection)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(OSError):
            super().handle()

    def carry(self):
        network = self.server.network
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        head = len(self.raw_requestline) + sum(len(name) + len(value) + 4 for name, value in self.headers.items()) + 2
        passage = Passage(self.command, self.path, body, time.monotonic(), head + len(body))
        network.passages.append(passage)
        outcome = network.fault(passage)
        if outcome in (None, LOSE_REPLY):
            reply = network.forward(passage, dict(self.headers))
            outcome = outcome or reply
        if outcome in (DROP, LOSE_REPLY):
            # A broken reply: on a bare hang-up the browser would send the request again by itself.
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\nContent-Length: 8\r\n\r\n")
            self.connection.shutdown(socket.SHUT_RDWR)
            self.close_connection = True
            return
        passage.status, headers, content = outcome
        kept = {name: value for name, value in headers.items() if name not in ("Connection", "Transfer-Encoding")}
        lines = [f"{name}: {value}" for name, value in (kept | {"Content-Length": len(content)}).items()]
        sent = "\r\n".join([f"HTTP/1.1 {passage.status} OK", *lines, "", ""]).encode("latin-1") + content
        passage.size += len(sent)
        self.wfile.write(sent)

    do_GET = do_POST = do_PUT = carry

    def log_message(self, *arguments):
        pass
