import itertools
import json

import pytest

from annotation.design.parts import check_design
from annotation.exchange.exporting.writing import export_study
from annotation.studies.creating import create_study, publish_design
from mtbias.text.files import open_table


@pytest.fixture
def table(tmp_path):
    def table(content, name="comments.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return open_table(tmp_path / name)

    return table


@pytest.fixture
def exported(tmp_path):
    """A study's JSONL export, parsed."""

    def exported(study, **options):
        export_study(study=study, path=tmp_path / "out.jsonl", **options)
        return [json.loads(line) for line in (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()]

    return exported


@pytest.fixture
def study_of_every_type(db):
    """Makes a study that asks one question of each type, all but the first optional."""
    numbers = itertools.count(1)

    def make():
        def options(*values):
            return [{"value": value, "label": {"en": f"It is {value}"}} for value in values]

        kinds = {"multi": options("a", "b"), "scale": options("-1", "0", "1")}
        kinds |= dict.fromkeys(["pair", "best_worst", "spans", "text", "correct"], ())
        questions = [{"name": "biased", "prompt": {"en": "Unfair?"}, "options": options("yes", "no")}]
        questions += [
            {"name": kind, "type": kind, "prompt": {"en": f"{kind}?"}, "options": own, "optional": True}
            for kind, own in kinds.items()
        ]
        study = create_study(slug=f"every-{next(numbers)}", template="bias-check", practice=False)
        design = study.design.model_dump(mode="json") | {"questions": questions, "fits": None, "stereotype": None}
        publish_design(study=study, design=check_design(design))
        study.refresh_from_db()
        return study

    return make
