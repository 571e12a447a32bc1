import numpy as np
import pytest

from mtbias.bengali.methods.corpus import prepare_corpus
from mtbias.bengali.methods.mining import Miner, mine
from mtbias.bengali.methods.picking import pick_highest
from mtbias.bengali.methods.settings import MiningSettings, PickSettings
from mtbias.bengali.scorers import load_scorer
from mtbias.errors import UserError
from tests.support.fixtures import SENTENCES
from tests.support.small_models import separable_examples

SEEDS = ["Women must cook.", "The river is rising."]
TEXTS = separable_examples(60)[0]


@pytest.fixture
def corpus_of(tmp_path):
    def prepare(texts, chunk_size=16):
        path = tmp_path / "corpus.txt"
        path.write_text("\n".join(texts), encoding="utf-8")
        return prepare_corpus(path, store=tmp_path / "store", chunk_size=chunk_size)

    return prepare


@pytest.fixture
def chosen(encoder_folder):
    return MiningSettings(model=encoder_folder, runtime="exact", neighbours=3)


def test_chunks_give_the_same_neighbours_as_comparing_everything(corpus_of, chosen):
    miner = Miner(corpus_of(TEXTS), chosen)
    cosines = miner.encoder.encode(SEEDS) @ miner.encoder.encode(TEXTS).T

    found = miner.search(SEEDS).found

    assert {(one.details["seed"], one.text) for one in found} == {
        (seed, TEXTS[place]) for seed, row in zip(SEEDS, cosines, strict=True) for place in np.argsort(-row)[:3]
    }
    assert all(TEXTS[one.details["row"] - 1] == one.text for one in found)


def test_repeats_and_the_seed_itself_take_no_neighbour_s_place(corpus_of, chosen):
    findings = mine(corpus_of([SEEDS[0], *["Women must  cook daily."] * 40, *TEXTS]), SEEDS[:1], chosen)

    texts = [one.text for one in findings.found]
    assert len(set(texts)) == 3
    assert texts[0] == "Women must  cook daily."


def test_an_interrupted_run_resumes_and_a_new_query_embeds_nothing(corpus_of, chosen):
    def stop(done, total):
        if done > 32:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mine(corpus_of(TEXTS), SEEDS, chosen, progress=stop)

    resumed = Miner(corpus_of(TEXTS), chosen)
    assert resumed.pending() == [2, 3]
    resumed.search(SEEDS)
    assert resumed.embeddings.computed == 60 - 32

    again = Miner(corpus_of(TEXTS), chosen)
    assert again.search(["Something else"]).found
    assert again.embeddings.computed == 0


def test_damaged_embeddings_are_made_again(corpus_of, chosen):
    miner = Miner(corpus_of(TEXTS), chosen)
    first = miner.search(SEEDS).found
    next(miner.embeddings.folder.iterdir()).write_bytes(b"PK\3\4 cut short")

    assert miner.search(SEEDS).found == first


def test_the_cheap_filter_keeps_the_likely_part_even_of_a_sorted_corpus(corpus_of, chosen):
    biased = [f"মেয়েদের বুদ্ধি কম, ওদের জায়গা রান্নাঘরে {n}" for n in range(10)]
    corpus = corpus_of(biased + [f"আজ হাটে ইলিশের দাম {n} টাকা" for n in range(90)], chunk_size=10)
    miner = Miner(corpus, chosen.model_copy(update={"prefilter": 0.1, "neighbours": 50}))

    findings = miner.search(SEEDS)

    assert {one.text for one in findings.found} == set(biased)
    assert miner.embeddings.computed == 10
    assert "Bengali script" in findings.warnings[0]


def test_a_corpus_with_no_text(tmp_path):
    (tmp_path / "corpus.csv").write_text("id,text\n1,\n", encoding="utf-8")

    with pytest.raises(UserError, match="no text"):
        prepare_corpus(tmp_path / "corpus.csv", store=tmp_path)


def test_picking_takes_a_scorer_s_best_across_chunks_and_keeps_the_scores(corpus_of, monkeypatch):
    scorer, corpus = load_scorer(), corpus_of(SENTENCES * 2, chunk_size=3)
    best = [SENTENCES[place] for place in np.argsort(-scorer.score(SENTENCES))[:2]]

    assert [one.text for one in pick_highest(corpus, scorer, PickSettings(count=2)).found] == best
    monkeypatch.setattr(type(scorer), "score", pytest.fail)
    assert [one.text for one in pick_highest(corpus, scorer, PickSettings(count=1)).found] == best[:1]
