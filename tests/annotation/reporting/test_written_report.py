import re

import pytest
from click.testing import CliRunner

from annotation.records.receiving import receive
from annotation.reporting.commands import commands
from annotation.reporting.page import report_page
from annotation.studies.creating import create_study
from annotation.tuples.making import make_tuples, tuples_of
from fieldstudy.operations.demo import make_demo
from mtbias.errors import UserError
from tests.support import field
from tests.support.axe import axe_violations
from tests.support.fixtures import SENTENCES, add_texts, answer_record, consent_record

CONTACT, MARKUP = "মেয়েটাকে ফোন দাও 01700112233", "<b>ছেলেরা</b> রাঁধে না"


@pytest.fixture
def items(study):
    """Five people who agree to publishing find the first three biased. One who does not finds the fourth so, alone."""
    items = add_texts(study, [SENTENCES[0], CONTACT, MARKUP, SENTENCES[2], SENTENCES[1]])
    said = {0: "yes", 1: "yes", 2: "yes", 4: "no"}
    records = [consent_record("shy", publish=False), answer_record(items[3], "shy")]
    for person in "abcde":
        records += [consent_record(person), *(answer_record(items[at], person, {"biased": said[at]}) for at in said)]
    receive(study=study, records=records, via="file", session_key=field.plan(study).key)
    return items


def words(page):
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]+>", " ", page, flags=re.DOTALL).split())


def test_it_holds_only_what_a_release_could(study, items, tmp_path):
    CliRunner().invoke(commands, ["report", "village", "--html", str(tmp_path / "r.html")], catch_exceptions=False)
    page = (tmp_path / "r.html").read_text(encoding="utf-8")

    assert "People: 5. They gave 20 answers about 4 items. Of the 4 that have a clear label, 3 were biased." in words(
        page
    )
    assert "are in no figure here: 1." in page and "Field sessions" in page
    assert SENTENCES[0] in page and "&lt;b&gt;ছেলেরা" in page
    assert [text for text in (CONTACT, SENTENCES[2], study.field_sessions.get().place) if text in page] == []
    assert not re.search(r"(src|href)=|url\((?!data:)", page)


@pytest.mark.parametrize("place", [1, 3, 4])
def test_an_item_that_may_not_be_quoted_is_refused(study, items, place):
    with pytest.raises(UserError, match="can be quoted"):
        report_page(study=study, language="en", quoted=[items[place].pk])


def test_a_researcher_chooses_the_language_and_the_quotations(client, admin, items):
    client.force_login(admin)
    assert MARKUP not in client.get("/s/village/report/").text

    reply = client.post("/s/village/report/", {"language": "bn", "quote": items[2].pk})

    assert "attachment" in reply["Content-Disposition"] and SENTENCES[0] not in reply.text
    assert set(re.findall(r"[A-Za-z]{4,}", words(reply.text))) <= {"village", "Uthan"}


def test_a_best_worst_study_quotes_its_highest_scores(db):
    study = create_study(slug="severity", template="best-worst")
    add_texts(study)
    make_tuples(study=study, appearances=4)
    answers = [answer_record(one, "a", {"severity": {"best": 0, "worst": 3}}) for one in tuples_of(study)]
    receive(study=study, records=[consent_record("a"), *answers], via="file")

    assert report_page(study=study, language="en").count("<blockquote>") == 5


def test_it_is_accessible_and_prints_on_a_few_pages(db, page):
    page.set_content(report_page(study=make_demo(), language="bn"))

    assert axe_violations(page) == []
    assert 2 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) <= 5
