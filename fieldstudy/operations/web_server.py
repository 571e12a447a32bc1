"""Waitress, which reads a whole request before a thread takes it, taught not to read a body that will be refused."""

import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import Error, connection
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer

from fieldstudy.operations.bodies import largest_body

CONNECTIONS = 400  # Windows can watch only 512 sockets; more phones than that wait their turn in the backlog.
UNCHECKED_BYTES = 2**19  # So much is held in memory, and never reaches the disk.
LINGER_SECONDS, LINGER_SILENT_SECONDS = 30, 2


class _Request(HTTPRequestParser):
    """One that is too large goes on without its body, so that the application words the refusal as it would anyway."""

    cut_off = False
    _limit: int | None = None

    def received(self, data: bytes) -> int:
        consumed: int = super().received(data)
        size = max(self.content_length, self.body_bytes_received)
        if self.error or size <= UNCHECKED_BYTES or size <= self._largest():
            return consumed
        self.close()
        self.body_rcv, self.expect_continue, self.completed, self.cut_off = None, False, True, True
        self.headers.update(CONTENT_LENGTH=str(size), CONNECTION="close")
        return len(data)

    def _largest(self) -> int:
        if self._limit is None:
            path = "/" + self.path.encode("latin-1").decode("utf-8", "replace").lstrip("/")
            cookie, authorization = (self.headers.get(name, "") for name in ("COOKIE", "AUTHORIZATION"))
            try:
                self._limit = largest_body(path=path, cookie=cookie, authorization=authorization)
            except Error:
                self._limit = settings.UTHAN_MAX_UPLOAD_BYTES  # The application will say that the database is away.
            finally:
                connection.close()
        return self._limit


class _Lingering(wasyncore.dispatcher):
    """Drops what a refused sender goes on sending. Closing at once would reset it before it had read why."""

    def __init__(self, sock: socket.socket, sockets: dict[int, Any]) -> None:
        super().__init__(sock, map=sockets)
        self._began = self._heard = time.monotonic()

    def writable(self) -> bool:
        """True when it is time to close."""
        now = time.monotonic()
        return now - self._began > LINGER_SECONDS or now - self._heard > LINGER_SILENT_SECONDS

    def handle_read(self) -> None:
        self._heard = time.monotonic()
        self.recv(2**18)

    def handle_write(self) -> None:
        self.close()

    handle_close = handle_error = handle_write


class _Connection(HTTPChannel):
    parser_class = _Request
    _cut_off = False

    def service(self) -> None:
        self._cut_off = self.requests[0].cut_off
        super().service()

    def handle_close(self) -> None:
        if self._cut_off and self.socket:
            self._cut_off = False
            with suppress(OSError):
                _Lingering(self.socket.dup(), self._map)
        super().handle_close()


class WebServer(TcpWSGIServer):
    channel_class = _Connection
    next_channel_cleanup: float

    def __init__(self, listener: socket.socket, *, threads: int, relayed: Callable[[Any], Any] | None = None) -> None:
        """`relayed` gives the true sender of each connection, where they come decrypted from a relay."""
        from fieldstudy.wsgi import application

        self._relayed = relayed
        super().__init__(
            application,
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            threads=threads,
            ident="",
            url_scheme="https" if relayed else "http",
            max_request_body_size=sys.maxsize,  # Each route has its own limit.
            connection_limit=CONNECTIONS,
            asyncore_use_poll=os.name != "nt",
            clear_untrusted_proxy_headers=not settings.UTHAN_DOMAIN,
        )

    def fix_addr(self, addr: Any) -> Any:
        return self._relayed(addr) if self._relayed else addr

    def readable(self) -> bool:
        # Waitress drops silent connections by the wall clock, and would drop none for as long as that was put back.
        if self.next_channel_cleanup > (now := time.time()) + self.adj.cleanup_interval:
            self.next_channel_cleanup = now
            for channel in self.active_channels.values():
                channel.last_activity = min(channel.last_activity, now)
        return bool(super().readable())

    def stop(self) -> None:
        """From another thread than the one in `run`."""
        self.task_dispatcher.shutdown()
        self.trigger.pull_trigger(lambda: wasyncore.close_all(self._map, ignore_all=True))
