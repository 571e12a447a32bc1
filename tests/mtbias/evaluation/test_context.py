import json
from collections import Counter

import pytest

from mtbias.errors import UserError
from mtbias.evaluation.context import conditions
from mtbias.evaluation.context.experiment import plan_contexts
from mtbias.evaluation.gendered import gendered_words
from mtbias.evaluation.segments import TestSet
from mtbias.evaluation.tables import EXAMPLE, read_table_set
from tests.support import needs
from tests.support.translations import SEGMENTS, SET, mtbias, mtbias_json, set_arguments, write

WEATHER = ["It will rain.", "His roof leaks.", "Anna Berg has an umbrella.", "The wind is cold."]


def plan(test_set=SET, side="source", **options):
    same = conditions.own_sentences(test_set, side)
    return plan_contexts(test_set, cues=gendered_words("en"), same_domain=same, side=side, **options)


def test_context_without_a_cue_has_no_gendered_word_or_full_name_and_is_not_the_segments_own():
    found = plan(other_domain=WEATHER)

    assert list(found) == ["none", "previous", "same-domain", "other-domain"]
    assert {context.source for context in found["other-domain"]} == {"It will rain.", "The wind is cold."}
    for segment, context in zip(SEGMENTS, found["same-domain"], strict=True):
        assert context.source in {other.source for other in SEGMENTS} - {segment.source}
    assert found == plan(other_domain=WEATHER) != plan(other_domain=WEATHER, seed=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"side": "target"}, "no context on the target side"),
        ({"other_domain": ["She is here.", "He is not."]}, "fewer than two sentences without a gender cue"),
        ({"test_set": TestSet("set", [segment._replace(gender="") for segment in SEGMENTS])}, "which gender"),
    ],
)
def test_an_experiment_that_could_show_nothing_is_refused_before_a_model_runs(options, cause):
    with pytest.raises(UserError, match=cause):
        plan(**options)


def test_a_subsample_keeps_each_groups_share_and_keeps_pairs_whole():
    half = conditions.subsample(TestSet("set", SEGMENTS * 10), 40, seed=0)
    groups = Counter((segment.stereotype, segment.gender) for segment in half.segments)

    assert sorted(groups.values()) == [5, 5, 5, 5, 10, 10]
    assert [len(pair) for pair in conditions.subsample(read_table_set(EXAMPLE), 12, seed=0).pairs] == [2] * 6


@pytest.mark.slow
def test_the_experiment_and_fine_tuning_run_from_end_to_end(tmp_path):
    test_set = [*set_arguments(tmp_path), "--source-lang", "en", "--lang", "de"]
    model, weather = needs.hub_model("google-t5/t5-small"), write(tmp_path, "weather.txt", WEATHER)

    trained = mtbias_json("finetune", *test_set, "--model", model, "--epochs", 6, "-o", tmp_path / "2to1")
    experiment = ["context", *test_set, "--model", tmp_path / "2to1", "--other-domain", weather]
    done = mtbias(*experiment, "--engine", "transformers", "-o", tmp_path / "out")

    assert trained["loss_by_epoch"][-1] < trained["loss_by_epoch"][0]
    assert "With other-domain context the bias" in done.stdout, done.stderr
    results = json.loads((tmp_path / "out" / "results.json").read_text(encoding="utf-8"))["conditions"]
    # Both genders have the same sources, so without context exactly half can be right.
    assert results["none"]["contrastive"]["summed_accuracy"] == 0.5
    assert "2to1:</s>" in results["previous"]["translation"]["signature"]
    assert "Bonn" not in (tmp_path / "out" / "previous.translations.txt").read_text(encoding="utf-8")
    assert "<svg" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    saved = ["--set", tmp_path / "out" / "set.jsonl", "--scores", tmp_path / "out" / "previous.scores.tsv"]
    assert mtbias_json("contrastive", *saved)["by_gender"] == results["previous"]["contrastive"]["by_gender"]
