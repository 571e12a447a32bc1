"""A team's ledger, roster, second round, design file and unsent answers, from each release that had them."""

import json
from decimal import Decimal

import pytest

from annotation.design.files import read_design_file
from tests.promises.surface import RELEASES
from tests.promises.test_stored import restore_the_backup, upgrade_in_place
from tests.support import phones
from tests.support.browser import PHONE
from tests.support.phone_storage import plant

pytestmark = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)


def test_a_design_file_loses_nothing(release):
    with (release / "design.yaml").open("rb") as file:
        design = read_design_file(file).model_dump(mode="json")
    stored = json.loads((release / "home.json").read_bytes())["team"]["design"]

    assert holds(design, stored)


def holds(now, then):
    """Whether `now` says all that `then` did. It may say more."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], part) for name, part in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("open_it", [pytest.param(restore_the_backup, marks=pytest.mark.slow), upgrade_in_place])
def test_the_ledger_stands_and_a_phones_queue_is_paid_at_its_rate(release, open_it, home, new_page):
    stored = json.loads((release / "home.json").read_bytes())["team"]
    open_it(release, home)
    assert holds(home.json("earnings", "team"), stored["earnings"])
    assert holds(home.json("roster", "list", "team"), stored["roster"])
    assert holds(home.json("report", "team")["second_round"], stored["second_round"])

    home.json("pay", "rate", "team", 100)
    with home.serving() as server:
        phone = new_page(**PHONE)
        plant(phone, server.url, **json.loads((release / "phone.json").read_bytes()))
        phone.goto(server.url + stored["link"])
        phones.until(phone, "window.sync && view")
        phones.synced(phone)

    def earned(ledger):
        return sum(Decimal(line["earned"]) for line in ledger["people"])

    assert earned(home.json("earnings", "team")) == earned(stored["earnings"]) + 3 * 3
