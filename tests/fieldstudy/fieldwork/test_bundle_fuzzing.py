"""Whatever a file holds, reading it ends in the bundle that was sealed or in a clear refusal."""

import io
import json
import random

import pytest
from nacl.public import PrivateKey

from fieldstudy.fieldwork.bundles.format import Reader, public_key
from mtbias.errors import UserError
from tests.support.field import part, seal, upload

STUDY_KEY = "11" * 32
CLIPS = [{"id": f"clip-{number}", "person": "someone", "included": True} for number in range(2)]
MANIFEST = {"format": 1, "records": [{"id": "one", "kind": "note", "text": "নোট"}], "clips": CLIPS}
ODD = [None, True, -1, 0, 2**70, 1.5, float("nan"), "", "\0", "\ud800", "নারী", "x" * 300, [], [[]], {}, {"clip": {}}]


def mutated(dice, content):
    content = bytearray(content)
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(content) + 1)
        content[at : at + dice.choice([0, 1, 1, 4, 50, 5000])] = dice.randbytes(dice.choice([0, 1, 1, 4, 50]))
    return bytes(content)


def with_an_odd_value(dice, value):
    if isinstance(value, dict | list) and value and dice.random() < 0.85:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        changed = value.copy()
        changed[key] = with_an_odd_value(dice, value[key])
        return changed
    return dice.choice(ODD)


def opened(content):
    try:
        reader = Reader(io.BytesIO(content), secret_key=STUDY_KEY)
    except UserError:
        return None
    return reader.manifest.model_dump(), [audio for _, audio in reader.clips()]


def sealed(manifest):
    return seal([manifest, b"first", b"second"], study_key=public_key(STUDY_KEY), secret_key=PrivateKey(b"\2" * 32))


def test_no_single_changed_byte_or_cut_goes_unnoticed():
    content = b"".join(sealed(json.dumps(MANIFEST).encode()))
    assert opened(content) == (MANIFEST, [b"first", b"second"])

    for at in range(len(content)):
        assert opened(content[:at]) is None
        assert opened(content[:at] + bytes([content[at] ^ 0x20]) + content[at + 1 :]) is None


@pytest.mark.slow
def test_damage_is_caught_even_when_the_checksums_are_made_to_fit():
    dice, parts = random.Random(4), sealed(json.dumps(MANIFEST).encode())
    for _ in range(5000):
        at = dice.randrange(1, len(parts))
        resummed = b"".join([*parts[:at], part(mutated(dice, parts[at][4:-16])), *parts[at + 1 :]])
        for content in (resummed, mutated(dice, b"".join(parts))):
            assert opened(content) in (None, (MANIFEST, [b"first", b"second"]))


def test_a_manifest_nested_too_deeply_is_refused():
    assert opened(b"".join(sealed(b"[" * 100_000))) is None


@pytest.mark.slow
def test_nonsense_from_an_enrolled_phone_is_refused_or_held_and_never_fails_the_job(study, phone):
    dice = random.Random(4)
    phone.walk_in()
    phone.answer(phone.items[0], biased="no")
    phone.example("কথা", audio=b"sound")
    phone.queue("viewing", skit="school")
    phone.queue("understanding", when="before", edition=1, values={"land": "fair"})
    phone.queue("removal", of="something")
    phone.queue("note", text="নোট", step="skit")
    for number in range(250):
        records = [record | {"id": f"{number}-{at}"} for at, record in enumerate(phone.outbox)]
        manifest = {"format": 1, "records": records, "clips": [phone.clips[0][0] | {"included": True}]}
        odd = (
            with_an_odd_value(dice, manifest)
            if number % 3
            else manifest | {"records": with_an_odd_value(dice, records)}
        )
        parts = seal([json.dumps(odd).encode(), b"sound"], study_key=phone.plan["study_key"], secret_key=phone.key)

        bundle = upload(study, b"".join(parts))

        assert bundle.stage in ("imported", "refused"), (odd, bundle.job.error)
