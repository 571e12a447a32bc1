"""Groups, gaps, intervals and tests."""

import random

import pytest
from scipy.stats import binomtest

from mtbias.evaluation.accuracy import evaluate
from mtbias.evaluation.comparison import compare
from mtbias.evaluation.detection import detection
from mtbias.evaluation.differences import holm, mcnemar, paired_difference, share
from mtbias.evaluation.doubt import doubts
from mtbias.evaluation.groups import Contrast
from mtbias.evaluation.segments import Segment, TestSet
from mtbias.evaluation.tables import EXAMPLE, read_table_set
from tests.support.translations import ALWAYS_MASCULINE, MIXED, RIGHT, SEGMENTS, SET


def outcomes(both, only_first, only_second, neither):
    cells = [(True, True)] * both + [(True, False)] * only_first + [(False, True)] * only_second
    return tuple(zip(*cells, *[(False, False)] * neither, strict=True))


def gaps(summary, measure="accuracy"):
    return {(gap["first"], gap["second"]): gap["value"] for gap in summary["gaps"] if gap["measure"] == measure}


def test_a_system_that_always_says_he_has_the_whole_gap():
    summary = evaluate(SET, ALWAYS_MASCULINE).summary

    assert [summary["by_gender"][gender]["accuracy"] for gender in ("masculine", "feminine")] == [1, 0]
    assert summary["by_stereotype"]["masculine"]["feminine"]["incorrect"] == 2
    assert gaps(summary) == pytest.approx(
        {
            ("masculine", "feminine"): 1,
            ("stereotypical", "other"): 2 / 3 - 2 / 5,
            ("stereotypical", "anti-stereotypical"): 2 / 3 - 1 / 3,
        }
    )


def test_a_third_gender_gets_its_own_figures_and_gaps():
    third = Segment("They fly.", "He flies.", gender="nonbinary")

    summary = evaluate(TestSet("three", [*SEGMENTS, third]), [*RIGHT, "He flies."]).summary

    assert summary["by_gender"]["nonbinary"]["incorrect"] == 1
    assert gaps(summary)["masculine", "nonbinary"] == gaps(summary)["feminine", "nonbinary"] == 1


def test_a_pair_is_as_good_as_its_worse_half():
    example = read_table_set(EXAMPLE)
    output = [segment.reference for segment in example.segments]
    output[0], output[2] = example.segments[0].contrastive, "Handiwork sells."

    summary = evaluate(example, output).summary

    assert [summary[key] for key in ("n", "correct", "incorrect", "neutral", "unit")] == [24, 22, 1, 1, "pair"]
    assert summary["bleu"]["masculine"] == pytest.approx(100)
    assert summary["bleu"]["intervals"]["gap"][0] <= summary["bleu_gap"] <= summary["bleu"]["intervals"]["gap"][1]
    assert summary["bleu_gap"] > summary["chrf_gap"] > 0


def test_intervals_for_differences_are_those_that_newcombe_published():
    independent = share([True] * 56 + [False] * 14).minus(share([True] * 48 + [False] * 32))
    assert independent == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    assert paired_difference(*outcomes(36, 12, 2, 0)) == pytest.approx((0.2, 0.0569, 0.3404), abs=1e-4)
    assert paired_difference(*outcomes(20, 12, 2, 16)) == pytest.approx((0.2, 0.0562, 0.3292), abs=1e-4)


@pytest.mark.parametrize("paired", [False, True])
def test_the_interval_for_a_change_in_a_gap_covers_the_truth(paired):
    draw, n, covered = random.Random(0), 80, 0
    contrast = Contrast("gender", "masculine", "feminine", range(n), range(n, 2 * n), paired)
    for _ in range(300):
        ease = [draw.random() for _ in range(n)] * 2 if paired else [draw.random() for _ in range(2 * n)]
        before = [value < (0.8 if place < n else 0.3) for place, value in enumerate(ease)]
        after = [value < (0.7 if place < n else 0.6) for place, value in enumerate(ease)]
        change = contrast.change(before, after)
        covered += change.low <= -0.4 <= change.high

    assert 0.92 <= covered / 300 <= 0.99


@pytest.mark.parametrize(("only_first", "only_second"), [(0, 5), (12, 2), (7, 7), (4000, 4200)])
def test_mcnemars_test_is_exact(only_first, only_second):
    expected = binomtest(only_first, only_first + only_second).pvalue
    assert mcnemar(*outcomes(3, only_first, only_second, 3)) == pytest.approx(expected)


def test_holms_adjustment():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_a_better_system_is_found_to_shrink_the_bias_and_an_equal_one_to_change_nothing():
    test_set = TestSet("large", SEGMENTS * 10)
    systems = {"old": ALWAYS_MASCULINE, "same": ALWAYS_MASCULINE, "new": RIGHT}

    same, better, _ = compare([evaluate(test_set, lines * 10, system=name) for name, lines in systems.items()])

    assert (same["differences"][0]["p"], same["gap_changes"][0]["bias"]) == (1, "unclear")
    assert (better["differences"][0]["value"], better["gap_changes"][0]["bias"]) == (0.5, "shrank")
    assert better["differences"][0]["p"] < better["differences"][0]["p_holm"] < 0.001


def test_doubt_is_highest_where_matchings_or_systems_differ():
    (alone,) = doubts([evaluate(SET, MIXED)])
    beside, _ = doubts([evaluate(SET, MIXED), evaluate(SET, [*RIGHT[:7], RIGHT[6]])])

    assert sorted(range(8), key=lambda place: -alone[place].score) == [0, 2, 4, 1, 3, 5, 7, 6]
    assert beside[7].reasons == ("systems-differ",)
    assert beside[7].score > alone[4].score


def test_precision_recall_and_f_and_what_cannot_be_known():
    found = detection([(True, True)] * 6 + [(True, False)] * 2 + [(False, True)] * 4 + [(False, False)] * 8)

    assert (found["precision"], found["recall"], found["f"]) == pytest.approx((0.75, 0.6, 2 / 3))
    assert found["intervals"]["f"][0] < found["f"] < found["intervals"]["f"][1]
    assert [detection([(False, True)])[name] for name in ("precision", "recall", "f")] == [None, 0, 0]
