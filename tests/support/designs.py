"""Small designs for tests, and reading a study back as its users do."""

import json

from annotation.design.parts import check_design
from annotation.design.types import KINDS
from annotation.exchange.exporting.writing import export_study
from tests.support.editor import Fields


def question(name, kind="choice", options=("yes", "no"), **more):
    offered = [{"value": one, "label": {"en": one.capitalize()}, "unsure": one == "unsure"} for one in options]
    prompt = {"en": f"Is it {name}?"}
    return {"name": name, "type": kind, "prompt": prompt, "options": offered * KINDS[kind].has_options} | more


def design(*questions, found=("yes",)):
    consent = {part: {"en": "May we?"} for part in ("take_part", "record", "publish")}
    data = {"languages": ["en"], "welcome": {"en": "Welcome"}, "consent": consent}
    return check_design(data | {"questions": list(questions), "found": list(found)})


def exported(study, folder, **options):
    export_study(study=study, path=folder / "export.jsonl", **options)
    return [json.loads(line) for line in (folder / "export.jsonl").read_text(encoding="utf-8").splitlines()]


def page_of(client, address):
    """What a browser would send for the page's fields."""
    return Fields(client.get(address).text).values
