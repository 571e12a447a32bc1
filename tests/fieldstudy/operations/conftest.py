import shutil

import pytest

from tests.support.fixtures import SENTENCES
from tests.support.servers import Home, home_with


@pytest.fixture(scope="session")
def _prepared(migrated, tmp_path_factory):
    home = home_with(migrated, tmp_path_factory.mktemp("prepared") / "home")
    items = home.path.with_name("items.txt")
    items.write_text("\n".join(SENTENCES), encoding="utf-8")
    home.json("study", "create", "village", "--template", "bias-check", "--no-practice")
    home.json("import", "village", items)
    return home, home.json("invite", "village")["code"]


@pytest.fixture
def village(_prepared, tmp_path):
    """A home with one study of five items. `code` is its invite's."""
    prepared, code = _prepared
    home = Home(shutil.copytree(prepared.path, tmp_path / "village"))
    home.code = code
    return home
