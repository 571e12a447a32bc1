import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from mtbias.models.encoders import Encoder
from mtbias.models.loading import ModelError, load_network, load_tokenizer, resolve
from mtbias.models.scripts import mismatch
from tests.support.small_models import encoder_folder, scratch_model_cache  # noqa: F401

TEXTS = ["She is a doctor.", "The river rose all night and by morning the road to the market was gone.", "Hello"]


@pytest.fixture
def folder(encoder_folder):  # noqa: F811
    return encoder_folder


def token_states(folder, text):
    model = resolve(folder)
    return load_network(model)(**load_tokenizer(model)(text, return_tensors="pt"))[0][0].detach().numpy()


def unit(vector):
    return vector / np.linalg.norm(vector)


def test_sorting_and_padding_change_no_vector(folder):
    expected = [unit(token_states(folder, text).mean(axis=0)) for text in TEXTS]

    np.testing.assert_allclose(Encoder(folder, runtime="exact").encode(TEXTS), expected, atol=1e-5)


def test_a_model_laid_out_like_labse_uses_its_first_token_and_dense_layer(folder, tmp_path):
    from safetensors.numpy import save_file

    copy = Path(shutil.copytree(folder, tmp_path / "model"))
    modules = {"1_Pooling": {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}}
    modules["2_Dense"] = {"activation_function": "torch.nn.modules.activation.Tanh"}
    for name, config in modules.items():
        (copy / name).mkdir()
        (copy / name / "config.json").write_text(json.dumps(config), encoding="utf-8")
    listing = [{"path": name, "type": f"sentence_transformers.models.{name[2:]}"} for name in modules]
    (copy / "modules.json").write_text(json.dumps(listing), encoding="utf-8")
    weight, bias = np.random.default_rng(0).normal(0, 0.1, (16, 384)).astype("f"), np.ones(16, "f")
    save_file({"linear.weight": weight, "linear.bias": bias}, copy / "2_Dense" / "model.safetensors")

    expected = [unit(np.tanh(weight @ token_states(folder, text)[0] + bias)) for text in TEXTS]
    np.testing.assert_allclose(Encoder(copy, runtime="exact").encode(TEXTS), expected, atol=1e-4)


def test_any_text_gets_a_vector(folder):
    encoder = Encoder(folder, runtime="exact")

    vectors = encoder.encode(["", " ", "নারী " * 200_000, "😡", "\ud83d", "\0"])

    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert encoder.encode([]).shape == (0, 384)


def test_an_english_model_is_not_taken_to_know_bengali(folder):
    tokenizer = load_tokenizer(resolve(folder))

    assert mismatch("m", tokenizer, TEXTS, what="the texts") == []
    assert "Bengali script" in mismatch("m", tokenizer, ["এক নারী এল"], what="the texts")[0]


@pytest.mark.slow
def test_int8_stays_close_to_the_original_and_is_converted_once(folder, monkeypatch):
    fast = Encoder(folder, runtime="int8")
    cosines = (fast.encode(TEXTS) * Encoder(folder, runtime="exact").encode(TEXTS)).sum(axis=1)
    assert cosines.min() > 0.98

    monkeypatch.setattr("mtbias.models.int8._convert", pytest.fail)
    assert "|int8|" in Encoder(folder, runtime="int8").signature


@pytest.mark.slow
def test_a_model_that_int8_spoils_runs_exactly_and_says_so(folder, monkeypatch, tmp_path):
    monkeypatch.setenv("MTBIAS_CACHE", str(tmp_path))
    monkeypatch.setattr("mtbias.models.int8.LEAST_COSINE", 1.0)

    assert "|exact|" in Encoder(folder).signature
    with pytest.raises(ModelError, match="loses too much"):
        Encoder(folder, runtime="int8")


@pytest.mark.slow
def test_the_words_stay_out_of_the_graph_and_are_made_again_if_lost(folder, tmp_path):
    before = Encoder(folder, runtime="int8", keep_in=tmp_path).encode(TEXTS)
    [graph], [words] = tmp_path.glob("*.onnx"), tmp_path.glob("*.npy")
    assert graph.stat().st_size < words.stat().st_size / 10

    words.write_bytes(words.read_bytes()[:1000])
    with pytest.raises(ModelError, match=r"words\.npy is damaged"):
        Encoder(folder, runtime="int8", keep_in=tmp_path).encode(TEXTS)
    words.unlink()
    np.testing.assert_array_equal(Encoder(folder, runtime="int8", keep_in=tmp_path).encode(TEXTS), before)
