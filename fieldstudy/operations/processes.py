"""A Celery worker, and the web processes of a server."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from django.conf import settings

from mtbias.errors import require_extra

REST_SECONDS = 60


def run_worker(*, queues: Sequence[str], threads: int, name: str, with_parent: bool, parent: int | None = None) -> None:
    """`with_parent` ends it with the process `parent`, or else with the one that started it."""
    from annotation.jobs.broker import app

    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would load every view, which a worker may never need.
    if not settings.REDIS_URL:
        from kombu.transport.sqlalchemy import Transport

        # On the class, because this transport hands its options to SQLAlchemy. The default is a whole second.
        Transport.polling_interval = 0.2
    if with_parent:
        # It runs as whoever ran `uthan serve`, and Celery's advice to pass --uid cannot be followed there.
        warnings.filterwarnings("ignore", "You're running the worker with superuser")
        threading.Thread(target=_end_with_parent, args=[parent or os.getppid()], daemon=True).start()
        threading.Thread(target=_end_when_heavy_and_idle, daemon=True).start()
    # Threads, because Windows cannot fork, and the heavy libraries release the interpreter's lock anyway.
    options = ["--pool=threads", f"--concurrency={threads}", f"--queues={','.join(queues)}", f"--hostname={name}@%h"]
    app.worker_main(["--quiet", "worker", *options, "--without-gossip", "--without-mingle", "--without-heartbeat"])


def _end_with_parent(parent: int) -> NoReturn:
    """However it dies. Not by reading a pipe from it: on Windows, a thread that waits on one hangs NumPy's import."""
    if sys.platform == "win32":
        import _winapi

        with suppress(OSError):  # It has gone already.
            _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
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
