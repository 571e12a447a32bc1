"""Sheets that were wrong: seen before they go in, taken out afterwards, or mended by a later one."""

import datetime
import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.exchange.importing.items import import_items
from annotation.exchange.releases.freezing import freeze_release
from annotation.exchange.releases.options import Options
from annotation.exchange.sheets.answers import import_answers
from annotation.held.resolving import accept
from annotation.items.editing import edit_item
from annotation.labelstudio.consent import note_consent
from annotation.models.answers import Entry
from annotation.models.people import Consent
from annotation.records.receiving import receive
from annotation.records.withdrawal import withdraw
from annotation.takeout.taking import take_out
from tests.support.fixtures import answer_record, consent_record, give, member, run_jobs

HEAD = "item,annotator,biased,consent.publish\n"
PAGE = "/s/village/import/answers/"


@pytest.fixture
def upload(study, table):
    import_items(study=study, table=table("id,text\n1,এক\n2,দুই\n2-07,তিন\n"))
    return lambda rows, **options: import_answers(study=study, table=table(HEAD + rows, "sheet.csv"), **options)


def everything(study):
    return {
        "answers": sorted(study.answers.values_list("item__ident", "participant__code", "first", "counted")),
        "people": sorted(study.participants.values_list("code", "takes_part", "may_record", "may_publish")),
        "items": sorted(study.items.values_list("ident", "people", "needs", "label")),
        "others": [rows.count() for rows in (study.held_records, study.answer_sheets, Consent.objects, Entry.objects)],
    }


def remove(study, result):
    take_out(study=study, kind="answer-sheet", number=result.sheet)


def test_a_trial_counts_as_the_import_does_and_writes_nothing(study, upload):
    upload("1,a,yes,no\n1,b,no,yes\n1,gone,no,\n")
    withdraw(participant=study.participants.get(code="gone"), by=None)
    before, rows = (
        everything(study),
        "1,a,no,yes\n1,b,no,no\n2,c,no,yes\n2,c,no,\n9,c,no,\n2,gone,no,\n2,3/1/2007,no,\n",
    )

    tried = upload(rows, dry_run=True).as_json()

    assert everything(study) == before
    assert [tried[name] for name in ("added", "duplicates", "held_count", "rejected_count")] == [1, 2, 3, 2]
    assert upload(rows).as_json() | {"dry_run": True, "sheet": None} == tried


def test_the_page_shows_what_a_sheet_will_do_and_then_lists_it(client, study, upload):
    client.force_login(member(study, "researcher"))
    sent = SimpleUploadedFile("সকাল.csv", f"{HEAD}1,রহিমা,no,yes\n9,রহিমা,no,\n".encode())

    preview = client.post(PAGE, {"file": sent}, follow=True)

    assert all(words in preview.text for words in ("would be added", "রহিমা", "no item with the id"))
    assert not study.participants.exists()
    client.post(preview.redirect_chain[0][0], {"import": "1"})
    run_jobs()
    assert study.answers.count() == 1
    assert f"answer-sheet/{study.answer_sheets.get(name='সকাল.csv').pk}" in client.get(PAGE).text


def test_a_sheet_that_cannot_be_read_offers_no_import(client, study, upload):
    client.force_login(member(study, "researcher"))

    preview = client.post(PAGE, {"file": SimpleUploadedFile("a.csv", b"item,annotator,x\n1,a,no\n")}, follow=True).text

    assert "no column named" in preview
    assert 'name="import"' not in preview


def test_taking_a_sheet_out_leaves_what_was_there_before_and_it_can_come_again(study, upload):
    receive(study=study, records=[consent_record("mita")], via="sync")
    code = give(study.items.get(ident="1"), "mita", biased="no").code
    upload("2,old,no,yes\n")
    before, rows = everything(study), f"1,a,yes,yes\n2,old,yes,\n2,{code},yes,no\n1,3/1/2007,no,\n"

    for _ in range(2):
        result = upload(rows)
        assert (result.added, result.held.count, upload(rows).sheet) == (2, 2, result.sheet)
        accept(held=study.held_records.get(person=study.participants.get(code="old").uid), by=None)
        remove(study, result)
        assert everything(study) == before


def test_taking_out_the_wrong_sheet_is_as_if_only_the_right_one_had_come(study, upload):
    right = "1,a,yes,yes\n2,a,no,\n"
    alone = upload(right)
    expected = everything(study)
    remove(study, alone)
    wrong, mended = upload("1,a,yes,yes\n2,a,yes,\n2,typo,no,\n"), upload(right)

    remove(study, wrong)

    assert everything(study) == expected
    remove(study, mended)
    assert not (study.answers.exists() or study.participants.exists())


