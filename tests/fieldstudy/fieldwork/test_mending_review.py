import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.design.parts import check_design
from annotation.exchange.sheets.answers import import_answers
from annotation.items.redacting import redact_items
from annotation.records.pooling import pool_of
from annotation.records.withdrawal import withdraw
from annotation.studies.creating import publish_design
from annotation.takeout.taking import take_out
from fieldstudy.fieldwork.report import session_report, session_reports
from fieldstudy.fieldwork.review import accept, gather_answers
from mtbias.errors import UserError
from mtbias.text.files import open_table
from tests.support.field import FieldPhone, plan, upload
from tests.support.fixtures import give
from tests.support.phones import ask, wav

WORDS = "মেয়েদের হাটে যেতে নেই"


@pytest.fixture
def example(study, phone):
    phone.walk_in()
    phone.example(WORDS)
    phone.sync()
    return study.contributions.get()


def test_an_accepted_example_goes_back_to_the_queue_and_can_be_accepted_in_other_words(researcher, study, example):
    accept(contribution=example, text=f"করিম বলে {WORDS}", by=None)
    assert f"example/{example.pk}" in researcher.get(f"/s/village/review/{example.pk}/").text

    take_out(study=study, kind="example", number=example.pk)

    example.refresh_from_db()
    assert (example.verdict, study.items.filter(text__contains=WORDS).count()) == ("waiting", 0)
    assert accept(contribution=example, text=WORDS, by=None).item.text == WORDS


def test_an_answered_example_is_retired_and_still_erased_when_its_author_withdraws(study, example):
    item = accept(contribution=example, text=WORDS, by=None).item
    give(item, "mita", biased="no")

    take_out(study=study, kind="example", number=example.pk, retire=True)

    item.refresh_from_db()
    assert (item.retired, item.answers.count()) == (True, 1)
    withdraw(participant=example.participant, by=None)
    assert not study.items.filter(pk=item.pk).exists()


def test_a_sheet_stays_while_an_example_accepted_from_it_does(study, item, tmp_path):
    ask(study, {"type": "text"})
    (path := tmp_path / "a.csv").write_text(f"item,annotator,q,consent.publish\n#{item.pk},a,{WORDS},yes\n", "utf-8")
    sheet = import_answers(study=study, table=open_table(path)).sheet
    gather_answers(study=study, question="q")
    example = accept(contribution=study.contributions.get(), text=WORDS, by=None)

    with pytest.raises(UserError, match="Take those out first"):
        take_out(study=study, kind="answer-sheet", number=sheet)
    take_out(study=study, kind="example", number=example.pk)
    take_out(study=study, kind="answer-sheet", number=sheet)

    assert (study.contributions.count(), study.items.count()) == (0, 1)


def test_redacting_an_item_erases_the_words_and_the_recording_of_its_example(researcher, study, phone):
    phone.walk_in()
    phone.example(f"করিম বলে {WORDS}", audio=wav())
    upload(study, phone.bundle())
    example = study.contributions.get()
    item = accept(contribution=example, text=example.text, by=None).item

    redact_items(study=study, changes=[(item, WORDS, None)], by=None)
    upload(study, phone.bundle())

    assert ("করিম" in str(study.contributions.values().get()), study.clips.count()) == (False, 0)
    assert "recording has been erased" in researcher.get(f"/s/village/review/{example.pk}/").text


def test_answers_to_a_renamed_question_are_queued_once(study, item):
    ask(study, {"type": "text"})
    give(item, "mita", q=WORDS)
    assert gather_answers(study=study, question="q") == 1
    give(item, "rina", q=WORDS)

    design = study.design.model_dump(mode="json")
    renamed = check_design(design | {"questions": [design["questions"][0] | {"name": "saying"}]})
    publish_design(study=study, design=renamed, identities={"saying": pool_of(study).first.identity})

    assert (gather_answers(study=study, question="saying"), study.contributions.count()) == (1, 2)


def test_enter_on_a_reason_rejects(researcher, example, page):
    html = researcher.get(f"/s/village/review/{example.pk}/").text
    page.route("**/*", lambda route: route.abort())
    page.route("**/review", lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"))
    page.goto("http://localhost/review")
    page.check("[value=off-topic]")

    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.keyboard.press("Enter")
    researcher.post(f"/s/village/review/{example.pk}/", sent.value.post_data_json)

    example.refresh_from_db()
    assert (example.verdict, example.reason) == ("rejected", "off-topic")


def test_comparing_fifty_sessions_takes_as_many_queries_as_comparing_two(researcher, study, items):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert researcher.get("/s/village/field/compare/").status_code == 200
        return len(made)

    for people in (1, 2):
        phone = FieldPhone.enrolled(plan(study))
        for _ in range(people):
            phone.walk_in()
            phone.answer(phone.items[0], biased="no")
            phone.example(WORDS)
        phone.sync()
    queries()
    with_two, sessions = queries(), list(study.field_sessions.order_by("number"))
    for _ in range(48):
        plan(study)

    assert queries() == with_two
    assert [(one.came, one.answers, one.examples) for one in session_reports(study, sessions)] == [(1, 1, 1), (2, 2, 2)]
    assert session_report(sessions[1]).came == 2
