"""Everything on one laptop: the web server and the scheduler in this process, and a Celery worker beside it."""

import logging
import os
import socket
import ssl
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout

from annotation.jobs.scheduler import run_scheduler
from fieldstudy.operations import network
from mtbias.errors import UserError

logger = logging.getLogger(__name__)
THREADS = 4
OPEN_FILES = 8192


@contextmanager
def only_server() -> Iterator[None]:
    lock = FileLock(settings.UTHAN_HOME / "serve.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(f"Uthan is already running on {settings.UTHAN_HOME}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def background() -> Iterator[None]:
    """The scheduler, and a worker that is started again if it ends."""
    if not settings.REDIS_URL:
        # Old messages only take space: a worker looks for queued jobs when it starts.
        with suppress(PermissionError):  # On Windows, while a command has it open.
            settings.UTHAN_BROKER_FILE.unlink(missing_ok=True)
    stop = threading.Event()
    keeper = threading.Thread(target=_keep_a_worker, args=[stop], daemon=True)
    keeper.start()
    threading.Thread(target=run_scheduler, args=[stop], daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        keeper.join()


def _keep_a_worker(stop: threading.Event) -> None:
    command = [sys.executable, "-m", "fieldstudy", "worker", "--name", "serve", "--with-parent"]
    command += ["--parent", str(os.getpid())]
    while not stop.is_set():
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as worker:
            while worker.poll() is None and not stop.wait(0.2):
                pass
            worker.kill()  # A job goes on from its checkpoint at the next start.
        if not stop.wait(1) and worker.returncode:
            logger.warning("the worker ended with status %d, and starts again", worker.returncode)


def serve_http(listener: socket.socket) -> None:
    """Returns on Ctrl-C."""
    from fieldstudy.operations.web_server import WebServer

    _allow_many_sockets()
    WebServer(listener, threads=THREADS).run()


@contextmanager
def serving_https(host: str, port: int) -> Iterator[int]:
    """HTTPS from the laptop's own certificate authority, on the port yielded."""
    from fieldstudy.fieldwork.certificates import server_certificate
    from fieldstudy.operations.relay import Relay
    from fieldstudy.operations.web_server import WebServer

    with network.listen(host, port) as listener, network.listen("127.0.0.1", 0) as inner:
        addresses = network.own_addresses() if host == network.EVERYWHERE else [host]
        spare = network.virtual_addresses().intersection(addresses)
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(*server_certificate(addresses, spare=spare if len(spare) < len(addresses) else ()))
        relay = Relay(listener, tls, inner.getsockname())
        server = WebServer(inner, threads=THREADS, relayed=relay.origin_of)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        try:
            with relay.running():
                yield listener.getsockname()[1]
        finally:
            server.stop()
            thread.join(5)


def _allow_many_sockets() -> None:
    """A Mac starts a program with room for 256, and a phone on HTTPS takes three."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
