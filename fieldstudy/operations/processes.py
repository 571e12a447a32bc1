"""A Celery worker, and the web processes of a server."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Sequence
from typing import NoReturn

from django.conf import settings

from mtbias.errors import require_extra

REST_SECONDS = 60


def run_worker(*, queues: Sequence[str], threads: int, name: str, with_parent: bool) -> None:
    from annotation.jobs.broker import app

    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would load every view, which a worker may never need.
    if not settings.REDIS_URL:
        from kombu.transport.sqlalchemy import Transport

        # On the class, because this transport hands its options to SQLAlchemy. The default is a whole second.
        Transport.polling_interval = 0.2
    if with_parent:
        # It runs as whoever ran `uthan serve`, and Celery's advice to pass --uid cannot be followed there.
        warnings.filterwarnings("ignore", "You're running the worker with superuser")
        for watch in (_end_with_parent, _end_when_heavy_and_idle):
            threading.Thread(target=watch, daemon=True).start()
    # Threads, because Windows cannot fork, and the heavy libraries release the interpreter's lock anyway.
    options = ["--pool=threads", f"--concurrency={threads}", f"--queues={','.join(queues)}", f"--hostname={name}@%h"]
    app.worker_main(["--quiet", "worker", *options, "--without-gossip", "--without-mingle", "--without-heartbeat"])


def _end_with_parent() -> NoReturn:
    """The pipe closes when the parent dies, however it dies."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _end_when_heavy_and_idle() -> NoReturn:
    """Python never unloads a library, so a laptop gets its memory back only from a fresh worker."""
    from annotation.jobs.broker import seconds_at_rest

    while not ("numpy" in sys.modules and seconds_at_rest() > REST_SECONDS):
        time.sleep(5)
    os._exit(0)


def become_web_server(*, host: str, port: int, processes: int) -> NoReturn:
    require_extra("postgres", "gunicorn")
    options = [f"--bind={host}:{port}", f"--workers={processes}", "--threads=4", "--keep-alive=75", "--preload"]
    os.execv(sys.executable, [sys.executable, "-m", "gunicorn", *options, "--log-level=warning", "fieldstudy.wsgi"])
