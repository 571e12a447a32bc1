import csv

import numpy as np
import pytest

from mtbias.statistics.aggregation import NO_LABEL, dawid_skene, majority
from mtbias.statistics.votes import Votes
from tests.support.needs import shared_data


def test_accuracy_against_the_gold_of_a_real_crowd():
    with shared_data("crowd", "sentiment.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    votes = Votes.of(((row["item"], row["annotator"], row["answer"]) for row in rows), options="01")
    known = {row["item"]: int(row["gold"]) for row in rows}
    gold = [known[item] for item in votes.items]

    voted = majority(votes).option

    # A tie has no label here. The reference value of 0.88 is met when ties go to "1"; going to "0" they give 0.89.
    by_tie_break = [np.mean(np.where(voted == NO_LABEL, tie, voted) == gold) for tie in (1, 0)]
    assert by_tie_break == pytest.approx([0.88, 0.89], abs=0.005)
    assert np.mean(dawid_skene(votes).option == gold) == pytest.approx(0.915, abs=0.0005)


@pytest.mark.parametrize("aggregate", [majority, dawid_skene])
def test_a_tie_gives_no_label(aggregate):
    labels = aggregate(Votes.of([("a", 1, "yes"), ("a", 2, "no")]))

    assert (labels.option.tolist(), labels.confidence.tolist()) == ([NO_LABEL], [0.5])


@pytest.mark.parametrize("aggregate", [majority, dawid_skene])
def test_no_votes_give_no_labels(aggregate):
    assert aggregate(Votes.of([], options=["yes", "no"])).option.tolist() == []


def test_dawid_skene_discounts_people_who_always_say_no():
    truth = ["yes", "no"] * 20
    rows = [(item, rater, value) for item, value in enumerate(truth) for rater in ("ana", "bina", "chaya")]
    rows += [(item, rater, "no") for item in range(40) for rater in ("dipa", "esha")]
    votes = Votes.of([*rows, ("last", "ana", "yes"), ("last", "dipa", "no"), ("last", "esha", "no")])

    assert votes.options[majority(votes).option[-1]] == "no"
    assert votes.options[dawid_skene(votes).option[-1]] == "yes"


def test_dawid_skene_keeps_a_unanimous_rare_label_in_a_small_study():
    votes = Votes.of((item, rater, "no" if item else "yes") for item in range(30) for rater in range(2))

    assert dawid_skene(votes).option.tolist() == majority(votes).option.tolist()
