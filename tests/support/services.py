"""Real PostgreSQL, Redis and Caddy on loopback, each in a scratch folder.

`python -m tests.support.services COMMAND...` runs a command with DATABASE_URL set to such a PostgreSQL.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support import needs
from tests.support.servers import wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Service:
    """A program that can be killed, with all that it started, and started again."""

    def __init__(self, command, *, port=None, **options):
        self.command, self.port, self.options = [str(part) for part in command], port, options
        self.process = None

    def is_ready(self):
        return self.port is None or listening(self.port)

    def start(self):
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(self.command, stdout=self.log, stderr=self.log, **self.options)
        wait_until(lambda: self.process.poll() is not None or self.is_ready(), f"{self.command[0]} to start")
        assert self.process.poll() is None, self.output
        return self

    @property
    def output(self):
        return os.pread(self.log.fileno(), 2**24, 0).decode(errors="replace")

    def kill(self):
        if self.process.poll() is not None:
            return
        parent = psutil.Process(self.process.pid)
        parent.suspend()  # So that it starts no child behind the listing.
        children = parent.children(recursive=True)
        for process in (parent, *children):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until(lambda: not any(map(is_alive, children)), "the children to end")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Redis(Service):
    def __init__(self):
        program, port = needs.program("redis-server", install="apt install redis-server"), free_port()
        super().__init__([program, "--bind", "127.0.0.1", "--port", port, "--save", ""], port=port)
        self.url = f"redis://127.0.0.1:{port}/0"


class Postgres(Service):
    def __init__(self, *settings, parent=None):
        self.bin = needs.postgres_folder()
        self.folder = Path(tempfile.mkdtemp(prefix="uthan-postgres-", dir=parent))
        # PostgreSQL refuses to run as root.
        options = {"cwd": self.folder} | ({"user": "postgres"} if os.geteuid() == 0 else {})
        if "user" in options:
            shutil.chown(self.folder, "postgres")
        initdb = [
            self.bin / "initdb",
            "-D",
            self.folder,
            "-U",
            "uthan",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        port = free_port()
        flags = [f"--{setting}" for setting in ("listen_addresses=127.0.0.1", "unix_socket_directories=", *settings)]
        super().__init__([self.bin / "postgres", "-D", self.folder, "-p", port, *flags], port=port, **options)
        self.url = f"postgres://uthan@127.0.0.1:{port}/postgres"

    def is_ready(self):
        return (
            subprocess.call([self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port), "-U", "uthan"])
            == 0
        )

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(3)  # Its own quick stop, which also frees its shared memory.
            self.process.wait()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    with Postgres("fsync=off") as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
