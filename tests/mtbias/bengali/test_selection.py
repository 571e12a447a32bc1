from itertools import count

import numpy as np
import pytest

from mtbias.bengali.features import extract
from mtbias.bengali.ranker import Ranker, best_first
from mtbias.bengali.scorers import load_scorer
from mtbias.bengali.selection import NEAR_COPY_GAP, fill_pack
from mtbias.bengali.sentences import held_out_sentences
from mtbias.bengali.simulation import simulate
from mtbias.text.tokens import tokenize


def pack(ranked, drawn=(), group_of=lambda item: item, **options):
    return [slot.item for slot in fill_pack(ranked=ranked, drawn=drawn, group_of=group_of, **options)]


def test_every_tenth_slot_is_drawn_counting_from_what_was_shown_before():
    assert pack(count(), count(100), size=20) == [*range(9), 100, *range(9, 18), 101]
    assert pack(count(), count(100), size=3, shown=18) == [0, 100, 1]
    assert pack(count(), count(100), size=20, random_every=0) == list(range(20))


def test_an_item_both_ranked_and_drawn_is_shown_once():
    assert pack(range(6), [0, 3, 2, 5], size=10, random_every=2) == [0, 3, 1, 2, 4, 5]


def test_near_copies_are_spread_out_and_none_is_lost():
    shown = pack(range(80), group_of=lambda item: max(item, 2), size=100)

    assert [shown.index(item) for item in (0, 1, 2)] == [0, NEAR_COPY_GAP, 2 * NEAR_COPY_GAP]
    assert sorted(shown) == list(range(80))


def test_a_drawn_item_is_shown_even_beside_its_near_copy():
    assert pack([1, 2, 3], [3], group_of=lambda item: 0, size=3, random_every=2) == [1, 3, 2]


def test_endless_near_copies_still_fill_a_pack():
    assert pack(count(), group_of=lambda item: 0, size=3) == [0, 1, 2]


def test_scorers_count_equally_whatever_their_scale_and_gaps():
    features = extract(tokenize(list("abcd")))
    small, huge = [0.1, 0.2, 0.3, 0.4], [np.nan, 9e300, -9e300, np.nan]

    ranked = Ranker(features, [small, huge, [np.nan] * 4, [7] * 4]).refit([], [])

    assert best_first(ranked.scores).tolist() == [3, 1, 2, 0]


def test_labels_overturn_a_scorer_that_is_wrong():
    texts = [f"{word} {number}" for number in range(40) for word in ("ঝিংকুল", "বাতাবি")]
    truth = np.array([1, 0] * 40)

    ranked = Ranker(extract(tokenize(texts)), [1 - truth]).refit(range(40), truth[:40])

    assert truth[best_first(ranked.scores)[:40]].all()


@pytest.mark.parametrize("batch", [25, 500])
def test_a_simulation_asks_only_for_the_labels_of_what_it_shows(batch):
    sentences, asked = held_out_sentences(), []

    def ask(index):
        asked.append(index)
        return sentences[index].biased

    order = simulate(texts=[one.text for one in sentences], ask=ask, scorers=[load_scorer()], budget=60, batch=batch)

    assert asked == order
    assert len(set(order)) == 60
