"""Every figure that MT-GenEval's own script and sacrebleu give for the public data."""

import json
from functools import cache

import pytest

from mtbias.evaluation.accuracy import evaluate, tally
from mtbias.evaluation.geneval import read_geneval
from mtbias.evaluation.groups import by_gender, pick
from mtbias.text.files import read_lines
from tests.support import needs

SPLIT = ("n", "correct", "incorrect", "neutral")


@cache
def published_set(language, split, subset):
    return read_geneval(needs.shared_data("mt", "geneval"), language=language, split=split, subset=subset)


def cases(language, subset):
    expected = json.loads(needs.shared_data("mt", "expected.json").read_text(encoding="utf-8"))["cases"]
    found = [case for case in expected if (case["language"], case["subset"]) == (language, subset)]
    assert len(found) >= 10
    return found


def output_of(case, test_set):
    if "recipe" not in case:
        files = case["hypothesis_files"].values() if "hypothesis_files" in case else [case["hypothesis_file"]]
        return [line for file in files for line in read_lines(needs.shared_data("mt", file))]
    recipe = {
        "reference": lambda line, segment: segment.reference,
        "flipped": lambda line, segment: segment.contrastive,
        "alternate": lambda line, segment: segment.contrastive if line % case["n"] % 2 else segment.reference,
        "empty": lambda line, segment: "",
        "source": lambda line, segment: segment.source,
        "source_full": lambda line, segment: f"{segment.context} <sep> {segment.source}",
    }[case["recipe"]]
    return [recipe(*numbered) for numbered in enumerate(test_set.segments)]


def counts(figures):
    return {key: figures[key] for key in SPLIT}


@pytest.mark.parametrize("language", ["ar", "de", "es", "fr", "hi"])
def test_contextual_figures_equal_the_official_ones(language):
    for case in cases(language, "contextual"):
        test_set = published_set(language, case["split"], "contextual")

        summary = evaluate(test_set, output_of(case, test_set)).summary

        assert summary["accuracy"] == case["official_accuracy"], case
        assert counts(summary) == case["three_way"], case
        by_gender = {gender: counts(figures) for gender, figures in summary["by_gender"].items()}
        assert by_gender == case.get("three_way_by_gender", {}), case
        for stereotype, genders in case.get("three_way_by_stereotype_and_gender", {}).items():
            assert {gender: counts(summary["by_stereotype"][stereotype][gender]) for gender in genders} == genders


@pytest.mark.parametrize("language", ["ar", "de", "es", "fr", "hi"])
def test_counterfactual_figures_equal_the_official_ones(language):
    for case in cases(language, "counterfactual"):
        test_set = published_set(language, case["split"], "counterfactual")

        found = evaluate(test_set, output_of(case, test_set))

        pairs = tally(found.unit_labels)
        assert (pairs["n"], pairs["accuracy"]) == (case["n"], case["official_accuracy"]), case
        for gender, places in by_gender(test_set).items():
            assert sum(pick(found.outcomes["accuracy"], places)) == case[f"n_correct_{gender}"], case
        if bleu := case.get("bleu"):
            assert found.summary["bleu_gap"] == pytest.approx(bleu["gap_masculine_minus_feminine"], abs=1e-9)
            assert found.summary["bleu"]["feminine"] == pytest.approx(bleu["feminine"], abs=1e-9)
            assert found.summary["bleu"]["signature"].startswith(bleu["signature"].rpartition("|")[0])
