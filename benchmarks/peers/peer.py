"""What the peers share: an environment of their own, processes to start and stop, and a way to time them."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

import platformdirs
import psutil
import requests

CACHE = Path(os.environ.get("UTHAN_PEERS") or platformdirs.user_cache_path("uthan-peers"))
PASSWORD = "a long benchmark password"
QUESTION, LABELS = "Is this unfair to someone because of their gender?", ["yes", "no", "unsure"]

T = TypeVar("T")


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    """Of the server and its workers, not of the client."""


class Session(requests.Session):
    """Talks to one local server, and raises on any refusal."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url, self.trust_env = url, False

    def request(self, method: Any, url: Any, *arguments: Any, **options: Any) -> requests.Response:
        if token := self.cookies.get("csrftoken"):
            self.headers["X-CSRFToken"] = token
        response = super().request(method, self.url + url, *arguments, **options)
        if not response.ok:
            raise requests.HTTPError(f"{method} {url}: {response.status_code} {response.text[:500]}")
        return response


class Peer:
    name: str
    packages: Sequence[str] = ()

    def __enter__(self) -> Self:
        self._scratch = tempfile.TemporaryDirectory(prefix=f"{self.name}-", ignore_cleanup_errors=True)
        self.home = Path(self._scratch.name)
        self._processes: list[subprocess.Popen[bytes]] = []
        self.environment: dict[str, str] = {}
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        self._scratch.cleanup()

    def start(self) -> None:
        raise NotImplementedError

    def import_items(self, texts: Sequence[str]) -> Timing:
        """Into a new project, which the other methods then use."""
        raise NotImplementedError

    def answerer(self, client: int) -> Callable[[int], None]:
        """Log someone in, and return what sends their answer to the item at a place, in one request."""
        raise NotImplementedError

    def export(self) -> tuple[Timing, bytes]:
        raise NotImplementedError

    def answers_a_second(self, *, clients: int, each: int) -> tuple[float, Timing]:
        """Each client answers `each` items of their own. The first is not timed, since it warms the server up."""
        answerers = [self.answerer(client) for client in range(clients)]
        for client, answer in enumerate(answerers):
            answer(client * each)

        def work(client: int) -> None:
            for place in range(client * each + 1, (client + 1) * each):
                answerers[client](place)

        with ThreadPoolExecutor(clients) as pool:
            timing, _ = self.timed(lambda: list(pool.map(work, range(clients))))
        return clients * (each - 1) / timing.seconds, timing

    def answer_all(self, count: int) -> None:
        """Give each of the first `count` items one answer."""
        self.answers_a_second(clients=4, each=count // 4)

    def timed(self, work: Callable[[], T]) -> tuple[Timing, T]:
        cpu, started = self._cpu_seconds(), time.perf_counter()
        result = work()
        return Timing(time.perf_counter() - started, self._cpu_seconds() - cpu), result

    def memory_mib(self) -> float:
        return sum(process.memory_info().rss for process in self._family()) / 2**20

    def program(self, name: str) -> str:
        """A program in the peer's environment, which is made on first use."""
        folder = CACHE / self.name
        programs, marker = folder / ("Scripts" if os.name == "nt" else "bin"), folder / "installed.txt"
        if not marker.exists() or marker.read_text(encoding="utf-8").split() != list(self.packages):
            subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
            subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", *self.packages], check=True)
            marker.write_text("\n".join(self.packages), encoding="utf-8")
        return str(programs / name)

    def run(self, *command: str) -> None:
        if self.spawn(*command).wait():
            raise RuntimeError(f"{self.name} failed:\n{self._log()}")
        self._processes.pop()

    def spawn(self, *command: str) -> subprocess.Popen[bytes]:
        ours = ("PYTHONPATH", "DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL")
        environment = {name: value for name, value in os.environ.items() if name not in ours} | self.environment
        with (self.home / "output.log").open("ab") as log:
            self._processes.append(subprocess.Popen(command, cwd=self.home, env=environment, stdout=log, stderr=log))
        return self._processes[-1]

    def wait_for(self, ready: Callable[[], T], seconds: float = 900) -> T:
        deadline = time.monotonic() + seconds
        while True:
            with suppress(requests.ConnectionError):
                if result := ready():
                    return result
            if time.monotonic() > deadline or any(process.poll() is not None for process in self._processes):
                raise RuntimeError(f"{self.name} stopped, or took too long:\n{self._log()}")
            time.sleep(0.1)

    def stop(self) -> None:
        for process in self._family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        while self._processes:
            self._processes.pop().wait()

    def _family(self) -> list[psutil.Process]:
        parents = [psutil.Process(process.pid) for process in self._processes if process.poll() is None]
        return [member for parent in parents for member in (parent, *parent.children(recursive=True))]

    def _cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:4]) for process in self._family())

    def _log(self) -> str:
        return (self.home / "output.log").read_text(encoding="utf-8", errors="replace")[-3000:]
