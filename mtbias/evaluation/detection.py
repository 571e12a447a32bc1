"""How well the evaluator finds the gender errors that people find."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from mtbias.statistics.intervals import wilson


def detection(judged: Iterable[tuple[bool, bool]]) -> dict[str, Any]:
    """From (the evaluator says error, people say error). A figure with nothing to count is None."""
    counts = Counter(judged)
    hits, false_alarms, misses = counts[True, True], counts[True, False], counts[False, True]
    totals = {"precision": hits + false_alarms, "recall": hits + misses, "f": hits + false_alarms + misses}
    estimates = {name: [hits / total, *wilson(hits, total)] for name, total in totals.items() if total}
    if "f" in estimates:
        # F is 2J / (1 + J) of the plain share J counted above, so it takes that share's interval with it.
        estimates["f"] = [2 * share / (1 + share) for share in estimates["f"]]
    return {
        "n": counts.total(),
        "hits": hits,
        "false_alarms": false_alarms,
        "misses": misses,
        **{name: estimates[name][0] if name in estimates else None for name in totals},
        "intervals": {name: ends for name, (_, *ends) in estimates.items()},
    }
