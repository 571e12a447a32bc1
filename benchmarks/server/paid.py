"""The time of a sync of 20 answers and of an idle one, in a study that pays, by how much the person has done."""

import statistics
import time
import uuid

from benchmarks.server.installation import arguments, ranked_study, report, running

TURNS, BATCH = 9, 20


def main() -> None:
    options = arguments(__doc__, few=20, many=5000)
    with running(options.database) as installation:
        from annotation.answering.syncing import SyncRequest, sync
        from annotation.pay.rates import set_rate

        def timed(phone, items):
            said = {"person": phone.token_hash, "version": 1, "values": {"biased": "no"}}
            records = [said | {"id": str(uuid.uuid4()), "item": item} for item in items]
            started = time.perf_counter()
            assert sync(phone=phone, request=SyncRequest(records=records, news=True, pay=""))["pay"]["people"]
            return (time.perf_counter() - started) * 1000

        study, _, items = ranked_study("paid", options.many + TURNS * BATCH)
        set_rate(study=study, amount="2.50")
        # The web server and its workers would only add noise.
        for name, service in installation.services.items():
            if name != "postgres":
                service.kill()
        phones = {name: study.phones.create(token_hash=name) for name in ("few", "many")}
        for name, phone in phones.items():
            for start in range(0, getattr(options, name), BATCH):
                timed(phone, items[start : start + BATCH])
        times = {f"{name}_{kind}ms": [] for name in phones for kind in ("", "idle_")}
        for start in range(options.many, len(items), BATCH):
            for name, phone in phones.items():
                times[f"{name}_ms"].append(timed(phone, items[start : start + BATCH]))
                times[f"{name}_idle_ms"].append(timed(phone, []))
        report(database=options.database, **{name: statistics.median(each) for name, each in times.items()})


if __name__ == "__main__":
    main()
