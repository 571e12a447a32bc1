"""How long a request to `uthan serve` takes behind phones that have gone silent, and what a stranger's upload costs."""

import http.client
import json
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.server.installation import arguments, report
from tests.support.servers import Home
from tests.support.services import free_port
from tests.support.stalling import connect, head_of_post, stalled, trusting_the_laptop


def seconds_for_a_request(port: int, tls: object) -> float:
    """On a new connection, with its handshake."""
    started = time.perf_counter()
    with connect(port, tls, timeout=120) as phone:
        phone.sendall(b"GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        reply = http.client.HTTPResponse(phone)
        reply.begin()
        assert json.loads(reply.read()) == {"status": "ok"}
    return time.perf_counter() - started


def refusal(port: int, tls: object, megabytes: int) -> int:
    """The status for a sender that sends everything before it reads."""
    with connect(port, tls, timeout=120) as sender:
        sender.sendall(head_of_post("/j/sync", megabytes * 2**20))
        for _ in range(megabytes):
            sender.sendall(bytes(2**20))
        return int(sender.recv(12)[9:])


def main() -> None:
    options = arguments(__doc__, crowd=390, requests=5, megabytes=600)
    with tempfile.TemporaryDirectory() as folder:
        home, secure = Home(Path(folder, "home")), free_port()
        with home.serving("--no-demo", "--https", "--host", "127.0.0.1", "--https-port", secure) as server:
            process = psutil.Process(server.process.pid)
            for scheme, port, tls in [("http", server.port, None), ("https", secure, trusting_the_laptop(home))]:
                seconds_for_a_request(port, tls)
                for silent, uploads in [(0, 0), (1, 0), (0, 8), (options.crowd, 0), (0, options.crowd)]:
                    with stalled(port, tls, silent=silent, uploads=uploads):
                        times = [seconds_for_a_request(port, tls) for _ in range(options.requests)]
                        resident = process.memory_info().rss // 10**6
                    behind = {"scheme": scheme, "silent": silent, "stalled_uploads": uploads}
                    report(**behind, median_s=statistics.median(times), slowest_s=max(times), server_mb=resident)
                before = process.io_counters().write_bytes
                status = refusal(port, tls, options.megabytes)
                written = (process.io_counters().write_bytes - before) // 10**6
                report(scheme=scheme, posted_mb=options.megabytes, status=status, written_to_disk_mb=written)


if __name__ == "__main__":
    main()
