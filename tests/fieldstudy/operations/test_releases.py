"""What each release stored must open, whole, in this one. The fixtures hold model-written text and throwaway keys.

Each folder has the release's `backup.zip`, its live database as `uthan.sqlite3.gz`, and `expected.json`: what its own
export said, and the token of a phone that had joined. They never change.
"""

import gzip
import json
import zipfile
from pathlib import Path

import pytest

from tests.support.phones import HttpPhone

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())


def restore_the_backup(release, home):
    home.json("restore", release / "backup.zip")


def upgrade_in_place(release, home):
    with zipfile.ZipFile(release / "backup.zip") as archive:
        archive.extractall(home.path, [name for name in archive.namelist() if "/" in name])
    (home.path / "uthan.sqlite3").write_bytes(gzip.decompress((release / "uthan.sqlite3.gz").read_bytes()))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.parametrize("open_it", [pytest.param(restore_the_backup, marks=pytest.mark.slow), upgrade_in_place])
def test_a_releases_data_opens_whole_and_its_phone_still_syncs(release, open_it, home):
    expected = json.loads((release / "expected.json").read_bytes())

    open_it(release, home)

    lines = home.export("demo")
    assert [{key: line[key] for key in old} for line, old in zip(lines, expected["items"], strict=True)] == expected[
        "items"
    ]
    with home.serving() as server:
        phone = HttpPhone(None, server.url)
        phone.token, phone.person, phone.joined = expected["token"], expected["person"], True
        phone.sync(pack=5)
        phone.answer(phone.items[0], biased="no")
        assert "held" not in phone.sync()
    assert sum(len(line["answers"]) for line in home.export("demo")) == 1 + sum(len(line["answers"]) for line in lines)
