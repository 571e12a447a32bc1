"""A real restore, in the place of the data and on a new laptop, with a field session that the backup never saw."""

import json
import subprocess
import sys

import pytest

from tests.support.servers import Home

SET_UP = """
import django, json, sys
django.setup()
from django.test.utils import setup_test_environment
setup_test_environment()
from annotation.models.studies import Study
from tests.support.field import FieldPhone, plan
from tests.support.phones import redesign
study = Study.objects.get()
"""
A_DAY = """
redesign(study, welcome={"en": "Lost"})
phone = FieldPhone.enrolled(plan(study))
phone.walk_in()
phone.answer(phone.items[0], version=2, biased="no")
open(sys.argv[1], "wb").write(phone.bundle())
print("null")
"""
GOING_ON = """
redesign(study, welcome={"en": "Another"})
print(json.dumps([study.version, plan(study).number, study.answers.count()]))
"""


def run(home, script, *arguments):
    environment = home.environment | {"DJANGO_SETTINGS_MODULE": "fieldstudy.settings"}
    done = subprocess.run([sys.executable, "-c", SET_UP + script, *arguments], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


@pytest.mark.parametrize("laptop", ["same", pytest.param("new", marks=pytest.mark.slow)])
def test_a_later_sessions_bundle_is_held_and_no_number_is_given_again(village, tmp_path, laptop):
    backup, bundle = tmp_path / "backup.zip", tmp_path / "day.uthan"
    village.json("backup", backup)
    run(village, A_DAY, bundle)
    home = village if laptop == "same" else Home(tmp_path / "new")

    home.json("restore", backup, "--replace")

    receipt = home.json("import-bundle", bundle)
    assert (receipt["session"], receipt["phone"], receipt["held"], receipt["unknown_phone"]) == (1, 1, 3, True)
    assert run(home, GOING_ON) == [101, 101, 0]
