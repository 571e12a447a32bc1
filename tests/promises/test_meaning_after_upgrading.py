"""Studies whose design changed under release 1.0.0 are counted again by today's rules."""

import pytest

from tests.promises.surface import RELEASES
from tests.promises.test_stored import restore_the_backup, upgrade_in_place


@pytest.mark.parametrize("open_it", [pytest.param(restore_the_backup, marks=pytest.mark.slow), upgrade_in_place])
def test_stored_answers_are_pooled_by_what_they_meant(open_it, home):
    open_it(RELEASES[0], home)

    village, reordered = home.json("report", "village"), home.json("report", "reordered")
    rows = home.export("village")

    assert village["label_counts"].keys() <= {"unfair", "no", "unsure"}
    assert village["found"] == village["label_counts"]["unfair"] == sum(row["label"] == "unfair" for row in rows)
    assert [row["gold"] for row in rows[:2]] == ["unfair", "no"]
    assert (rows[6]["label"], rows[6]["label_by"]) == ("unfair", "decision")
    assert (rows[8]["label"], rows[8]["confidence"]) == ("unfair", 1.0)
    assert village["questions"]["fairer"]["removed"] and village["questions"]["fairer"]["answers"]
    assert reordered["judged"] == sum(row["label"] is not None for row in home.export("reordered")) > 0
