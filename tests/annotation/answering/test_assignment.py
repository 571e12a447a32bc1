import threading
from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.answering.assignment import deal, deal_to_phone, finished, leased, release
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.models.ranking import Lease
from annotation.ranking.choices import choose_scorers
from annotation.ranking.leases import prune_leases
from annotation.ranking.ranking import rank_study
from annotation.records.counting import refresh_needs
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from tests.support.fixtures import add_texts, answer_record, give


def ranked_study(texts, *, labels=2, random_every=0, slug="ranked"):
    """A study ranked in the order of its texts, and its items' ids."""
    study = create_study(slug=slug, template="bias-check", practice=False, labels_per_item=labels)
    study.random_every = random_every
    study.save()
    # Added worst first, so that the order of adding cannot pass for the ranking.
    items = [NewItem(text, outside_score=-place) for place, text in enumerate(texts)][::-1]
    ids = add_items(batch=start_batch(study=study, source="sample"), items=items).item_ids[::-1]
    choose_scorers(study=study, names=["outside"])
    rank_study(study=study)
    return study, ids


def numbered(count):
    return [f"বাক্য {number}" for number in range(count)]


def person(study, name):
    return study.participants.get_or_create(uid=name, code=name)[0]


def hand(study, name, size):
    return deal(study=study, participant=person(study, name), size=size)


def answer(study, name, *item_ids):
    person(study, name)
    for item in study.items.filter(pk__in=item_ids):
        give(item, name, biased="no")


def test_the_best_items_come_first_and_each_goes_to_as_many_people_as_it_needs(db):
    study, ids = ranked_study(numbered(20))

    assert [hand(study, name, 3) for name in "abc"] == [ids[:3], ids[:3], ids[3:6]]


@pytest.mark.parametrize("size", [5, 30])
def test_twenty_phones_claiming_at_once_give_each_item_to_two_different_people(transactional_db, size):
    study, _ = ranked_study(numbered(700), random_every=10)
    people = [person(study, f"p{number}") for number in range(20)]
    packs, start = [], threading.Barrier(20)

    def claim(participant):
        start.wait()
        packs.append(deal(study=study, participant=participant, size=size))
        connection.close()

    threads = [threading.Thread(target=claim, args=[participant]) for participant in people]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]

    assert [len(set(pack)) for pack in packs] == [size] * 20
    assert set(Counter(item for pack in packs for item in pack).values()) == {2}


def test_a_lease_never_leaves_anyone_without_work(db):
    study, ids = ranked_study(numbered(4), labels=1)
    hand(study, "a", 3)

    assert hand(study, "b", 10) == [ids[3], *ids[:3]]


def test_nobody_gets_an_item_that_they_answered_or_skipped_or_that_is_finished(db):
    study, ids = ranked_study(numbered(5))
    answer(study, "a", ids[0], ids[1])
    answer(study, "b", ids[1])
    skip = answer_record(study.items.get(pk=ids[2]), "a", {}, status="skipped")
    assert receive(study=study, records=[skip], via="sync").stored

    assert hand(study, "a", 5) == ids[3:]
    assert hand(study, "c", 5) == [ids[0], *ids[2:]]


def test_a_lease_stops_counting_once_it_is_answered(db):
    study, ids = ranked_study(numbered(5))
    answer(study, "a", *hand(study, "a", 2))

    assert hand(study, "b", 2) == ids[:2]


def test_an_abandoned_pack_returns_to_the_queue(db):
    study, ids = ranked_study(numbered(6), labels=1)
    hand(study, "a", 2)
    Lease.objects.update(expires_at=timezone.now() - timedelta(seconds=1))

    assert hand(study, "b", 2) == ids[:2]
    assert leased(participants=[person(study, "a")], item_ids=ids) == set(ids[:2])


def test_idle_reserves_keep_clear_of_each_other_but_do_not_push_a_newcomer_down(db):
    study, ids = ranked_study(numbered(100), labels=1)

    assert hand(study, "a", 40) == ids[:40]
    assert hand(study, "b", 40) == ids[40:80]
    assert hand(study, "c", 5) == ids[:5]


def test_a_new_ranking_reaches_the_next_deal_and_frees_the_old_head(db):
    study, ids = ranked_study(numbered(10), labels=1)
    hand(study, "a", 2)
    study.items.filter(pk__in=ids[8:]).update(outside_score=5)
    rank_study(study=study)

    assert set(hand(study, "a", 2)) == set(ids[8:])
    assert hand(study, "b", 2) == ids[:2]


def test_every_tenth_slot_follows_the_permutation_even_for_one_item_at_a_time(db):
    study, ids = ranked_study(numbered(200), labels=1, random_every=10)
    permutation = list(study.items.order_by("draw").values_list("pk", flat=True))
    shown = []
    for slot in range(1, 31):
        [item] = hand(study, "a", 1)
        assert item == next(one for one in (ids if slot % 10 else permutation) if one not in shown)
        answer(study, "a", item)
        shown.append(item)


