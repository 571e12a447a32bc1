import csv
from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from mtbias.statistics.agreement import alpha, fleiss_kappa, fleiss_raters, raw_agreement
from mtbias.statistics.pairs import closest_pairs, cohen_kappa
from mtbias.statistics.votes import Votes
from tests.support.needs import shared_data


def crowd(name):
    with shared_data("crowd", name).open(encoding="utf-8") as file:
        return Votes.of((row["item"], row["annotator"], row["answer"]) for row in csv.DictReader(file))


def table(*raters, **settings):
    """A string or list of answers for each rater, with "." where there is none."""
    rows = [(item, rater, value) for rater, row in enumerate(raters) for item, value in enumerate(row) if value != "."]
    return Votes.of(rows, **settings)


def test_alpha_of_a_large_sparse_crowd():
    result = alpha(crowd("sentiment.csv"))

    assert result.value == pytest.approx(0.427629, abs=5e-7)
    assert result.value - 0.03 < result.low < result.value < result.high < result.value + 0.03


def test_every_coefficient_of_three_raters():
    votes = crowd("comma-votes.csv")

    assert alpha(votes).value == pytest.approx(0.740188, abs=5e-7)
    assert cohen_kappa(votes, "a1", "a2").kappa.value == pytest.approx(0.746466, abs=5e-7)
    assert (fleiss_raters(votes), fleiss_kappa(votes).n) == (3, 14_356)
    assert fleiss_kappa(votes).value == pytest.approx(0.743038, abs=5e-7)


@pytest.mark.parametrize(("ordinal", "expected"), [(False, 0.743), (True, 0.815)])
def test_krippendorffs_own_example_with_missing_answers(ordinal, expected):
    votes = table("123321412...", "1233224125.3", ".3332342251.", "12332441251.", options="12345")

    assert alpha(votes, ordinal=ordinal).value == pytest.approx(expected, abs=5e-4)


def test_when_everyone_says_no_the_coefficients_are_undefined_and_raw_agreement_is_whole():
    votes = table("n" * 50, "n" * 50, "n" * 50, options="yn")

    undefined = [alpha(votes), alpha(votes, ordinal=True), fleiss_kappa(votes), cohen_kappa(votes, 0, 1).kappa]
    assert [(result.value, result.n) for result in undefined] == [(None, 50)] * 4
    assert raw_agreement(votes).value == 1
    assert 0.9 < raw_agreement(votes).low < 1


def test_two_people_who_each_flag_a_different_three_in_a_hundred():
    votes = table("yyy" + "n" * 97, "nnnyyy" + "n" * 94)
    (pair,) = closest_pairs(votes)

    assert pair.agreement.rate == raw_agreement(votes).value == pytest.approx(0.94)
    assert round(pair.kappa.value, 2) == -0.03
    assert pair.kappa.high > 0.2  # Six flags cannot rule out fair agreement.


@pytest.mark.parametrize("votes", [table(), table("yn"), table("y.", ".n"), table([[]], [[]], several=True)])
def test_nothing_to_compare_is_undefined(votes):
    assert [statistic(votes).value for statistic in (alpha, fleiss_kappa, raw_agreement)] == [None] * 3
    assert all(pair.kappa.value is None for pair in closest_pairs(votes))


def test_a_few_items_without_disagreement_do_not_claim_certainty():
    result = alpha(table("yynnn", "yynnn"))

    assert result.value == result.high == 1
    assert result.low < 0.5


def test_of_a_raters_repeats_the_first_counts():
    votes = Votes.of([("a", "rina", "yes"), ("a", "rina", "no"), ("a", "mita", "yes")])

    assert votes.counts.tolist() == [[2, 0]]


def test_alpha_of_sets_follows_the_definition_with_the_size_of_the_difference_as_distance():
    random = np.random.default_rng(1)
    truth = random.random((20, 4)) < 0.3
    raters = [[frozenset(np.flatnonzero(row ^ (random.random(4) < 0.15))) for row in truth] for _ in range(3)]

    within = np.mean([len(a ^ b) for item in zip(*raters, strict=True) for a, b in permutations(item, 2)])
    between = np.mean([len(a ^ b) for a, b in permutations([answer for row in raters for answer in row], 2)])

    assert alpha(table(*raters, several=True)).value == pytest.approx(1 - within / between)


def test_cohens_kappa_equals_scikit_learns_with_several_options():
    first, second = np.random.default_rng(2).integers(4, size=(2, 200))
    second[:100] = first[:100]

    result = cohen_kappa(table(first.tolist(), second.tolist()), 0, 1)

    assert result.kappa.value == pytest.approx(cohen_kappa_score(first, second))


def test_intervals_cover_the_truth_for_a_rare_label():
    random = np.random.default_rng(3)
    prevalence, slip = 0.1, 0.05
    says_yes = prevalence * (1 - slip) + (1 - prevalence) * slip
    true_alpha = 1 - slip * (1 - slip) / (says_yes * (1 - says_yes))

    covered = 0
    for _ in range(200):
        answers = (random.random(60) < prevalence) ^ (random.random((3, 60)) < slip)
        result = alpha(table(*answers.tolist()))
        covered += result.low <= true_alpha <= result.high

    assert 182 <= covered <= 199
