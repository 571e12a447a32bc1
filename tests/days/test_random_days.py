"""Seeded days of the real client and the real server, checked after each step. UTHAN_SEEDS=0:500 runs more."""

import os

import pytest

from tests.days.courtyard import FieldDay
from tests.days.handsets import UP
from tests.days.remote import RemoteDay

STEPS = 30

pytestmark = pytest.mark.long


@pytest.mark.parametrize("seed", range(*map(int, os.environ.get("UTHAN_SEEDS", "0:12").split(":"))))
def test_nothing_is_lost_misfiled_or_kept_after_withdrawal_and_no_screen_lies(day_of, seed):
    day = day_of((RemoteDay, FieldDay)[seed % 2], seed=seed)
    day.begin()
    for name in day.chance.choices(list(day.ODDS), list(day.ODDS.values()), k=STEPS):
        day.step(name)
    # Evening: everything comes home, the oldest bundle last.
    for phone in day.phones:
        day.step("weather", phone, UP)
        day.step("sync", phone)
    for bundle in day.bundles[:1]:
        day.step("upload_bundle", bundle)
