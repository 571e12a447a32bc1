import csv
import random

import pytest

from mtbias.statistics.best_worst import BestWorst, Judgement
from tests.support.needs import shared_data


def read(name):
    with shared_data("bengali", "fsb", name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_published_scores_of_fifty_shades_of_bias_are_reproduced():
    scale = BestWorst(
        Judgement([row[f"Item{n}"] for n in "1234"], row["BestItem"], row["WorstItem"])
        for row in read("best-worst.csv")
    )

    scores = scale.scores()

    published = {row["id"]: float(row["score"]) for row in read("scores.csv")}
    assert {text: score.value for text, score in scores.items()} == pytest.approx(published, abs=0.00051)
    assert all(score.low <= score.value <= score.high and score.low < score.high for score in scores.values())
    assert 0.8 < scale.split_half().pearson.value < 0.9


def test_guesses_are_not_reliable():
    dice = random.Random(0)
    tuples = [dice.sample(range(100), 4) for _ in range(200)]

    result = BestWorst(Judgement(shown, *dice.sample(shown, 2)) for shown in tuples * 3).split_half()

    assert result.pearson.low < 0 < result.pearson.high


@pytest.mark.parametrize("judgements", [[], [Judgement("abcd", "a", "d")]])
def test_reliability_is_undefined_without_two_halves(judgements):
    assert BestWorst(judgements).split_half().pearson.value is None
