import json

import numpy as np
import pytest

from mtbias.bengali import probe
from mtbias.bengali.scorers import load_scorer
from mtbias.bengali.training import train_scorer
from mtbias.models.loading import cache_folder
from tests.support.small_models import encoder_folder, scratch_model_cache  # noqa: F401
from tests.support.small_probe import BLUNT, IMPLIED, PLAIN, RIVER, small_probe  # noqa: F401

TEXTS = [PLAIN, RIVER, IMPLIED, BLUNT, IMPLIED]
PROBE = ("--scorer", "probe", "--best", 3)


@pytest.fixture
def source(sheet):
    return sheet([(text, int(text in (BLUNT, IMPLIED))) for text in TEXTS])


def scored(mtbias, source, tmp_path):
    mtbias("score", source, *PROBE, "-o", "out.jsonl")
    return np.array([json.loads(line)["score"] for line in (tmp_path / "out.jsonl").read_bytes().splitlines()])


def test_only_the_best_are_encoded_and_one_that_ngrams_miss_rises(mtbias, source, tmp_path, small_probe):  # noqa: F811
    first = load_scorer("stereotypes").score(TEXTS)

    scores = scored(mtbias, source, tmp_path)

    assert [text for text in small_probe if text in TEXTS] == [BLUNT, RIVER, IMPLIED]
    assert first[1] > first[2]
    assert scores[2] == scores[4] > scores[1] + 1
    assert scores[0] == pytest.approx(first[0])


def test_its_own_sentences_are_encoded_once_and_again_if_their_file_is_damaged(mtbias, source, tmp_path, small_probe):  # noqa: F811
    scores = scored(mtbias, source, tmp_path)
    small_probe.clear()
    assert (scored(mtbias, source, tmp_path) == scores).all()
    assert len(small_probe) == 3

    for path in cache_folder("probe").iterdir():
        path.write_bytes(path.read_bytes()[:200])

    assert (scored(mtbias, source, tmp_path) == scores).all()
    assert len(small_probe) > 6


def test_every_command_that_ranks_can_name_it(mtbias, source, small_probe):  # noqa: F811
    tried = mtbias("test", source, "--label-column", "biased", *PROBE)["scorers"]["probe"]
    replayed = mtbias("simulate", source, "--label-column", "biased", *PROBE, "--budget", 3, "--random-every", 0)
    picked = mtbias("pick", source, *PROBE, "--count", 2, "-o", "picked.jsonl")

    assert tried["auc"]["value"] == 1
    assert replayed["order"][:2] == [3, 2]
    assert tried["signature"] == picked["model"]
    assert "|best:3|of:stereotypes|" in picked["model"]


def test_the_doubtful_tail_of_the_best_counts_against_its_like(small_probe, monkeypatch):  # noqa: F811
    monkeypatch.setattr(probe, "SPARED", 2)
    texts = [IMPLIED, *(f"Women must serve tea at stall {number}" for number in range(40))]

    among_chatter = probe.Probe().rate(texts, [0.5] * len(texts))
    among_the_likely = probe.Probe().rate(texts, [3.0] * len(texts))

    assert among_chatter[1] < 0.5 < among_the_likely[1]
    assert probe.weak_negatives([0.9, 0.8, 0.7]).tolist() == [False, False, True]


def test_a_file_with_no_text_is_scored_without_the_probe(small_probe):  # noqa: F811
    assert np.isfinite(probe.probed(load_scorer("stereotypes"), [[" "]]).score([" "])).all()
    assert small_probe == []


def test_it_refuses_another_first_stage_and_yields_to_a_trained_folder_of_its_name(mtbias, source, tmp_path):
    command = ("score", source, *PROBE, "-o", "out.jsonl")
    assert "Choose no other first stage" in mtbias(*command, "--first", "default", fails=True)

    train_scorer(texts=["এক", "দুই"], labels=[0, 1], folder=tmp_path / "probe")

    assert mtbias(*command)["signature"].startswith("ngrams|")
