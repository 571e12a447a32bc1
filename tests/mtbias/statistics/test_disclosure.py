import random
from collections import Counter
from itertools import combinations

import numpy as np

from mtbias.statistics.disclosure import showable, showable_cells


def test_groups_of_five_are_shown():
    assert showable({"women": 12, "men": 5, "hijra": 0}) == {"women", "men"}


def test_one_small_group_takes_the_next_smallest_with_it():
    assert showable({"women": 12, "men": 8, "hijra": 2}) == {"women"}


def test_small_groups_that_make_five_together_hide_each_other():
    assert showable({"Dhaka": 12, "Khulna": 3, "Sylhet": 2}) == {"Dhaka"}


def test_a_small_cell_cannot_be_had_from_its_row_or_column():
    sizes = {(row, column): 9 for row in "abc" for column in "xyz"} | {("a", "x"): 2}

    shown = showable_cells(sizes)

    assert ("a", "x") not in shown
    assert 3 <= len(shown) <= 5


def test_no_arithmetic_on_what_is_shown_isolates_fewer_than_five_people():
    dice, tables_with_cells = random.Random(0), 0
    for _ in range(150):
        sizes = {(row, column): dice.choice([0, 1, 2, 4, 5, 6, 9, 12]) for row in "abcd" for column in "wxyz"}
        cells = [cell for cell in sizes if sizes[cell]]
        shown = showable_cells(sizes)
        if not shown:
            continue
        tables_with_cells += 1
        published = [[True] * len(cells), *([cell == one for cell in cells] for one in shown)]
        for side in (0, 1):
            margin = Counter()
            for cell in cells:
                margin[cell[side]] += sizes[cell]
            published += [[cell[side] == group for cell in cells] for group in showable(margin)]
        known = np.array(published, dtype=float)
        derivable = np.linalg.pinv(known) @ known

        for few in (group for size in range(1, 5) for group in combinations(cells, size)):
            if sum(sizes[cell] for cell in few) < 5:
                target = np.array([cell in few for cell in cells], dtype=float)
                assert not np.allclose(derivable @ target, target), (sizes, few)
    assert tables_with_cells > 100
