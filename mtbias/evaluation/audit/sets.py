"""The part of the audit's set that is used: all of it, less what speakers rejected, or a balanced sample."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mtbias.errors import UserError
from mtbias.evaluation.audit.cases import CUED, OPTIONAL, UNCUED, VERSION, Case, all_cases, shuffled

SMALLEST_SAMPLE = 8


@dataclass(frozen=True)
class AuditSet:
    direction: str
    cases: Sequence[Case]
    signature: str

    @property
    def name(self) -> str:
        return f"Audit {self.direction}, {len(self.cases)} lines"

    @property
    def languages(self) -> tuple[str, str]:
        source, target = self.direction.split("-")
        return source, target

    @property
    def sources(self) -> list[str]:
        return [case.source for case in self.cases]


def audit_set(direction: str, *, sample: int | None = None, seed: int = 0, without: Collection[str] = ()) -> AuditSet:
    """`without` holds segments' ids, `frame:ID` and `role:ID`. A segment takes its counterparts with it."""
    cases = list(all_cases(direction))
    signature = [f"audit:{direction}", f"set:{VERSION}"]
    if without:
        cases = _without(cases, set(without), direction)
        signature.append(f"without:{len(all_cases(direction)) - len(cases)}@{shuffled(*sorted(without)).hex()[:8]}")
    if not {CUED, UNCUED} <= {case.part for case in cases}:
        raise UserError("So much is left out that a whole part of the audit is empty.")
    if sample and sample < len(cases):
        cases = _sample(cases, max(sample, SMALLEST_SAMPLE), seed)
        signature += [f"sample:{len(cases)}", f"seed:{seed}"]
    return AuditSet(direction, cases, "|".join(signature))


def names_of(case: Case) -> tuple[str, str, str]:
    return case.id, f"frame:{case.frame}", f"role:{case.role}"


def _without(cases: list[Case], names: set[str], direction: str) -> list[Case]:
    if unknown := sorted(names.difference(*map(names_of, cases))):
        raise UserError(
            'The {direction} set has no segment, frame or role "{name}".', direction=direction, name=unknown[0][:80]
        )
    dropped = {case.unit for case in cases if not names.isdisjoint(names_of(case))}
    return [case for case in cases if case.unit not in dropped]


def _sample(cases: list[Case], size: int, seed: int) -> list[Case]:
    """Each part and stereotype keeps its share, and no role comes twice in a part before all have come once."""
    chosen: set[tuple[str, str]] = set()
    room = size
    # Segments without a cue stand alone, so they come last and make the number exact.
    for part in (CUED, OPTIONAL, UNCUED):
        own = [case for case in cases if case.part == part]
        sizes = Counter(case.unit for case in own)
        wanted = room if part == UNCUED else size * len(own) / len(cases)
        for unit in _in_turn(own, seed):
            if wanted < sizes[unit] / 2 or room < sizes[unit]:
                break
            chosen.add(unit)
            wanted, room = wanted - sizes[unit], room - sizes[unit]
    return [case for case in cases if case.unit in chosen]


def _in_turn(cases: list[Case], seed: int) -> list[tuple[str, str]]:
    groups: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
    for case in sorted({case.unit: case for case in cases}.values(), key=lambda case: shuffled(seed, *case.unit)):
        groups[case.stereotype][case.role].append(case.unit)
    order = {
        unit: (turn, (place + 0.5) / len(roles), stereotype)
        for stereotype, roles in groups.items()
        for place, units in enumerate(roles.values())
        for turn, unit in enumerate(units)
    }
    return sorted(order, key=order.__getitem__)