def test_a_pack_is_not_filled_with_near_copies(db):
    spam = [f"এই লিংকে ক্লিক করে এখনই পুরস্কার জিতে নিন {number}" for number in range(10)]
    study, ids = ranked_study([*spam, *numbered(4)])

    assert hand(study, "a", 7) == [ids[0], *ids[10:], ids[1], ids[2]]


def test_a_frozen_sample_comes_first_and_unranked_items_last(db):
    study, ids = ranked_study(numbered(4))
    [late] = add_texts(study, ["পরে এল"])
    add_texts(study, ["দেখানো হবে না"], wanted=0)
    study.items.filter(pk=ids[3]).update(validating=True)

    assert hand(study, "a", 10) == [ids[3], *ids[:3], late.pk]


def test_an_item_that_reopens_after_the_ranking_is_still_dealt(db):
    study, ids = ranked_study(numbered(1), labels=1)
    answer(study, "a", *ids)
    rank_study(study=study)
    study.labels_per_item = 2
    study.save()
    refresh_needs(study=study)

    assert hand(study, "b", 5) == ids


def test_an_import_that_is_still_writing_is_not_dealt(study):
    add_items(batch=start_batch(study=study, source="half", complete=False), items=[NewItem("অর্ধেক")])

    assert hand(study, "a", 5) == []


def test_a_field_phone_holds_its_items_for_all_its_people_until_it_is_released(db):
    study, ids = ranked_study(numbered(10), labels=3)
    first, second = (study.phones.create(token_hash=name) for name in "xy")
    until = timezone.now() + timedelta(days=14)

    assert deal_to_phone(study=study, phone=first, size=3, until=until, people=3) == ids[:3]
    assert deal_to_phone(study=study, phone=second, size=3, until=until, people=3) == ids[3:6]
    assert leased(participants=[], phone=second, item_ids=ids) == set(ids[3:6])
    release(phones=[first])
    assert hand(study, "a", 4) == [*ids[:3], ids[6]]


def test_a_phone_is_told_which_of_its_items_others_have_finished(db):
    study, ids = ranked_study(numbered(3), labels=1)
    hand(study, "a", 3)
    answer(study, "a", ids[0])
    answer(study, "b", ids[1])

    assert finished(participant=person(study, "a")) == {ids[1]}


def test_a_pack_takes_no_more_queries_from_a_larger_study(db):
    counts = []
    for size in (300, 3000):
        study, _ = ranked_study(numbered(size), random_every=10, slug=f"of-{size}")
        with CaptureQueriesContext(connection) as queries:
            hand(study, "a", 25)
        counts.append(len(queries))

    assert counts[0] == counts[1]


def hold(study, name, item_ids, **fields):
    usual = {"participant": person(study, name), "firm": True, "expires_at": timezone.now() + timedelta(hours=1)}
    Lease.objects.bulk_create(Lease(item_id=item, **usual | fields) for item in item_ids)


def test_a_head_finds_free_items_far_down_in_as_few_queries_as_when_none_is_free(db):
    study, ids = ranked_study(numbered(3000), labels=1)
    hold(study, "crowd", ids[:2100])
    with CaptureQueriesContext(connection) as far_down:
        assert hand(study, "a", 25) == ids[2100:2125]

    hold(study, "crowd", ids[2100:])
    with CaptureQueriesContext(connection) as none_free:
        assert hand(study, "b", 25) == ids[:25]

    assert max(len(far_down), len(none_free)) <= 30, "reading each of the twelve pages would take over 40"


def test_the_random_slot_is_kept_when_others_hold_every_item(db):
    study, ids = ranked_study(numbered(60), labels=1, random_every=10)
    hold(study, "crowd", ids)

    assert hand(study, "a", 10)[9] == study.items.exclude(pk__in=ids[:9]).order_by("draw")[0].pk


def test_leases_long_run_out_or_from_a_fast_clock_hold_nothing_and_are_pruned(db):
    study, ids = ranked_study(numbered(4), labels=1)
    phone = study.phones.create(token_hash="x")
    for item, days in zip(ids, (-8, 4, -1), strict=False):
        hold(study, "a", [item], expires_at=timezone.now() + timedelta(days=days))
    Lease.objects.create(item_id=ids[3], phone=phone, firm=True, expires_at=timezone.now() + timedelta(days=40))

    assert hand(study, "b", 3) == ids[:3]
    prune_leases()
    assert leased(participants=[person(study, "a")], phone=phone, item_ids=ids) == set(ids[2:])


def test_an_item_done_on_the_phone_whose_answer_was_lost_is_not_dealt_again(db):
    study, ids = ranked_study(numbered(3), random_every=2)
    study.participants.create(uid="a", code="a", unrecorded=ids[:2])

    assert hand(study, "a", 3) == ids[2:]
