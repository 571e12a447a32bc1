import pytest

from mtbias.models import translators
from tests.support.tiny_translators import save_tiny_translator

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    return save_tiny_translator("marian", tmp_path_factory.mktemp("marian"))


@pytest.mark.parametrize(
    ("cublas", "options", "engine", "device", "said"),
    [
        (True, {}, "ctranslate2", None, ""),
        (False, {}, "transformers", None, "transformers engine runs on the GPU"),
        (False, {"precision": "int8"}, "ctranslate2", "cpu", "runs on the CPU"),
        (False, {"engine": "ctranslate2"}, "ctranslate2", "cpu", "runs on the CPU"),
    ],
)
def test_a_gpu_without_cublas_12_falls_back_and_says_so(
    marian, monkeypatch, capsys, cublas, options, engine, device, said
):
    monkeypatch.setattr(translators, "choose_device", lambda wanted=None: wanted or "cuda")
    monkeypatch.setattr(translators, "ctranslate2_has_cublas", lambda: cublas)

    translator = translators.load_translator(marian, source="en", target="de", **options)

    assert (translator.engine, translator._device) == (engine, device)
    assert [said in warning for warning in translator.warnings] == ([True] if said else [])
    assert ("cuBLAS 12" in capsys.readouterr().err) == bool(said)
