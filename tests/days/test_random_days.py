"""Seeded days of the real client and the real server, checked after each step. UTHAN_SEEDS=0:500 runs more."""

import os
import random

import pytest

from tests.days.courtyard import FieldDay
from tests.days.handsets import UP
from tests.days.remote import RemoteDay

STEPS = 30
# By default a few, and those that have found a fault.
SEEDS = range(*map(int, chosen.split(":"))) if (chosen := os.environ.get("UTHAN_SEEDS")) else [*range(10), 213, 294]

pytestmark = pytest.mark.long


def steps_of(kind, seed):
    """Each day does without about half of the kinds of step, so that the rest meet each other more often."""
    chance = random.Random(f"steps {seed}")
    odds = {name: odds for name, odds in kind.ODDS.items() if name in kind.USUAL or chance.random() < 0.5}
    return chance.choices(list(odds), list(odds.values()), k=STEPS)


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_lost_misfiled_or_kept_after_withdrawal_and_no_screen_lies(day_of, seed):
    day = day_of((RemoteDay, FieldDay)[seed % 2], seed=seed)
    day.begin()
    for name in steps_of(type(day), seed):
        day.step(name)
    # Evening: everything comes home, the oldest bundle last.
    for phone in day.phones:
        day.step("weather", phone, UP)
        day.step("sync", phone)
    for bundle in day.bundles[:1]:
        day.step("upload_bundle", bundle)
