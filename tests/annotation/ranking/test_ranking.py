import json
import shutil
from datetime import timedelta

import numpy as np
import pytest
from click.testing import CliRunner
from django.utils import timezone

from annotation.items.adding import NewItem, add_items, start_batch
from annotation.items.editing import edit_item
from annotation.jobs.running import run_now
from annotation.models.jobs import Job, State
from annotation.models.ranking import SlowScores
from annotation.ranking import cache, choices
from annotation.ranking.aims import set_aim
from annotation.ranking.commands import rank as command
from annotation.ranking.jobs import keep_ranked, request_ranking
from annotation.ranking.labels import label_shares, labelled_texts
from annotation.ranking.reasons import raised_by
from annotation.ranking.standings import current_ranking, current_standings
from annotation.records.withdrawal import withdraw
from mtbias.bengali import scorers
from mtbias.bengali.training import train_scorer
from mtbias.errors import UserError
from tests.annotation.ranking.scheduler import tick
from tests.support.fixtures import SENTENCES, add_texts, give, member, run_jobs
from tests.support.small_models import encoder_folder, scratch_model_cache, separable_examples  # noqa: F401

# A made-up insult that no scorer knows, so that only labels can raise it.
MARKED = [f"ঝিংকুল নম্বর {number}" for number in range(20)]
PLAIN = [f"বাতাবি নম্বর {number + 100}" for number in range(20)]


def rank(study):
    return run_now(kind="rank", study=study)


