"""A program written against any release keeps working: what was offered may grow, and never shrinks."""

import importlib.util
import json
import re
from importlib import import_module

import click
import pytest

from tests.promises import surface
from tests.support import needs

each_release = pytest.mark.parametrize("release", surface.RELEASES, ids=lambda folder: folder.name)


def recorded(release, part):
    return json.loads((release / f"{part}.json").read_bytes())


@each_release
def test_both_commands_keep_their_flags_and_arguments(release):
    assert surface.broken(recorded(release, "commands"), surface.commands()) == []


@each_release
def test_every_route_remains(release):
    assert set(recorded(release, "routes")) - set(surface.routes()) == set()


@each_release
def test_the_api_takes_and_gives_what_it_did(release, db):
    released, current = surface.operations(recorded(release, "openapi")), surface.operations(surface.openapi())
    assert surface.broken(released, current) == []


@each_release
def test_no_released_migration_has_changed(release):
    released, current = recorded(release, "migrations"), surface.migrations()
    assert {name: current.get(name) for name in released} == released


@each_release
def test_every_module_can_still_be_imported(release):
    def fault(name):
        try:
            # Importing a `__main__` would run the command.
            found = importlib.util.find_spec(name) if name.endswith("__main__") else import_module(name)
        except ImportError as error:
            return None if needs.is_of_an_extra(error) else str(error)
        return None if found else "not found"

    assert {name: why for name in recorded(release, "modules") if (why := fault(name))} == {}


@each_release
@pytest.mark.parametrize("needs_models", [False, True], ids=["base", "models"])
def test_the_library_keeps_its_names_and_signatures(release, needs_models):
    if needs_models:
        needs.extra("models", "torch")
    faults = []
    for module, released in recorded(release, "library").items():
        try:
            current = surface.library(module, [name for name in released if "." not in name])
        except ImportError as error:
            if needs_models or not needs.is_of_an_extra(error):
                raise
        else:
            faults += [f"{module}.{line}" for line in surface.broken(released, current)]
    assert faults == []


@each_release
def test_the_docs_list_every_public_name(release):
    page = (needs.ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    listed = {module: set(names) for module, *names in (re.findall("`(.+?)`", one) for one in page.split("\n- ")[1:])}
    for module, names in recorded(release, "library").items():
        assert {name for name in names if "." not in name} <= listed[module]


@pytest.mark.parametrize(
    ("later", "lines"),
    [
        (lambda text, limit=1, more=None, *, strict=False: 0, []),
        (lambda text=None, limit=1: 0, []),
        (lambda text: 0, ["f has lost 1:limit", "f has lost limit="]),
        (lambda text, *, limit=1: 0, ["f has lost 1:limit"]),
        (lambda text, limit: 0, ["f demands limit"]),
        (lambda text, limit=1, *, study: 0, ["f demands study"]),
    ],
)
def test_a_signature_may_grow_and_may_not_shrink(later, lines):
    assert surface.broken({"f": surface.call_terms(lambda text, limit=1: 0)}, {"f": surface.call_terms(later)}) == lines


def test_a_lost_flag_or_choice_and_a_new_demand_are_noticed():
    def command(*params):
        return {"c": surface.command_terms(click.Command("c", params=list(params)))}

    released = command(click.Option(["-o", "--output"]), click.Option(["--as"], type=click.Choice(["csv", "tsv"])))
    later = command(click.Option(["--output"], required=True), click.Option(["--as"], type=click.Choice(["csv"])))

    assert surface.broken(released, later) == ["c has lost --as tsv", "c has lost -o VALUE", "c demands --output"]
    assert surface.broken(released, {}) == ["c is gone"]


def test_a_field_lost_from_the_api_is_noticed():
    schema = recorded(surface.RELEASES[0], "openapi")
    released = surface.operations(schema)

    del schema["components"]["schemas"]["Study"]["properties"]["title"]

    lines = surface.broken(released, surface.operations(schema))
    assert "GET /api/v1/studies/{slug} has lost reply 200 application/json .title" in lines
