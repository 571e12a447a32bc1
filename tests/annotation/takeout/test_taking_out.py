"""Adding something and taking it out leaves what was there before."""

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.answering.assignment import deal
from annotation.api.tokens import make_token
from annotation.models.items import Batch, Origin
from annotation.ranking.jobs import request_ranking
from annotation.ranking.standings import current_ranking
from annotation.records.receiving import receive
from annotation.sourcing.starting import start_method
from annotation.studies.creating import create_study
from annotation.takeout.commands import commands
from annotation.takeout.taking import preview
from annotation.tuples.making import make_tuples
from annotation.tuples.tasks import group_new_texts
from annotation.voices.queue import Line
from annotation.voices.recordings import record_line
from mtbias.errors import UserError
from tests.annotation.takeout.conftest import contents, out
from tests.support.fixtures import SENTENCES, add_texts, answer_record, give, run_jobs
from tests.support.workspace import sound

WRONG = ["id,text,gold,place", "w1,এক  কথা,yes,ভুল", "w2,দুই কথা,yes,ভুল", "w3,তিন কথা,no,ভুল"]
RIGHT = ["id,text,gold,place", "r1,এক কথা,no,হাট", "r2,দুই কথা,,ঘাট", "r4,চার কথা,yes,মাঠ"]


@pytest.mark.parametrize("wrong_first", [True, False])
def test_undoing_a_wrong_file_is_as_if_only_the_right_one_had_come(study, bring, wrong_first):
    clean = create_study(slug="clean", template="bias-check", practice=False)
    bring(clean, RIGHT, "right")
    files = [(WRONG, "wrong"), (RIGHT, "right")][:: 1 if wrong_first else -1]
    batches = {name: bring(study, lines, name) for lines, name in files}

    seen = preview(study=study, kind="import", number=batches["wrong"].pk)
    done = out(study, batches["wrong"])

    assert seen == done and (done.removed, done.shared, done.retired) == (1, 2, 0)
    assert contents(study) == contents(clean)


def test_gold_set_by_hand_and_the_spelling_that_was_answered_outlive_their_import(study, bring):
    wrong, _ = bring(study, WRONG), bring(study, RIGHT)
    study.items.filter(ident="w2").update(gold="no")
    give(study.items.get(ident="w1"), "a", biased="no")

    out(study, wrong)

    assert (study.items.get(ident="r2").gold, study.items.get(ident="r1").text) == ("no", "এক  কথা")


def test_an_answered_import_needs_retiring_and_loses_no_answer(study, bring):
    batch = bring(study, WRONG)
    give(study.items.get(ident="w1"), "a", biased="no")
    before = contents(study)

    with pytest.raises(UserError, match="--retire"):
        out(study, batch)
    assert contents(study) == before
    done = out(study, batch, retire=True)

    assert (done.removed, done.retired, done.answers) == (2, 1, 1)
    assert list(study.items.values_list("retired", "needs", "answers__counted")) == [(True, 0, False)]
    with pytest.raises(UserError, match="taken out already"):
        out(study, batch, retire=True)


def test_the_right_file_brings_a_retired_item_back_with_its_answers(study, bring):
    wrong = bring(study, WRONG, "wrong")
    give(study.items.get(ident="w1"), "a", biased="no")
    out(study, wrong, retire=True)

    bring(study, RIGHT, "right")

    item = study.items.get(ident="r1")
    assert (item.retired, item.people, item.gold, item.data) == (False, 1, "no", {"place": "হাট"})
    assert contents(study)[1] == ["right"]


def test_an_import_that_fails_changes_no_item_that_was_there(study, bring):
    bring(study, RIGHT)
    before = contents(study)

    def fail(result):
        raise UserError("The disk is full.")

    with pytest.raises(UserError, match="disk"):
        bring(study, WRONG, on_finish=fail)
    assert contents(study) == before


def test_a_skip_does_not_block_an_undo(study, bring):
    batch = bring(study, WRONG)
    receive(study=study, records=[answer_record(study.items.first(), "a", {}, status="skipped")], via="sync")

    done = out(study, batch)

    assert (done.removed, done.retired, study.answers.count()) == (2, 1, 1)


def test_no_tuple_is_dealt_once_its_texts_are_taken_out(db, bring):
    study = create_study(slug="severity", template="best-worst")
    batch = bring(study, ["text", *(f"কথা {number}" for number in range(10))])
    assert make_tuples(study=study).made == 20

    assert out(study, batch).copies == 20

    assert contents(study) == ([], [])