def test_an_answer_that_no_sheet_brought_is_not_taken_out_with_one_that_repeats_it(study, upload):
    upload("1,a,yes,\n")
    study.answer_sheets.all().delete()  # As release 1.0.0 left it.

    remove(study, upload("1,a,yes,\n2,a,no,\n"))

    assert study.answers.get().item.ident == "1"


@pytest.mark.parametrize("rows", ["1,a,no,no\n", ",a,,no\n", "1,a,no,yes\n2,a,perhaps,no\n"])
def test_a_no_to_publishing_recalls_releases_and_is_reported(study, upload, rows):
    upload("1,a,no,yes\n2,b,no,yes\n")
    release = freeze_release(study=study, options=Options())

    warnings = upload(rows).warnings

    release.refresh_from_db()
    assert release.recalled_at
    assert warnings == ["No longer agree to publishing: a.", "That recalls these releases: 1."]


def test_a_yes_after_a_no_is_held_once_and_holds_when_a_researcher_accepts_it(study, upload):
    upload("1,a,no,no\n")

    for _ in range(2):
        result = upload("1,a,no,yes\n")
    assert ([one["row"] for one in result.held.listed], study.participants.get().may_publish) == ([2], False)
    assert "accepts their yes: a." in result.warnings[0]

    accept(held=study.held_records.get(), by=None)
    assert (study.participants.get().may_publish, upload("1,a,no,yes\n").held.count) == (True, 0)
    upload("1,a,no,no\n")
    assert not study.participants.get().may_publish


def test_a_sheet_does_not_touch_consent_to_being_recorded(study, upload):
    receive(study=study, records=[consent_record("mita")], via="sync")

    upload(f"1,{study.participants.get().code},no,no\n")

    assert list(study.participants.values_list("may_record", "may_publish")) == [(True, False)]


def test_a_no_on_the_label_studio_page_recalls_releases_and_a_yes_there_holds_at_once(client, study, upload):
    record = answer_record(study.items.first(), "expert", {"biased": "no"})
    receive(study=study, records=[record], via="label-studio", new_people="label-studio")
    code = study.participants.get().code
    note_consent(study=study, code=code, publish=True)
    release = freeze_release(study=study, options=Options())
    client.force_login(member(study, "researcher"))

    page = client.post("/s/village/label-studio/consent/", {"annotator": code, "publish": "no"}, follow=True)

    release.refresh_from_db()
    assert release.recalled_at
    assert "That recalls these releases: 1." in page.text
    note_consent(study=study, code=code, publish=True)
    assert study.participants.get().may_publish


@pytest.mark.parametrize("date", ["4/2/2009", "02/04/2009", "2009-04-02", "2-Apr-09", "4/2/09", "2004-02-09 00:00:00"])
def test_a_code_that_a_spreadsheet_made_a_date_is_the_same_person(study, upload, date):
    upload("1,4-2-09,no,\n")

    result = upload(f"1,{date},no,\n7-Feb,{date},no,\n")

    assert (result.added, result.duplicates, study.participants.count()) == (1, 1, 1)
    assert result.warnings == ["“7-Feb” was read as 2-07.", f"“{date}” was read as 4-2-09."]


@pytest.mark.parametrize("known", ["1,a,no,\n", "1,4-2-09,no,\n1,2-4-09,no,\n"])
def test_a_date_that_fits_no_code_or_several_is_held_and_makes_nobody(study, upload, known):
    upload(known)
    people = study.participants.count()

    result = upload("2,4/2/2009,no,yes\n")

    assert (result.added, result.held.count, study.participants.count()) == (0, 1, people)
    assert "No consent was recorded" in result.warnings[0]


def test_a_workbook_with_a_merged_cell_and_a_date_cell_gives_every_answer(study, upload, table):
    upload("1,4-2-09,no,\n")
    book, content = openpyxl.Workbook(), io.BytesIO()
    rows = [["item", "annotator", "biased"], [1, "মিতা", "no"], [2, None, "yes"], [2, datetime.date(2009, 4, 2), "no"]]
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(content)

    result = import_answers(study=study, table=table(content.getvalue(), "sheet.xlsx"))

    assert (result.added, result.rejected.count, study.participants.count()) == (3, 0, 2)


def test_a_row_that_quotes_an_items_old_words_is_an_answer_to_those(study, upload, table):
    edit_item(item=study.items.get(ident="1"), text="একটি", by=None)

    import_answers(study=study, table=table("item,annotator,text,biased\n1,a,এক,no\n1,b,একটি,no\n1,c,,no\n"))

    assert list(study.answers.order_by("pk").values_list("revision", flat=True)) == [0, 1, 1]


def test_an_answer_with_a_consent_but_no_item_is_listed(upload):
    assert upload("1,a,no,\n,a,yes,yes\n").rejected.first == "Row 3: It names no item."
