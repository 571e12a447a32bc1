"""The time to get a pack of 500 items, with their texts, from a small study and from a very large one."""

import statistics

from benchmarks.server.installation import arguments, ranked_study, report, running
from benchmarks.server.phones import Phone


def main() -> None:
    options = arguments(__doc__, small=10_000, large=1_000_000)
    with running(options.database) as installation:
        codes = {size: ranked_study(f"of-{size}", size)[1] for size in (options.small, options.large)}
        seconds: dict[int, list[float]] = {size: [] for size in codes}
        # In turn, so that both meet the same noise.
        for _ in range(15):
            for size, code in codes.items():
                phone = Phone(installation, code)
                reply = phone.insist({"pack": {"person": phone.person, "size": 500, "texts": True}})
                assert len(reply["items"]) == 500
                seconds[size] += phone.seconds
        small, large = (statistics.median(times) * 1000 for times in seconds.values())
        report(database=options.database, small_ms=small, large_ms=large, ratio=large / small)


if __name__ == "__main__":
    main()
