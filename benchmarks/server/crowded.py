"""The time of a sync of 20 answers, on items that a few people have answered and on items that thousands have."""

import statistics
import time
import uuid

from benchmarks.server.installation import arguments, ranked_study, report, running


def main() -> None:
    options = arguments(__doc__, few=30, many=3000)
    with running(options.database) as installation:
        from annotation.records.receiving import receive

        def sync(study, items, people):
            records = [
                {"id": str(uuid.uuid4()), "person": person, "item": item, "version": 1, "values": {"biased": said}}
                for person in people
                for item, said in zip(items, ["no", "unsure"] * 10, strict=True)
            ]
            assert len(receive(study=study, records=records, via="sync").stored) == len(records)

        studies = {}
        for crowd in (options.few, options.many):
            study, _, items = ranked_study(f"of-{crowd}", 20)
            studies[crowd] = study, items
        # The web server and its workers would only add noise.
        for name, service in installation.services.items():
            if name != "postgres":
                service.kill()
        for crowd, (study, items) in studies.items():
            for start in range(0, crowd, 30):
                sync(study, items, [f"person-{number}" for number in range(start, start + 30)])
        seconds = {crowd: [] for crowd in studies}
        # In turn, so that both meet the same noise.
        for turn in range(9):
            for crowd, (study, items) in studies.items():
                started = time.perf_counter()
                sync(study, items, [f"newcomer-{turn}"])
                seconds[crowd].append(time.perf_counter() - started)
        few, many = (statistics.median(times) * 1000 for times in seconds.values())
        report(database=options.database, few_ms=few, many_ms=many, ratio=many / few)


if __name__ == "__main__":
    main()
