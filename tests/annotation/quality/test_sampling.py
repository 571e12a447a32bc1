from itertools import pairwise

import pytest

from annotation.answering.assignment import deal
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.jobs.running import run_now
from annotation.quality.sampling import freeze_samples, remove_sample
from annotation.ranking.standings import current_standings
from annotation.studies.creating import create_study
from annotation.studies.managing import change_settings
from mtbias.errors import UserError
from tests.support.crowds import enrol, give_all
from tests.support.fixtures import SENTENCES, add_texts

TEXTS = [f"বাক্য {number}" for number in range(60)]


def freeze(study, selection, size, **more):
    return freeze_samples(study=study, sources=study.sources.all(), selection=selection, size=size, by=None, **more)


def texts(sample):
    return set(sample.items.values_list("text", flat=True))


def test_one_seed_draws_one_sample_in_any_study_and_later_imports_leave_it(study):
    other = create_study(slug="other", template="bias-check")
    add_texts(study, TEXTS)
    add_texts(other, TEXTS[::-1])

    (first,), (second,), (third,) = (freeze(s, "random", 10, seed=n) for s, n in [(study, 1), (other, 1), (other, 2)])
    add_texts(study, SENTENCES)

    assert texts(first) == texts(second) != texts(third)
    assert len(texts(first)) == 10


def test_the_top_of_a_source_needs_a_ranking_and_names_it(study):
    add_texts(study)
    with pytest.raises(UserError, match="not ranked yet"):
        freeze(study, "top", 2)
    run_now(kind="rank", study=study)

    (sample,) = freeze(study, "top", 2)

    standings = current_standings(study)
    assert {item.pk for item in sample.items.all()} == set(standings.item_ids[:2].tolist())
    assert sample.signature == standings.signature


def test_the_top_by_a_sources_own_score(study):
    items = [NewItem(text, outside_score=-number) for number, text in enumerate(TEXTS)]
    add_items(batch=start_batch(study=study, source="mined", method="mining"), items=items)

    (sample,) = freeze(study, "own-score", 3)

    assert (sample.method, texts(sample)) == ("mining", set(TEXTS[:3]))


def test_samples_are_served_first_with_their_sources_mixed(study):
    study.seed, study.random_every = 1, 100
    study.save()
    for source in ("comments", "news"):
        add_texts(study, [f"{source} {text}" for text in TEXTS], source=source)
    freeze(study, "random", 20)
    enrol(study, rina={})

    pack = deal(study=study, participant=study.participants.get(), size=30)

    items = [study.items.get(pk=pk) for pk in pack]
    assert sum(item.validating for item in items) >= 29
    assert sum(a.batch_id != b.batch_id for a, b in pairwise(items)) >= 8


def test_removing_a_sample_spares_the_items_of_another(study):
    add_texts(study, TEXTS)
    (kept,), (removed,) = freeze(study, "random", 5), freeze(study, "random", 20)

    remove_sample(sample=removed, by=None)

    assert set(study.items.filter(validating=True)) == set(kept.items.all())


def test_more_people_are_asked_only_where_the_first_disagree(study):
    agreed, disputed, new = add_texts(study, TEXTS[:3])
    give_all(study, [(agreed, "a", "no"), (agreed, "b", "no"), (disputed, "a", "no"), (disputed, "b", "yes")])

    change_settings(study=study, labels_per_item=2, extra_labels=1, by=None)

    assert dict(study.items.values_list("pk", "needs")) == {agreed.pk: 0, disputed.pk: 1, new.pk: 2}
