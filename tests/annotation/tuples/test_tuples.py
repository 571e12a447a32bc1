import math
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.records.withdrawal import withdraw
from annotation.studies.creating import create_study
from annotation.tuples.balancing import balanced_tuples
from annotation.tuples.making import make_tuples
from annotation.tuples.tasks import group_new_texts
from mtbias.errors import UserError
from tests.support.fixtures import add_texts, give, run_jobs


def appearances_in(groups):
    return Counter(text for group in groups for text in group)


def served(study):
    return [item.shown["texts"] for item in study.items.filter(needs__gt=0)]


@pytest.fixture
def severity(db):
    return create_study(slug="severity", template="best-worst")


@given(st.integers(4, 14), st.sampled_from([2, 4]), st.integers(1, 8), st.integers(0, 99))
def test_even_a_few_texts_appear_equally_often_and_no_tuple_comes_twice(texts, size, appearances, seed):
    groups = balanced_tuples(texts=texts, size=size, appearances=appearances, seed=seed)
    possible = min(appearances, math.comb(texts - 1, size - 1))

    assert all(len(set(group)) == size for group in groups)
    assert len(set(map(frozenset, groups))) == len(groups) == math.ceil(texts * possible / size)
    assert {appearances_in(groups)[text] for text in range(texts)} <= {possible, possible + 1}


@pytest.mark.parametrize("size", [2, 4])
def test_among_a_hundred_texts_no_two_meet_twice_and_none_keeps_to_one_place(size):
    groups = balanced_tuples(texts=100, size=size, appearances=8, seed=1)
    places = Counter(seat for group in groups for seat in enumerate(group))

    assert set(appearances_in(groups).values()) == {8}
    assert set(Counter(pair for group in groups for pair in combinations(sorted(group), 2)).values()) == {1}
    assert all(abs(places[place, text] - 8 / size) <= 1 for place in range(size) for text in range(100))
    assert groups == balanced_tuples(texts=100, size=size, appearances=8, seed=1)
    assert groups != balanced_tuples(texts=100, size=size, appearances=8, seed=2)


def test_one_late_text_is_compared_with_the_others():
    kept = balanced_tuples(texts=40, size=4, appearances=8, seed=1)
    more = balanced_tuples(texts=41, size=4, appearances=8, seed=1, kept=kept)
    assert appearances_in(more)[40] == len(more) == 8
    assert len(appearances_in(more)) == 25


def test_imported_texts_become_tuples_by_themselves_and_only_once(severity):
    add_texts(severity, [f"কথা {number}" for number in range(3)])
    group_new_texts()
    assert (served(severity), severity.jobs.count()) == ([], 0)

    add_texts(severity, [f"কথা {number}" for number in range(20)])
    for _ in range(2):
        group_new_texts()
        run_jobs()
    assert (len(served(severity)), severity.jobs.count()) == (40, 1)


def test_more_texts_keep_the_answered_tuples_and_the_balance(severity):
    add_texts(severity, [f"কথা {number}" for number in range(20)])
    make_tuples(study=severity)
    answered = severity.items.filter(needs__gt=0).first()
    give(answered, "a", severity={"best": 0, "worst": 1})

    add_texts(severity, [f"নতুন {number}" for number in range(10)])
    # Twice, as when a worker is killed just before it reports.
    for _ in range(2):
        make_tuples(study=severity)
        assert answered.shown["texts"] in served(severity)
        assert list(appearances_in(served(severity)).values()) == [8] * 30


def test_a_withdrawn_persons_sentence_leaves_no_copy_in_a_tuple(severity):
    add_texts(severity, [f"কথা {number}" for number in range(20)])
    writer = severity.participants.create(uid="w", code="w")
    add_texts(severity, ["তার নিজের কথা"], contributor_id=writer.pk)
    made = make_tuples(study=severity).made
    copies = severity.items.filter(text__contains="নিজের").count() - 1

    withdraw(participant=writer, by=None)
    assert not severity.items.filter(text__contains="নিজের").exists()
    assert len(served(severity)) == made - copies


def test_the_page_makes_fewer_tuples_on_request(client, admin, severity):
    add_texts(severity, [f"কথা {number}" for number in range(20)])
    client.force_login(admin)
    client.post("/s/severity/tuples/", {"appearances": 2})
    run_jobs()
    assert "Made 10 tuples from 20 texts" in client.get("/s/severity/tuples/").text


def test_a_study_without_such_a_question_has_no_tuples(study):
    add_texts(study)
    with pytest.raises(UserError, match="no best-worst or pair question"):
        make_tuples(study=study)


@pytest.mark.parametrize(("earlier", "late"), [(20, 20), (40, 8), (8, 40)])
def test_late_texts_are_compared_with_those_that_are_finished(earlier, late):
    kept = balanced_tuples(texts=earlier, size=4, appearances=8, seed=1)
    more = balanced_tuples(texts=earlier + late, size=4, appearances=8, seed=1, kept=kept)

    met_earlier = {text for group in more if min(group) < earlier for text in group}
    assert met_earlier >= set(range(earlier, earlier + late))
    assert all(appearances_in(more)[text] >= 8 for text in range(earlier, earlier + late))
    assert len(more) <= 2 * late * 8 / 4
