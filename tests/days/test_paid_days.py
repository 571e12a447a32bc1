"""Seeded days of a study that pays, checked after each step. UTHAN_SEEDS=0:500 runs more."""

import os

import pytest

from tests.days.handsets import UP
from tests.days.pay import PaidFieldDay, PaidRemoteDay
from tests.days.test_random_days import steps_of

SEEDS = range(*map(int, chosen.split(":"))) if (chosen := os.environ.get("UTHAN_SEEDS")) else range(2)

pytestmark = pytest.mark.long


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledger_and_the_phones_agree_with_a_count_of_the_work(day_of, seed):
    day = day_of((PaidRemoteDay, PaidFieldDay)[seed % 2], seed=seed)
    day.begin()
    for name in steps_of(type(day), seed):
        day.step(name)
    for _ in range(2):
        for phone in day.phones:
            day.step("weather", phone, UP)
            day.step("sync", phone)
        day.step("review")
    for bundle in day.bundles[:1]:
        day.step("upload_bundle", bundle)
    print(f"exact comparisons: {day.compared}")