def teach(study, count=24):
    """Rank, then have one person answer. Returns an unanswered marked item and an unanswered plain one."""
    plain, marked = add_texts(study, PLAIN), add_texts(study, MARKED)
    add_texts(study)
    rank(study)
    for number in range(count):
        give((marked, plain)[number % 2][number // 2], "rahima", biased=("yes", "no")[number % 2])
    return marked[-1], plain[-1]


class Lengths:
    """Stands where a neural scorer would, and counts what it is asked."""

    signature = "lengths"
    asked = []

    def __init__(self, folder, manifest):
        pass

    def score(self, texts):
        self.asked.extend(texts)
        return np.array([len(text) for text in texts], np.float32)


@pytest.fixture
def slow_scorer(study, monkeypatch):
    monkeypatch.setitem(scorers.SAVED, "lengths", f"{__name__}:Lengths")
    monkeypatch.setattr(Lengths, "asked", [])
    folder = choices.scorer_folder(study) / "long"
    folder.mkdir(parents=True)
    scorers.write_manifest(folder, method="lengths", details={"signature": "lengths"})


def test_before_any_label_an_item_has_the_score_that_mtbias_gives(study):
    set_aim(study=study, seeks="any")
    items = add_texts(study)
    assert current_standings(study).of(items[0].pk) == (None, None)

    rank(study)

    standings = current_standings(study)
    assert [standings.of(item.pk)[0] for item in items] == pytest.approx(scorers.load_scorer().score(SENTENCES))
    assert {standings.of(items[at].pk)[1] for at in (0, 2)} == {1, 2}
    assert standings.sort([-1, items[1].pk, items[0].pk]) == [items[0].pk, items[1].pk, -1]


def test_the_scheduler_ranks_new_items_but_not_an_import_that_is_still_writing(study):
    add_items(batch=start_batch(study=study, source="half", complete=False), items=[NewItem("অর্ধেক")])
    tick(study)
    assert not study.jobs.exists()

    add_texts(study)
    tick(study)
    tick(study)
    assert len(current_standings(study)) == len(SENTENCES)
    assert study.jobs.count() == 1


def test_the_twenty_fifth_label_brings_a_refit_that_learns(study):
    set_aim(study=study, seeks="any")
    marked, plain = teach(study, 24)
    tick(study)
    assert current_ranking(study).labels == 0

    give(study.items.get(text=PLAIN[15]), "rahima", biased="no")
    assert study.jobs.count() == 1, "storing an answer starts nothing itself"
    tick(study)

    standings = current_standings(study)
    assert current_ranking(study).labels == 25
    assert standings.of(marked.pk)[1] <= 22 < standings.of(plain.pk)[1]
    assert raised_by(marked)[0].word == "ঝিংকুল"


def test_waiting_requests_merge_into_one(study):
    teach(study, 30)
    Job.objects.update(finished_at=timezone.now() - timedelta(hours=1))
    for _ in range(3):
        keep_ranked(study)

    assert study.jobs.filter(kind="refit").count() == 1
    assert request_ranking(study=study) == request_ranking(study=study)


def test_a_withdrawal_is_unlearned(study, settings, django_capture_on_commit_callbacks):
    marked, _ = teach(study, 30)
    tick(study)

    assert list(settings.UTHAN_CACHE.rglob("lesson-*"))

    with django_capture_on_commit_callbacks(execute=True):
        withdraw(participant=study.participants.get(), by=None)
    assert not list(settings.UTHAN_CACHE.rglob("lesson-*"))
    run_jobs()

    assert current_ranking(study).labels == 0
    assert cache.load_lesson(current_ranking(study)) is None
    assert "ঝিংকুল" not in dict(raised_by(marked))


def test_an_undone_import_leaves_no_gap_in_the_ranks(study):
    first, second = add_texts(study), add_texts(study, PLAIN)
    tick(study)

    first[0].batch.delete()
    tick(study)
    assert sorted(current_standings(study).item_ids) == [item.pk for item in second]

    second[0].batch.delete()
    tick(study)
    assert current_ranking(study).items == 0


def test_labels_of_one_class_do_not_stop_the_ranking(study):
    items = add_texts(study)
    give(items[1], "rahima", biased="no")

    assert rank(study)["labels"] == 1
    assert np.isfinite(current_standings(study).scores).all()


def test_disagreement_is_learned_as_a_share_and_not_sure_is_not_a_no(study):
    split, unsure, settled, *_ = add_texts(study)
    for name, value in zip("abc", ["yes", "no", "unsure"], strict=True):
        give(split, name, biased=value)
    give(unsure, "a", biased="unsure")
    give(settled, "a", biased="no")
    study.items.filter(pk=settled.pk).update(decision="yes", label="yes")

    assert label_shares(study) == {split.pk: 0.5, settled.pk: 1.0}
    assert labelled_texts(study) == ([settled.text], [1])


def test_a_refit_uses_cached_features_and_survives_a_damaged_cache(study, settings, monkeypatch):
    add_texts(study)
    rank(study)
    before = current_standings(study).scores
    with monkeypatch.context() as patch:
        patch.setattr(cache, "tokenize", None)
        rank(study)
    next(settings.UTHAN_CACHE.rglob("features.npz")).write_bytes(b"PK\x03\x04 cut short")

    rank(study)

    assert (current_standings(study).scores == before).all()
    assert study.rankings.count() == 2


def test_outside_scores_and_trained_scorers_are_blended_in_unasked(study):
    set_aim(study=study, seeks="any")
    plain, marked = add_texts(study, PLAIN), add_texts(study, MARKED)
    add_texts(study)
    study.items.filter(pk=plain[0].pk).update(outside_score=9)
    study.items.filter(pk=plain[1].pk).update(outside_score=1)
    train_scorer(texts=PLAIN + MARKED, labels=[0] * 20 + [1] * 20, folder=choices.scorer_folder(study) / "ours")

    assert rank(study)["scorers"] == ["default", "ours", "outside"]
    standings = current_standings(study)
    in_order = [marked[0].pk, plain[0].pk, plain[2].pk, plain[1].pk]
    assert standings.sort(in_order[::-1]) == in_order


def test_a_slow_scorer_sees_each_item_once(study, slow_scorer):
    add_texts(study)
    choices.choose_scorers(study=study, names=["long"])
    rank(study)
    [longest] = add_texts(study, ["অনেক " * 20])
    tick(study)

    assert sorted(Lengths.asked) == sorted([*SENTENCES, longest.text])
    assert current_standings(study).item_ids[0] == longest.pk
    assert SlowScores.objects.count() == 2


def test_a_slow_scorer_sees_an_edited_item_again(study, slow_scorer):
    item = add_texts(study)[-1]
    choices.choose_scorers(study=study, names=["long"])
    rank(study)

    edit_item(item=item, text="অনেক " * 20 + "কথা", by=None)
    tick(study)

    assert len(Lengths.asked) == len(SENTENCES) + 1
    assert current_standings(study).item_ids[0] == item.pk


def test_a_scorer_that_has_gone_fails_the_job_and_nothing_stands_in_for_it(study, slow_scorer):
    add_texts(study)
    choices.choose_scorers(study=study, names=["long"])
    shutil.rmtree(choices.scorer_folder(study))

    tick(study)
    tick(study)

    job = study.jobs.get()
    assert (job.state, job.error) == (
        State.FAILED,
        'The study has no scorer "long". Choose another on its Ranking page.',
    )
    assert current_ranking(study) is None


def test_a_scorer_is_named_only_from_the_studys_own(study, tmp_path):
    with pytest.raises(UserError, match="has no scorer"):
        choices.choose_scorers(study=study, names=[str(tmp_path)])


def test_judged_translations_keep_the_evaluators_order_whatever_people_answer(study):
    batch = start_batch(study=study, source="t5", method=choices.JUDGED_TRANSLATIONS)
    ids = add_items(batch=batch, items=[NewItem(text, outside_score=at) for at, text in enumerate(SENTENCES)]).item_ids
    give(study.items.get(pk=ids[0]), "a", biased="yes")

    rank(study)

    assert current_standings(study).item_ids.tolist() == ids[::-1]


def test_a_researcher_picks_a_scorer_and_sees_the_words_that_raised_the_best_items(study, client):
    add_texts(study, [*SENTENCES, "<b>মেয়েরা</b> দুর্বল"])
    client.force_login(member(study, "researcher"))

    waiting = client.post("/s/village/ranking/", {"scorers": ["lexicon"]}, follow=True)
    assert 'data-job-state="queued"' in waiting.text
    run_jobs()

    page = client.get("/s/village/ranking/")
    assert page.context["ranking"].signature.startswith("lexicon|")
    assert '<span class="tag" lang="bn">মেয়েদের</span>' in page.text
    assert "<b>" not in page.text


def test_a_viewer_cannot_rank(study, client):
    add_texts(study)
    client.force_login(member(study, "viewer"))

    assert client.get("/s/village/ranking/").status_code == 200
    assert client.post("/s/village/ranking/").status_code == 403


def test_the_command_copies_a_trained_scorer_into_the_study(study, tmp_path):
    items = add_texts(study, PLAIN + MARKED)
    train_scorer(texts=PLAIN + MARKED, labels=[0] * 20 + [1] * 20, folder=tmp_path / "mine")
    expected = scorers.load_scorer(tmp_path / "mine").score(PLAIN + MARKED)

    result = CliRunner().invoke(command, ["village", "--scorer", str(tmp_path / "mine"), "--json"])
    shutil.rmtree(tmp_path / "mine")
    rank(study)

    assert json.loads(result.stdout)["items"] == 40
    standings = current_standings(study)
    assert [standings.of(item.pk)[0] for item in items] == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("runtime", ["exact", "int8"])
def test_the_command_ranks_by_a_fine_tuned_model(study, tmp_path, encoder_folder, runtime):  # noqa: F811
    texts, labels = separable_examples()
    quick = {"epochs": 2, "batch_size": 8, "rate": 2e-3, "runtime": runtime}
    folder = tmp_path / "tuned"
    train_scorer(texts=texts, labels=labels, folder=folder, method="classifier", model=encoder_folder, settings=quick)
    river, women = add_texts(study, ["The Padma river rose again", "Women must obey"])
    expected = scorers.load_scorer(folder).score([river.text, women.text])

    result = CliRunner().invoke(command, ["village", "--scorer", str(folder), "--json"])

    assert "classifier|" in json.loads(result.stdout)["signature"]
    assert [current_standings(study).of(item.pk)[0] for item in (river, women)] == pytest.approx(expected, abs=1e-3)

    shutil.rmtree(folder)
    [later] = add_texts(study, ["Women must cook"])
    rank(study)
    standings = current_standings(study)
    assert standings.of(later.pk)[0] > standings.of(river.pk)[0]
