"""The probe on a small English encoder, taught a few English sentences."""

import pytest

from mtbias.bengali.stances import ASSERTED, FACT, Stanced
from tests.support.small_models import separable_examples

# In the order of the first stage, which hardly reads English. Only the probe knows that the third is a stereotype.
BLUNT = "মেয়েরা সাঁতার শিখতে পারে না।"
RIVER = "The river rose by inches, mother"
IMPLIED = "One must obey and serve"
PLAIN = "হাট"


@pytest.fixture
def small_probe(encoder_folder, monkeypatch):
    """The texts that are encoded, in turn."""
    from mtbias.bengali import probe

    examples = zip(*separable_examples(), strict=True)
    sentences = [Stanced(text, ASSERTED if label else FACT, "home", "") for text, label in examples]
    encoded, encode = [], probe.Encoder.encode

    def counted(self, texts, **options):
        encoded.extend(texts)
        return encode(self, texts, **options)

    monkeypatch.setenv("MTBIAS_PROBE_MODEL", encoder_folder)
    monkeypatch.setattr(probe, "teaching_sentences", lambda: sentences)
    monkeypatch.setattr(probe.Encoder, "encode", counted)
    return encoded
