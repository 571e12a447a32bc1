"""What users stored with any release opens whole. sample_home.py says what each home holds; its keys are throwaways."""

import gzip
import hashlib
import io
import json
import sqlite3
import urllib.request
import zipfile
from contextlib import closing

import pytest

from mtbias.bengali.scorers import load_scorer
from tests.promises.surface import RELEASES
from tests.support.phones import HttpPhone
from tests.support.servers import wait_until

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
# Tables whose rows are worked out again, or expire.
PASSING = {"annotation_snapshot", "annotation_throttle", "annotation_lease", "django_session", "sqlite_sequence"}


def test_a_trained_scorer_gives_the_scores_that_it_gave(release):
    scores = json.loads((release / "scores.json").read_bytes())

    assert load_scorer(str(release / "scorer")).score(list(scores)) == pytest.approx(list(scores.values()), abs=1e-5)


def restore_the_backup(release, home):
    home.json("restore", release / "backup.zip")


def upgrade_in_place(release, home):
    with zipfile.ZipFile(release / "backup.zip") as archive:
        archive.extractall(home.path, [name for name in archive.namelist() if "/" in name])
    (home.path / "uthan.sqlite3").write_bytes(gzip.decompress((release / "uthan.sqlite3.gz").read_bytes()))


each_way_in = pytest.mark.parametrize(
    "open_it", [restore_the_backup, pytest.param(upgrade_in_place, marks=pytest.mark.brief)]
)


def rows_in(path):
    with closing(sqlite3.connect(path)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        return {name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for name in tables - PASSING}


def meaning(slug, line):
    """What an exported item says, whichever version's export value stands for "yes"."""
    kept = {key: line[key] for key in ("id", "text", "source", "gold", "shown", "origins")}
    kept["answers"] = [
        {key: answer[key] for key in ("id", "annotator", "values", "how", "version", "counted")}
        for answer in line["answers"]
    ]
    # Release 1.0.0 labelled a study wrongly once its first question had moved.
    kept["label"] = line["label"] if slug != "reordered" else None
    return json.loads(json.dumps(kept).replace('"unfair"', '"yes"'))


@each_way_in
def test_a_home_keeps_every_row_file_and_answer(release, open_it, home, tmp_path):
    open_it(release, home)

    for slug, lines in json.loads((release / "home.json").read_bytes())["exports"].items():
        assert [meaning(slug, line) for line in home.export(slug)] == [meaning(slug, line) for line in lines]
    with zipfile.ZipFile(release / "backup.zip") as archive:
        before, after = rows_in(archive.extract("database.sqlite3", tmp_path)), rows_in(home.path / "uthan.sqlite3")
        assert {table: count for table, count in before.items() if after.get(table, 0) < count} == {}
        files = [name for name in archive.namelist() if name.startswith(("media/", "keys/"))]
        assert {name.split("/")[1] for name in files} >= {"clips", "releases", "voices"}
        assert [name for name in files if (home.path / name).read_bytes() != archive.read(name)] == []
    with closing(sqlite3.connect(home.path / "uthan.sqlite3")) as database:
        seeks = "SELECT DISTINCT seeks FROM annotation_study s LEFT JOIN annotation_aim a ON a.study_id = s.id"
        if release == RELEASES[0]:
            assert database.execute(seeks).fetchall() == [("any",)], "a stored study keeps its one ranking"
        assert database.execute("SELECT 1 FROM annotation_item WHERE script = 'bengali'").fetchone()


@each_way_in
def test_a_homes_token_release_phone_and_late_bundle_still_work(release, open_it, home):
    stored = json.loads((release / "home.json").read_bytes())
    open_it(release, home)

    with home.serving() as server:

        def get(path):
            headers = {"Authorization": f"Bearer {stored['api_token']}"}
            request = urllib.request.Request(f"{server.url}/api/v1/studies/{path}", headers=headers)
            with urllib.request.urlopen(request) as reply:
                return reply.read()

        for slug in stored["exports"]:
            wait_until(lambda slug=slug: json.loads(get(f"{slug}/report")).get("stale") is False, f"{slug}'s report")
        (frozen,) = json.loads(get("village/releases"))["results"]
        archive = get(f"village/releases/{frozen['number']}/file")
        assert hashlib.sha256(archive).hexdigest() == frozen["sha256"]
        assert zipfile.ZipFile(io.BytesIO(archive)).testzip() is None
        assert ['"maybe"' in held["reason"] for held in json.loads(get("village/held"))["results"]] == [True]
        errors = [job["error"] for job in json.loads(get("village/jobs"))["results"] if job["error"]]
        assert ['"absent"' in error for error in errors] == [True]

        phone = HttpPhone(None, server.url)
        phone.token, phone.person, phone.joined = stored["phone"]["token"], stored["phone"]["person"], True
        phone.sync(pack=5)
        phone.answer(phone.items[0], version=3, biased="no")
        assert "held" not in phone.sync()
    home.json("import-bundle", "village", release / "late.uthan")

    before, after = (
        sum(len(line["answers"]) for line in lines) for lines in (stored["exports"]["village"], home.export("village"))
    )
    assert after == before + 2
