import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from mtbias.models import loading
from mtbias.models.loading import ModelError, choose_device, load_network, load_tokenizer, resolve
from tests.support.small_models import encoder_folder  # noqa: F401


@pytest.fixture
def folder(encoder_folder, tmp_path):  # noqa: F811
    return Path(shutil.copytree(encoder_folder, tmp_path / "model"))


def test_a_folder_s_revision_follows_its_weights(folder):
    before = resolve(folder).revision
    network = load_network(resolve(folder))
    network.embeddings.LayerNorm.bias.data += 1
    network.save_pretrained(folder.with_name("changed"))

    assert resolve(folder).revision == before != resolve(folder.with_name("changed")).revision


def test_pickled_weights_are_refused(folder):
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")

    with pytest.raises(ModelError, match=r"no \.safetensors weights"):
        resolve(folder)


def test_code_that_comes_with_a_model_never_runs(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')", encoding="utf-8")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")

    with pytest.raises(ModelError, match="needs its own code"):
        load_network(resolve(folder))
    assert not (folder / "ran").exists()


def test_weights_cut_short_are_named(folder):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:5000])

    with pytest.raises(ModelError, match="could not be loaded"):
        load_network(resolve(folder))


def test_an_encoder_is_not_given_a_random_head_to_write_with(folder):
    with pytest.raises(ModelError, match="not of the kind needed"):
        load_network(resolve(folder), "AutoModelForCausalLM")


def test_a_folder_without_a_tokenizer_is_refused(folder):
    for path in [*folder.glob("tokenizer*"), *folder.glob("vocab*")]:
        path.unlink()

    with pytest.raises(ModelError, match=r"tokenizer|could not be loaded"):
        load_tokenizer(resolve(folder))


@pytest.mark.parametrize("name", ["", "../no/such/folder", "মডেল", "a\0b", "~nobody/x"])
def test_a_name_that_is_neither_folder_nor_id(folder, name):
    with pytest.raises(ModelError, match="neither a folder"):
        resolve(name)


def test_a_hub_model_with_only_a_pickle_is_taken_from_the_hub_s_own_conversion(folder, monkeypatch):
    main = folder.with_name("main")
    shutil.copytree(folder, main, ignore=shutil.ignore_patterns("*.safetensors"))
    snapshots, offer = {None: main, "refs/pr/2": folder}, SimpleNamespace(git_reference="refs/pr/2")
    monkeypatch.setattr(loading, "_download", lambda repo, revision: snapshots[revision])
    monkeypatch.setattr("huggingface_hub.get_repo_discussions", lambda *_, **__: [offer])

    assert resolve("someone/old-model").folder == folder


def test_a_device_that_is_not_there(folder):
    with pytest.raises(ModelError, match=r'no device "abacus".*cpu'):
        choose_device("abacus")
