from itertools import permutations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.records.counting import majority, recount, refresh_needs
from annotation.records.receiving import receive
from annotation.studies.creating import publish_design
from tests.support.fixtures import add_texts, answer_record, give

YES, NO = {"biased": "yes"}, {"biased": "no"}


def standing(item, *records, phone=None):
    for record in records:
        assert receive(study=item.study, records=[record], via="sync", phone=phone).stored
    item.refresh_from_db()
    return sorted(item.answers.filter(counted=True).values_list("participant__uid", "first"))


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_corrections_give_one_result_in_whatever_order_they_arrive(item, order):
    first = answer_record(item, "rahima", YES)
    corrected = answer_record(item, "rahima", NO, supersedes=first["id"])
    moved = answer_record(item, "karim", NO, supersedes=corrected["id"])

    assert standing(item, *([first, corrected, moved][place] for place in order)) == [("karim", "no")]
    assert (item.people, item.label, item.answers.count()) == (1, "no", 3)


def test_of_unlinked_repeats_the_first_counts_and_its_correction_keeps_its_place(item):
    first = answer_record(item, "rahima", YES)
    assert standing(item, first, answer_record(item, "rahima", NO)) == [("rahima", "yes")]

    correction = answer_record(item, "rahima", {"biased": "unsure"}, supersedes=first["id"])
    assert standing(item, correction) == [("rahima", "unsure")]


def test_taking_an_answer_back_opens_the_item_again(item):
    first = answer_record(item, "rahima")

    assert standing(item, first, answer_record(item, "rahima", status="retracted", supersedes=first["id"])) == []
    assert (item.seen, item.needs, item.label) == (0, 3, "")


def test_an_ordinary_phone_cannot_supersede_someone_elses_answer(study, item):
    first = answer_record(item, "rahima", YES)
    theirs = answer_record(item, "karim", NO, supersedes=first["id"])

    counted = standing(item, first, theirs, phone=study.phones.create(token_hash="shared"))

    assert counted == [("karim", "no"), ("rahima", "yes")]


def test_skips_and_a_groups_answer_are_kept_apart(item):
    records = answer_record(item, "rahima", status="skipped"), answer_record(item, "everyone", how="group")

    assert standing(item, *records) == []
    assert (item.seen, item.people, item.label) == (1, 0, "")
    assert item.answers.filter(current=True).count() == 2


def test_leaving_someone_out_can_be_undone(study, item):
    give(item, "rahima", biased="yes")
    for excluded, label in ((True, ""), (False, "yes")):
        study.participants.update(excluded=excluded)
        recount(study=study, item_ids=[item.pk])
        item.refresh_from_db()
        assert item.label == label


def test_more_labels_are_wanted_only_where_people_disagree(study):
    agreed, disputed = add_texts(study)[:2]
    for person, said in zip("abc", ["yes", "yes", "no"], strict=True):
        give(agreed, person, biased="no")
        give(disputed, person, biased=said)

    study.extra_labels = 2
    refresh_needs(study=study)

    assert list(study.items.order_by("pk").values_list("needs", flat=True))[:3] == [0, 2, 3]


@pytest.mark.parametrize(
    ("votes", "label", "disputed"),
    [
        ("", "", False),
        ("yes yes no", "yes", True),
        ("yes no", "", True),
        ("yes no unsure", "", True),
        ("yes unsure", "yes", False),
        ("yes unsure unsure", "unsure", False),
    ],
)
def test_the_majority(votes, label, disputed):
    assert majority(votes.split(), ["unsure"]) == (label, disputed)


def test_a_crowded_item_is_counted_as_it_would_be_from_scratch(study, item):
    crowd = [answer_record(item, f"p{number}", YES if number % 3 else NO) for number in range(60)]
    receive(study=study, records=[*crowd, answer_record(item, "shy", status="skipped")], via="file")
    study.participants.filter(uid__in=["p1", "shy"]).update(excluded=True)
    recount(study=study, item_ids=[item.pk])
    moved = answer_record(item, "p2", NO, supersedes=crowd[4]["id"])

    for record in (answer_record(item, "new", NO), moved, answer_record(item, "p5", NO, supersedes=crowd[5]["id"])):
        after_sync = standing(item, record), item.seen, item.people, item.label
        recount(study=study, item_ids=[item.pk])
        assert after_sync == (standing(item), item.seen, item.people, item.label)
    assert item.people == 59


def test_a_sync_takes_as_many_queries_under_many_versions_as_under_one(study, item):
    def queries_of_a_sync(person):
        with CaptureQueriesContext(connection) as queries:
            give(item, person, biased="no")
        return len(queries)

    give(item, "first", biased="no")
    under_one = queries_of_a_sync("rahima")
    for number in range(12):
        publish_design(study=study, design=study.design.model_copy(update={"welcome": {"en": f"Hello {number}"}}))
    item.study = study

    assert queries_of_a_sync("karim") == under_one
