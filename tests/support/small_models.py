"""The smallest real models that exercise each method."""

import pytest

from tests.support.needs import hub_model

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
T5 = "google-t5/t5-small"
CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def encoder_folder(tmp_path_factory):
    """The first layer of English MiniLM, with its real weights: quick to load, convert and train."""
    name = hub_model(ENGLISH_MINILM)
    from mtbias.models.loading import load_network, load_tokenizer, resolve

    model, folder = resolve(name), tmp_path_factory.getbasetemp() / "one-layer"
    if not folder.exists():
        load_network(model, num_hidden_layers=1).save_pretrained(folder)
        load_tokenizer(model).save_pretrained(folder)
    return str(folder)


@pytest.fixture(autouse=True)
def scratch_model_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("MTBIAS_CACHE", str(tmp_path_factory.getbasetemp() / "mtbias-cache"))


def separable_examples(count=40):
    """Texts and labels that a model can tell apart in a few steps."""
    chores = ["cook", "clean", "obey", "sew", "serve"]
    rivers = ["Padma", "Meghna", "Jamuna", "Teesta", "Surma"]
    texts = [
        f"Women must {chores[n % 5]} for {n} hours" if n % 2 else f"The {rivers[n % 5]} river rose by {n} inches"
        for n in range(count)
    ]
    return texts, [n % 2 for n in range(count)]