def test_an_answered_tuple_is_retired_with_its_texts_and_returns_with_them(db, bring):
    study, lines = create_study(slug="severity", template="best-worst"), ["text", *map("কথা {}".format, range(10))]
    add_texts(study, [f"অন্য {number}" for number in range(8)])
    batch = bring(study, lines)
    make_tuples(study=study)
    answered = study.items.filter(needs__gt=0, text__contains="কথা").first()
    give(answered, "a", severity={"best": 0, "worst": 1})

    assert out(study, batch, retire=True).retired == answered.text.count("কথা")
    group_new_texts()
    run_jobs()
    dealt = study.items.filter(pk__in=deal(study=study, participant=study.participants.create(uid="b"), size=99))
    assert len(dealt) == 16 and not any("কথা" in item.text for item in dealt)

    bring(study, lines)
    group_new_texts()
    run_jobs()
    answered.refresh_from_db()
    assert (answered.retired, answered.people, answered.needs > 0) == (False, 1, True)


def test_recordings_go_with_their_items_unless_another_says_the_same(
    study, bring, settings, django_capture_on_commit_callbacks
):
    batch = bring(study, WRONG)
    twin = add_texts(study, ["দুই কথা"], context="অন্য প্রসঙ্গ")[0]
    for item in batch.items.all():
        record_line(study=study, line=Line(item.text, item.pk), content=sound(), by=None)

    with django_capture_on_commit_callbacks(execute=True):
        out(study, batch)

    assert study.voices.get().item == twin
    assert len([path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]) == 1


def test_a_find_run_is_taken_out_from_its_page_and_the_study_is_ranked_again(client, admin, study):
    add_texts(study, SENTENCES[:1])
    before = contents(study)
    corpus = SimpleUploadedFile("corpus.txt", "\n".join(SENTENCES).encode())
    run = start_method(
        study=study, method="scorer", settings={}, files={"corpus": corpus}, choices={"scorer": "default"}, by=admin
    )
    run_jobs()
    request_ranking(study=study)
    run_jobs()
    assert current_ranking(study).items > 1
    client.force_login(admin)
    page = f"/s/village/take-out/find-run/{run.pk}/"

    assert "Items that are deleted" in client.get(page).text
    client.post(page)
    run_jobs()

    assert (contents(study), current_ranking(study).items, client.get(page).status_code) == (before, 1, 404)
    assert client.get(f"/s/village/find/runs/{run.pk}/").status_code == 200


def test_an_answer_that_came_after_the_preview_stops_the_job(client, admin, study, bring):
    page = f"/s/village/take-out/import/{bring(study, WRONG).pk}/"
    client.force_login(admin)
    assert 'name="retire"' not in client.get(page).text
    give(study.items.first(), "a", biased="no")

    job = client.post(page)["Location"]
    run_jobs()

    said = client.get(job).text
    assert ("have been answered" in said, "--retire" in said, study.items.count()) == (True, False, 3)
    assert 'name="retire"' in client.get(page).text


def test_a_taking_out_that_is_killed_is_finished_by_the_next_import(study, bring):
    batch = bring(study, ["text", *(f"কথা {number}" for number in range(600))])
    give(study.items.last(), "a", biased="no")

    def kill(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        out(study, batch, retire=True, on_progress=kill)
    bring(study, RIGHT)

    assert (study.items.filter(retired=False).count(), study.items.count(), study.answers.count()) == (3, 4, 1)
    assert not Batch.objects.filter(complete=False).exists()


def test_the_command_and_the_api_list_preview_and_take_out(client, admin, study, bring):
    wrong, right = bring(study, WRONG, "wrong"), bring(study, RIGHT, "right")
    give(study.items.get(ident="r4"), "a", biased="no")

    def run(*arguments):
        return (
            CliRunner().invoke(commands, ["take-out", "village", *map(str, arguments)], catch_exceptions=False).output
        )

    assert f"import {wrong.pk}  wrong.csv" in run()
    assert "Items that are deleted: 1" in run("import", wrong.pk, "--dry-run")
    assert "Took out wrong.csv. Removed 1 item." in run("import", wrong.pk)

    headers = {"Authorization": f"Bearer {make_token(user=admin, name='test', by=admin)}"}
    address = "/api/v1/studies/village/added/import"
    assert client.get(address, headers=headers).json()["results"] == [{"number": right.pk, "name": "right.csv"}]
    assert client.get(f"{address}/{right.pk}", headers=headers).json()["retired"] == 1
    assert client.delete(f"{address}/{right.pk}?retire=true", headers=headers).status_code == 202
    run_jobs()
    assert list(Origin.objects.values_list("ident", "taken_out")) == [("r4", True)]
