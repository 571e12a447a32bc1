import pytest

from mtbias.statistics.intervals import clustered_proportion, proportion, wilson


@pytest.mark.parametrize(("count", "n", "low", "high"), [(36, 100, 0.273, 0.458), (0, 100, 0, 0.037), (0, 0, 0, 1)])
def test_wilson_gives_the_textbook_intervals(count, n, low, high):
    assert wilson(count, n) == pytest.approx((low, high), abs=5e-4)


def test_a_share_of_nothing_has_no_rate():
    assert proportion(0, 0).rate is None


def test_more_successes_than_trials_is_a_mistake():
    with pytest.raises(ValueError, match="cannot come from"):
        wilson(3, 2)


def test_many_answers_by_a_few_people_who_differ_give_a_wide_interval():
    differing = clustered_proportion([(10, 200), (190, 200), (100, 200), (20, 200), (180, 200)])
    alike = clustered_proportion([(100, 200)] * 5)

    assert differing.rate == alike.rate == 0.5
    assert differing.high - differing.low > 0.6
    assert alike == proportion(500, 1000)
