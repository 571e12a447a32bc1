import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command


def change(home, statement):
    with closing(sqlite3.connect(home.path / "uthan.sqlite3")) as database, database:
        database.executescript(statement)


def test_an_upgrade_on_a_laptop_backs_up_before_it_migrates(village, home):
    assert village.run("migrate", "sessions", "zero").returncode == 0

    done = village.run("invite", "village")

    (backup,) = (village.path / "backups").iterdir()
    assert (done.returncode, str(backup) in done.stderr) == (0, True)
    # That backup lacks a migration, as one from an earlier release would.
    assert home.json("restore", backup)["studies"] == 1


def test_data_from_a_later_release_is_refused(village):
    change(
        village, "INSERT INTO django_migrations (app, name, applied) VALUES ('annotation', '9999_later', '2099-01-01')"
    )

    assert "later Uthan" in village.error("invite", "village")


@pytest.mark.django_db
def test_every_change_to_a_table_has_its_migration():
    try:
        call_command("makemigrations", check=True, dry_run=True)
    except SystemExit:
        pytest.fail("Run `uthan makemigrations`.")
