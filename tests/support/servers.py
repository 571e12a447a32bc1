"""An installation of its own, used through the real commands."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.support.needs import ROOT

DATABASE = "uthan.sqlite3"


def wait_until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


class Home:
    seconds_to_start = 120

    def __init__(self, path, **environment):
        self.path = Path(path)
        inherited = {"DATABASE_URL", "DJANGO_SETTINGS_MODULE", "REDIS_URL"}
        self.environment = {name: value for name, value in os.environ.items() if name not in inherited}
        self.environment |= {"UTHAN_HOME": str(path), "PYTHONPATH": str(ROOT), **environment}

    def command(self, *arguments):
        return [sys.executable, "-m", "fieldstudy", *map(str, arguments)]

    def run(self, *arguments):
        return subprocess.run(self.command(*arguments), env=self.environment, capture_output=True, encoding="utf-8")

    def error(self, *arguments):
        """The one line with which a command refuses."""
        done = self.run(*arguments)
        assert (done.returncode != 0, done.stdout, done.stderr.count("\n")) == (True, "", 1), done
        return done.stderr

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def export(self, slug):
        """The study's items, with their answers."""
        path = self.path.with_name(f"{self.path.name}-export.jsonl")
        self.json("export", slug, "-o", path)
        return [json.loads(line) for line in path.read_bytes().splitlines()]

    def start(self, *arguments, port=0):
        """`uthan serve`, with its worker, once it has printed its address."""
        self.path.mkdir(parents=True, exist_ok=True)
        return Server(self, ["serve", "--port", port, *arguments])

    @contextmanager
    def serving(self, *arguments, port=0):
        server = self.start(*arguments, port=port)
        try:
            yield server
        finally:
            server.stop()


class Server:
    def __init__(self, home, arguments):
        self.log = home.path.with_name(f"{home.path.name}-serve.log")
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(home.command(*arguments), env=home.environment, stdout=log, stderr=log)
        try:
            wait_until(
                lambda: "Ctrl-C" in self.output or self.process.poll() is not None,
                "the server to start",
                home.seconds_to_start,
            )
            assert self.process.poll() is None, self.output
        except BaseException:
            self.kill()
            raise
        self.url, port = re.search(r"(https?://[^\s/]+:(\d+))", self.output).groups()
        self.port = int(port)
        login = re.search(r"Password: +(\S+)", self.output)
        self.password = login and login[1]

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A database with every table and no row of ours. Making one takes most of a first start, so it is copied."""
    first = Home(tmp_path_factory.mktemp("migrated") / "home")
    assert first.run("migrate").returncode == 0
    with closing(sqlite3.connect(first.path / DATABASE)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return first.path / DATABASE


def home_with(database, path):
    path.mkdir(mode=0o700)
    shutil.copy(database, path)
    return Home(path)


@pytest.fixture
def home(migrated, tmp_path):
    return home_with(migrated, tmp_path / "home")


@pytest.fixture
def unused_home(tmp_path):
    """One whose folder is not there yet."""
    return Home(tmp_path / "home")
