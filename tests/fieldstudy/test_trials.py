"""The trials of benchmarks/server, made small. They assert what must hold, and nothing about time."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import needs
from tests.support.servers import Home

pytestmark = pytest.mark.slow
SOUND = {"lost": 0, "doubled": 0, "miscounted": 0}


@pytest.fixture(params=["sqlite", "postgres"])
def trial(request, tmp_path):
    if request.param == "postgres":
        needs.server_programs()

    def run(name, *options):
        command = [sys.executable, "-m", f"benchmarks.server.{name}", "--database", request.param, *options]
        done = subprocess.run(command, env=Home(tmp_path).environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        result = json.loads(done.stdout)
        assert {name: result[name] for name in SOUND} == SOUND
        assert result["acknowledged"]
        return result

    return run


def test_killing_any_process_loses_no_answer_and_every_job_finishes(trial):
    result = trial("faults", "--rounds", "2")

    assert result["jobs_running_at_a_kill"]
    assert (result["jobs_unfinished"], result["imports_wrong"], result["exports_wrong"]) == ([], 0, 0)


def test_a_rush_of_phones_meets_no_error_but_try_later(trial):
    result = trial("rush", "--phones", "40", "--items", "5000")

    assert result["acknowledged"] == 40 * 200
    assert set(result["replies"]) <= {"200", "429", "503"}


def test_a_full_disk_gives_a_clear_error_no_receipt_and_no_damage(trial):
    if sys.platform != "linux" or os.geteuid():
        needs.lacking("needs root on Linux, to mount a small disk")

    result = trial("full_disk")

    assert (result["status"] in ("503", "507"), result["receipts_when_full"], result["integrity"]) == (True, 0, "ok")
    assert "Free some space" in result["doctor"]
