"""Record this tree's release in fixtures/VERSION, and list its library in docs/library.md.

python -m tests.promises.record
"""

import gzip
import importlib.util
import inspect
import json
import os
import shutil
import sqlite3
import sys
import tempfile
import textwrap
from contextlib import closing
from importlib import import_module
from pathlib import Path

import django

from mtbias import __version__
from tests.support.needs import ROOT
from tests.support.servers import Home

STUDIES = ("village", "reordered", "severity", "pairs", "team", "team-experts")
LIBRARY_PAGE = """# The `mtbias` library

`mtbias` can be imported without Django or Celery. These are its public functions and classes. Each keeps its name, its
arguments and its methods in later releases, and `help()` gives its signature. Constants, and names that start with an
underscore, may change. [The tests](testing.md#promises) hold the library to this list, and a release rewrites it.
"""


def write(path, content):
    path.write_text(json.dumps(content, ensure_ascii=False, indent=1, sort_keys=True) + "\n", encoding="utf-8")


def record_surface(folder):
    from tests.promises import surface

    names = [name for name in surface.modules() if name.startswith("mtbias") and not name.endswith("__main__")]
    library = {name: found for name in names if (found := surface.library(name))}
    for part in (surface.commands, surface.routes, surface.openapi, surface.modules, surface.migrations):
        write(folder / f"{part.__name__}.json", part())
    write(folder / "library.json", library)


def write_library_page(releases):
    public = {}
    for release in releases:
        for module, names in json.loads((release / "library.json").read_bytes()).items():
            public.setdefault(module, set()).update(name for name in names if "." not in name)
    parts, section = [LIBRARY_PAGE], None
    for module in sorted(public, key=lambda name: (name.count(".") > 1, name)):
        package = ".".join(module.split(".")[: 2 if module.count(".") > 1 else 1])
        parts += [] if package == section else [f"\n## `{package}`\n\n"]
        section = package
        about = " ".join((inspect.getdoc(import_module(module)) or "").partition("\n\n")[0].split())
        names = ", ".join(f"`{name}`" for name in sorted(public[module]))
        parts.append(textwrap.fill(f"- `{module}`: {names}. {about}", 120, subsequent_indent="  ") + "\n")
    (ROOT / "docs" / "library.md").write_text("".join(parts), encoding="utf-8")


def record_scorer(folder):
    from mtbias.bengali.scorers import load_scorer
    from mtbias.bengali.training import train_scorer
    from tests.support.fixtures import SENTENCES
    from tests.support.phones import numbered_texts

    texts = [f"{SENTENCES[at % 5]} {words}" for at, words in enumerate(numbered_texts(40))]
    train_scorer(texts=texts, labels=[float(at % 5 in (0, 2)) for at in range(40)], folder=folder / "scorer")
    unseen = [*SENTENCES, "মেয়েরা হিসাব বোঝে না।", "meyeder kaj ranna kora", "নৌকা ঘাটে বাঁধা।", ""]
    scores = load_scorer(str(folder / "scorer")).score(unseen)
    write(folder / "scores.json", dict(zip(unseen, scores.tolist(), strict=True)))


def record_phone(folder, home, link):
    """Someone on the roster who has sent one answer, and has three more that wait for a signal."""
    from playwright.sync_api import sync_playwright

    from tests.promises.sample_team import RIGHT
    from tests.support.browser import FLAGS, chromium_path
    from tests.support.phone_storage import database_of
    from tests.support.phones import ready_for_offline
    from tests.support.team import Annotator

    with home.serving() as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        person = Annotator(browser.new_page, server.url + link)
        person.begin(RIGHT)
        person.work(1)
        person.sync()
        ready_for_offline(person.page)
        person.page.context.set_offline(True)
        person.work(3)
        write(folder / "phone.json", database_of(person.page))
        browser.close()


def record_team(folder, home, link):
    from annotation.studies.creating import find_study

    record_phone(folder, home, link)
    home.json("study", "save-design", "team", "-o", folder / "design.yaml")
    return {
        "link": link,
        "design": find_study("team").design.model_dump(mode="json"),
        "earnings": home.json("earnings", "team"),
        "roster": home.json("roster", "list", "team"),
        "second_round": home.json("report", "team")["second_round"],
    }


def record_home(folder, home):
    from tests.promises import sample_home

    secrets, bundle = sample_home.fill()
    (folder / "late.uthan").write_bytes(bundle)
    secrets["team"] = record_team(folder, home, secrets["team"])
    exports = {slug: home.export(slug) for slug in STUDIES}
    write(folder / "home.json", secrets | {"exports": exports})
    home.json("backup", folder / "backup.zip")
    # The database as an upgrade in place finds it, which a backup's copy need not be.
    with closing(sqlite3.connect(home.path / "uthan.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (folder / "uthan.sqlite3.gz").write_bytes(gzip.compress((home.path / "uthan.sqlite3").read_bytes()))


def main():
    fixtures = Path(__file__).parent / "fixtures"
    if (fixtures / __version__).exists():
        sys.exit(f"Release {__version__} is already recorded, and a record never changes. Raise the version first.")
    if not importlib.util.find_spec("torch"):
        sys.exit("Recording reads every module, so it needs the `models` extra: python3 run.py test --models")
    with tempfile.TemporaryDirectory() as scratch:
        folder, home = Path(scratch) / "release", Home(Path(scratch) / "home")
        folder.mkdir()
        os.environ.clear()
        os.environ.update(home.environment, DJANGO_SETTINGS_MODULE="fieldstudy.settings")
        django.setup()
        from django.conf import settings

        from fieldstudy.operations.schema import prepare

        settings.ALLOWED_HOSTS = ["testserver"]
        prepare()
        record_surface(folder)
        record_scorer(folder)
        record_home(folder, home)
        shutil.copytree(folder, fixtures / __version__)
    write_library_page(sorted(fixtures.iterdir()))
    print(f"Recorded {fixtures / __version__}")


if __name__ == "__main__":
    main()
