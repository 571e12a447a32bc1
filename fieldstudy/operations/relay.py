"""TLS for a web server that has none: each connection is decrypted and passed on over loopback.

Nothing here waits on one phone, so one that goes silent in its handshake or its upload holds up no other.
"""

import asyncio
import socket
import ssl
import threading
from asyncio import sslproto
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

HANDSHAKE_SECONDS = 30
SILENT_SECONDS = 120
_PIECE = 2**16


class Relay:
    def __init__(self, listener: socket.socket, tls: ssl.SSLContext, inner: tuple[str, int]) -> None:
        self._listener, self._tls, self._inner = listener, tls, inner
        self._phones: dict[int, Any] = {}

    def origin_of(self, address: Any) -> Any:
        """The phone's own address, from the one that the web server sees."""
        return self._phones.get(address[1], address)

    @contextmanager
    def running(self) -> Iterator[None]:
        # Its default of 256 kB is set aside for every connection, even one that never speaks.
        sslproto.SSLProtocol.max_size = _PIECE // 2  # type: ignore[misc]
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        loop, stop = runner.get_loop(), asyncio.Event()

        def run() -> None:
            with runner:
                runner.run(self._serve(stop))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join(5)

    async def _serve(self, stop: asyncio.Event) -> None:
        server = await asyncio.start_server(
            self._relay,
            sock=self._listener,
            backlog=1024,
            ssl=self._tls,
            ssl_handshake_timeout=HANDSHAKE_SECONDS,
            ssl_shutdown_timeout=SILENT_SECONDS,
        )
        await stop.wait()
        server.close()

    async def _relay(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        try:
            # Browsers open connections that they never use. Those take none of the web server's places.
            if first := await asyncio.wait_for(from_phone.read(_PIECE), SILENT_SECONDS):
                await self._join(first, from_phone, to_phone)
                await _finish(to_phone)
        except (OSError, asyncio.CancelledError):
            pass  # The phone has gone, or Uthan is stopping.
        finally:
            to_phone.transport.abort()

    async def _join(self, first: bytes, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        """Returns when either side ends. The web server is the one to end a silent connection."""
        with socket.socket() as inward:
            inward.setblocking(False)
            inward.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            inward.bind((self._inner[0], 0))
            port = inward.getsockname()[1]
            self._phones[port] = to_phone.get_extra_info("peername")
            try:
                await asyncio.get_running_loop().sock_connect(inward, self._inner)
                ways = [
                    asyncio.create_task(_up(first, from_phone, inward)),
                    asyncio.create_task(_down(inward, to_phone)),
                ]
                try:
                    await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
                finally:
                    for way in ways:
                        way.cancel()
                    await asyncio.gather(*ways, return_exceptions=True)
            finally:
                del self._phones[port]


async def _up(piece: bytes, from_phone: asyncio.StreamReader, inward: socket.socket) -> None:
    while piece:
        # The web server may have answered and closed early, and its answer must still go down.
        with suppress(ConnectionError):
            await asyncio.get_running_loop().sock_sendall(inward, piece)
        piece = await from_phone.read(_PIECE)


async def _down(inward: socket.socket, to_phone: asyncio.StreamWriter) -> None:
    while piece := await asyncio.get_running_loop().sock_recv(inward, _PIECE):
        to_phone.write(piece)
        await asyncio.wait_for(to_phone.drain(), SILENT_SECONDS)


async def _finish(to_phone: asyncio.StreamWriter) -> None:
    """Close once what is on its way has arrived."""
    to_phone.close()
    await asyncio.wait_for(to_phone.wait_closed(), SILENT_SECONDS)
