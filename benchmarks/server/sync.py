"""Answers a second from 8 clients, at one and at 50 in a request. `--peers N` measures the N fastest peers too."""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.server.installation import arguments, ranked_study, report, running, sentences, settle
from benchmarks.server.phones import Phone, audit

CLIENTS = 8


def measure_peers(count: int) -> None:
    from benchmarks.peers.doccano import Doccano
    from benchmarks.peers.label_studio import LabelStudio
    from benchmarks.peers.potato import Potato

    for kind in (Potato, Doccano, LabelStudio)[:count]:
        with kind() as peer:
            peer.import_items(list(sentences(10_000)))
            rate, timing = peer.answers_a_second(clients=CLIENTS, each=50)
        report(
            tool=peer.name, at_a_time=1, answers_a_second=rate, cpu_ms_each=timing.cpu_seconds / (CLIENTS * 50) * 1000
        )


def main() -> None:
    options = arguments(__doc__, peers=0)
    measure_peers(options.peers)
    with running(options.database) as installation:
        study, code, items = ranked_study("sync", 10_000)
        for at_a_time, each in ((1, 250), (50, 3000)):
            phones = [Phone(installation, code) for _ in range(CLIENTS)]
            work = [phone.answers((items * 2)[n * 1250 : n * 1250 + each]) for n, phone in enumerate(phones)]
            settle()
            cpu, started = installation.cpu_seconds(), time.perf_counter()
            with ThreadPoolExecutor(CLIENTS) as pool:
                list(pool.map(Phone.send, phones, work, [at_a_time] * CLIENTS))
            seconds, cpu = time.perf_counter() - started, installation.cpu_seconds() - cpu
            figures = {"answers_a_second": CLIENTS * each / seconds, "cpu_ms_each": cpu / (CLIENTS * each) * 1000}
            report(tool=f"uthan on {options.database}", at_a_time=at_a_time, **figures, **audit(study, phones))


if __name__ == "__main__":
    main()
