"""The probe as one of a study's scorers."""

import pytest

from annotation.items.editing import edit_item
from annotation.jobs.running import run_now
from annotation.models.jobs import State
from annotation.models.ranking import SlowScores
from annotation.ranking import choices, probing
from annotation.ranking.reasons import raised_by
from annotation.ranking.standings import current_ranking, current_standings
from annotation.sourcing.allowed import allow_models
from mtbias.bengali.probe import probed
from mtbias.bengali.scorers import load_scorer, probe_model
from mtbias.errors import UserError
from tests.annotation.ranking.scheduler import tick
from tests.support.fixtures import add_texts, member, run_jobs
from tests.support.small_models import encoder_folder, scratch_model_cache  # noqa: F401
from tests.support.small_probe import BLUNT, IMPLIED, PLAIN, RIVER, small_probe  # noqa: F401

TEXTS, PAGE = [PLAIN, RIVER, IMPLIED, BLUNT], "/s/village/ranking/"


@pytest.fixture
def items(study, small_probe, monkeypatch, client):  # noqa: F811
    monkeypatch.setattr(probing, "PROBE_BEST", 3)
    items = add_texts(study, TEXTS)
    allow_models(names=[probe_model()], by=None)
    client.force_login(member(study, "researcher"))
    client.post(PAGE, {"scorers": ["probe"]})
    run_jobs()
    return items


def test_a_study_ranks_by_the_probe_as_the_command_scores(study, items):
    expected, standings = probed(load_scorer("stereotypes"), [TEXTS], best=3), current_standings(study)

    assert [standings.of(item.pk)[0] for item in items] == pytest.approx(expected.score(TEXTS), abs=1e-5)
    assert current_ranking(study).signature == expected.signature.replace("|tokens:128", "")
    assert "মেয়েরা" in dict(raised_by(items[-1]))


def test_the_model_runs_again_only_when_an_unseen_text_is_among_the_best(study, items, small_probe):  # noqa: F811
    small_probe.clear()
    add_texts(study, ["নদী"])
    tick(study)
    run_now(kind="refit", study=study)
    assert small_probe == []

    add_texts(study, ["ছেলেদের সেলাই করা মানায় না।"])
    tick(study)
    assert len(small_probe) == 3

    edit_item(item=items[-1], text="মেয়েরা নৌকা চালাতে পারে না।", by=None)
    tick(study)
    assert "মেয়েরা নৌকা চালাতে পারে না।" in small_probe
    assert SlowScores.objects.count() == 1


def test_a_model_that_an_admin_has_taken_away_is_not_run(study, items, small_probe, client):  # noqa: F811
    allow_models(names=[], by=None)
    small_probe.clear()
    add_texts(study, ["ছেলেদের সেলাই করা মানায় না।"])

    tick(study)

    job = study.jobs.filter(kind="rank").latest("pk")
    assert (job.state, small_probe) == (State.FAILED, [])
    assert "not one that an admin has allowed" in job.error
    client.post(PAGE, {"scorers": []})
    run_jobs()
    assert current_ranking(study).items == 5


def test_it_is_not_offered_until_its_model_is_allowed(study, client):
    add_texts(study)
    client.force_login(member(study, "researcher"))

    assert 'value="probe"' not in client.get(PAGE).text
    with pytest.raises(UserError, match="LaBSE” is not one that an admin has allowed"):
        choices.choose_scorers(study=study, names=["probe"])

    allow_models(names=[probe_model()], by=None)
    assert 'value="probe"' in client.get(PAGE).text
