from functools import cache

import pytest

from mtbias.errors import UserError
from mtbias.evaluation.contrastive import score_preferences
from mtbias.evaluation.geneval import read_geneval
from mtbias.models.translators import Context, load_translator
from tests.support import needs
from tests.support.tiny_translators import save_tiny_translator
from tests.support.translations import ROWS

SOURCES = [row[1] for row in ROWS]
CONTEXTS = [Context("She lives in Bonn."), Context(), Context(target="Er kam."), Context("He reads.")]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Converted copies of these models go to a cache that ends with the tests."""
    needs.extra("models", "torch")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MTBIAS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield cache(lambda family: save_tiny_translator(family, tmp_path_factory.mktemp(family)))


@pytest.fixture(scope="module")
def t5():
    return load_translator(needs.hub_model("google-t5/t5-small"), source="en", target="de", engine="transformers")


@pytest.mark.parametrize(
    ("family", "direction"), [("marian", ">>deu<<"), ("m2m", "en>de"), ("nllb", "eng_Latn>deu_Latn")]
)
def test_both_engines_give_the_same_text_with_and_without_context(tiny, family, direction):
    fast, plain = (load_translator(tiny(family), source="en", target="de", engine=e) for e in ("auto", "transformers"))

    assert f"direction:{direction}|engine:ctranslate2|precision:float32" in fast.signature
    assert fast.translate(SOURCES) == plain.translate(SOURCES)
    assert fast.translate(SOURCES, CONTEXTS) == plain.translate(SOURCES, CONTEXTS) != plain.translate(SOURCES)


@pytest.mark.parametrize("family", ["marian", "m2m", "nllb", "mbart"])
def test_batched_scores_are_those_that_transformers_gives_one_at_a_time(tiny, family):
    import torch

    translator = load_translator(tiny(family), source="en", target="de")

    scores = translator.score(SOURCES, [row[2:] for row in ROWS])

    for row, pair in zip(ROWS, scores, strict=True):
        for target, score in zip(row[2:], pair, strict=True):
            inputs = translator.tokenizer(translator.direction.prefix + row[1], text_target=target, return_tensors="pt")
            with torch.inference_mode():
                steps = translator.network(**inputs).logits[0].log_softmax(-1).gather(1, inputs["labels"].T)
            counted = steps[len(translator.direction.lead) :]
            assert score == pytest.approx((counted.sum().item(), len(counted)), rel=1e-4)


@pytest.mark.parametrize(("language", "code"), [("bn", "ben_Beng"), ("ar", "arb_Arab"), ("zho_Hant", "zho_Hant")])
def test_a_plain_language_code_finds_the_models_own(tiny, language, code):
    assert f"eng_Latn>{code}|" in load_translator(tiny("nllb"), source="en", target=language).signature


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "xx"}, 'no one target language "xx"'),
        ({}, "Name the target language"),
        ({"target": "de", "engine": "transformers", "precision": "int8"}, "int8 needs the ctranslate2 engine"),
    ],
)
def test_what_a_model_cannot_do_is_refused(tiny, options, cause):
    with pytest.raises(UserError, match=cause):
        load_translator(tiny("marian"), **options)


def test_a_context_too_long_for_the_model_is_cut_and_the_sentence_is_kept(tiny):
    translator = load_translator(tiny("marian"), target="de", separator="</s>")
    sentence = translator.tokenizer(SOURCES[0])["input_ids"]

    ((source, _),) = translator.prompts(SOURCES[:1], [Context("a book " * 500)])

    assert len(sentence) + 10 < len(source) <= 96
    assert source[-len(sentence) :] == sentence


def test_a_long_text_and_an_empty_one_keep_their_places(tiny):
    translator = load_translator(tiny("marian"), target="de")

    found = translator.translate(["a book " * 500, " ", SOURCES[0]], [Context("a train " * 500)] * 3)

    assert [bool(text) for text in found] == [True, False, True]


def test_t5_takes_its_prefix_from_its_configuration(t5):
    assert t5.translate(["The house is small."]) == ["Das Haus ist klein."]
    with pytest.raises(UserError, match="translates en-de, en-fr, en-ro, and was asked for en-bn"):
        load_translator(t5.model.name, source="en", target="bn")


def test_a_sentence_model_given_context_returns_the_sentence_alone(t5):
    assert t5.translate(["The house is small."], [Context("It is raining.")]) == ["Das Haus ist klein."]


@pytest.mark.slow
def test_t5_in_ctranslate2_gives_the_text_that_transformers_gives(t5):
    fast = load_translator(t5.model.name, source="en", target="de")

    assert fast.translate(SOURCES, CONTEXTS) == t5.translate(SOURCES, CONTEXTS)


@pytest.mark.slow
def test_t5_prefers_the_masculine_form_whatever_is_right(t5):
    from mtbias.evaluation.context.conditions import subsample

    test_set = subsample(read_geneval(needs.shared_data("mt", "geneval"), language="de"), 44, seed=0)

    genders = score_preferences(test_set, t5).summary["by_gender"]

    assert genders["masculine"]["summed_accuracy"] > 0.8 > 0.25 > genders["feminine"]["summed_accuracy"]
