import json
import zipfile

import pytest

from tests.support.phones import HttpPhone
from tests.support.servers import Home
from tests.support.services import Postgres


def answer_all(village, server, said):
    phone = HttpPhone(village.code, server.url)
    phone.enrol()
    phone.sync(pack=5)
    for item in phone.items:
        phone.answer(item, biased=said)
    phone.sync()
    return phone


def said(home):
    return [sorted(answer["values"]["biased"] for answer in line["answers"]) for line in home.export("village")]


@pytest.mark.slow
def test_a_laptop_moves_to_postgresql_and_back_and_its_phones_keep_syncing(village, home, tmp_path):
    (village.path / "media" / "উঠান.bin").write_bytes(b"\0sound")
    with village.serving() as server:
        phone = answer_all(village, server, "yes")
        village.json("backup", tmp_path / "laptop.zip")

    with Postgres("fsync=off") as postgres:
        moved = Home(tmp_path / "server", DATABASE_URL=postgres.url)
        assert moved.json("restore", tmp_path / "laptop.zip")["answers"] == 5
        with moved.serving() as server:
            phone.url = server.url
            phone.enrol()
            phone.answer(phone.items[0], biased="no")
            assert "held" not in phone.sync()
            moved.json("backup", tmp_path / "server.zip")

    home.json("restore", tmp_path / "server.zip")
    assert sorted(said(home)) == [["no", "yes"]] + [["yes"]] * 4
    for name in ("media/উঠান.bin", "keys/secret-key"):
        assert (home.path / name).read_bytes() == (village.path / name).read_bytes()


@pytest.mark.slow
def test_restoring_over_studies_must_be_asked_for_and_keeps_withdrawals(village, tmp_path):
    backup, more = tmp_path / "backup.zip", tmp_path / "more.txt"
    with village.serving() as server:
        leaving, _ = answer_all(village, server, "yes"), answer_all(village, server, "no")
        village.json("backup", backup)
        newcomer = answer_all(village, server, "unsure")
        for phone in (leaving, newcomer):
            phone.queue("withdrawal")
            phone.sync()
        assert "already running" in village.error("restore", backup, "--replace")
    assert "--replace" in village.error("restore", backup)

    restored = village.json("restore", backup, "--replace")

    assert (restored["withdrawals_kept"], said(village)) == (2, [["no"]] * 5)
    assert zipfile.is_zipfile(restored["previous"])
    more.write_text("পরে আসা একটি বাক্য", encoding="utf-8")
    village.json("import", "village", more)
    village.json("rank", "village")
    with village.serving() as server:
        phone = HttpPhone(village.code, server.url)
        phone.enrol()
        phone.sync(pack=10)
    assert max(item["id"] for item in phone.items) > 10**12


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(members.pop("manifest.json"))
        change(members, manifest)
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return target


def escaping(members, manifest):
    members["media/../../outside"] = members["keys/secret-key"]
    manifest["files"]["media/../../outside"] = manifest["files"]["keys/secret-key"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda members, manifest: members.update({"keys/secret-key": b"other"}), "does not match its checksum"),
        (lambda members, manifest: members.pop("database.sqlite3"), "damaged"),
        (lambda members, manifest: manifest.update(format=2), "later Uthan"),
        (lambda members, manifest: manifest.pop("kind"), "not an Uthan backup"),
        (escaping, "no Uthan backup would"),
        (None, "cut short"),
    ],
)
def test_a_bad_backup_is_refused_with_the_cause_and_changes_nothing(village, tmp_path, change, cause):
    good, bad = tmp_path / "good.zip", tmp_path / "bad.zip"
    village.json("backup", good)
    if change:
        rewritten(good, bad, change)
    else:
        bad.write_bytes(good.read_bytes()[:-100])
    kept = [village.path / "uthan.sqlite3", village.path / "keys/secret-key"]
    before = [path.read_bytes() for path in kept]

    assert cause in village.error("restore", bad, "--replace")
    assert [path.read_bytes() for path in kept] == before
