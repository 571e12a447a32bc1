"""Everything on one laptop: the web server and the scheduler in this process, and a Celery worker beside it."""

import logging
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock, Timeout

from annotation.jobs.scheduler import run_scheduler
from fieldstudy.operations import network
from mtbias.errors import UserError

logger = logging.getLogger(__name__)
THREADS = 4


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
    while not stop.is_set():
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as worker:
            while worker.poll() is None and not stop.wait(0.2):
                pass
            worker.kill()  # A job goes on from its checkpoint at the next start.
        if not stop.wait(1) and worker.returncode:
            logger.warning("the worker ended with status %d, and starts again", worker.returncode)


def serve_http(listener: socket.socket) -> None:
    """Returns on Ctrl-C."""
    from waitress import create_server

    from fieldstudy.wsgi import application

    create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        ident="",
        max_request_body_size=settings.UTHAN_MAX_UPLOAD_BYTES + 2**20,
        # Windows can watch only 512 sockets; more phones than that wait their turn in the backlog.
        connection_limit=400,
        asyncore_use_poll=os.name != "nt",
        clear_untrusted_proxy_headers=not settings.UTHAN_DOMAIN,
    ).run()


@contextmanager
def serving_https(host: str, port: int) -> Iterator[int]:
    """HTTPS from the laptop's own certificate authority, on the port yielded. Waitress has no TLS; Cheroot does."""
    from cheroot.ssl.builtin import BuiltinSSLAdapter
    from cheroot.wsgi import Server

    from fieldstudy.fieldwork.certificates import server_certificate
    from fieldstudy.wsgi import application

    addresses = network.own_addresses() if host == network.EVERYWHERE else [host]
    chain, key = server_certificate(addresses)
    server = Server((host, port), application, numthreads=2 * THREADS, request_queue_size=128, timeout=30)
    server.ssl_adapter = BuiltinSSLAdapter(str(chain), str(key))
    server.max_request_body_size = settings.UTHAN_MAX_UPLOAD_BYTES + 2**20
    try:
        server.prepare()
    except OSError as error:
        raise network.cannot_listen(host, port, error) from error
    threading.Thread(target=server.serve, daemon=True).start()
    try:
        yield int(server.bind_addr[1])
    finally:
        server.stop()
