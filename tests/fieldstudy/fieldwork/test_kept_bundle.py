"""Phones in the field may run an old client. The bundles in fixtures/ were saved by real ones: never change them."""

import hashlib
import json
from pathlib import Path

import pytest

from annotation.items.adding import start_batch
from annotation.models.people import Phone
from fieldstudy.fieldwork.models.sessions import FieldStudy
from tests.support.field import plan, upload

KEPT = sorted(Path(__file__).with_name("fixtures").glob("*.uthan"))


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_a_bundle_from_an_earlier_release_still_imports(study, path):
    known = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    batch, session = start_batch(study=study, source="kept"), plan(study)
    for pk, text in known["items"].items():
        study.items.create(pk=pk, key=pk, ident=pk, batch=batch, text=text, draw=0, needs=3)
    FieldStudy.objects.update(bundle_key=known["study_secret_key"])
    phone = Phone.objects.create(study=study, token_hash="kept", session_key=session.key)
    session.phones.create(phone=phone, slot=1, public_key=known["phone_public_key"])

    bundle = upload(study, path.read_bytes())

    assert (bundle.error, study.held_records.count()) == ("", 0)
    answers = study.answers.filter(current=True).values_list("participant__code", "item", "first", "how")
    assert sorted(map(list, answers)) == known["answers"]
    assert sorted(hashlib.sha256(clip.file.read()).hexdigest() for clip in study.clips.all()) == known["clips"]
    assert [note.text for note in session.notes.all()] == known["notes"]
    assert study.contributions.count() == known["examples"]


def test_the_shipped_tweetnacl_is_release_1_0_3_as_its_makers_built_it():
    library = Path(__file__).parents[3] / "fieldstudy/fieldwork/client/vendor/nacl-fast.min.js"

    digest = hashlib.sha256(library.read_bytes()).hexdigest()

    assert digest == "3ec535c004aeeb225785d8e93fb33bf99f52e399bd7dfc01969b5629baea5131"
