"""Codes as a tired typist gives them, and ODK submissions that share a card."""

import pytest

from annotation.cards import card_holder
from annotation.exchange.sheets.answers import import_answers
from annotation.held.resolving import accept
from annotation.items.editing import edit_item
from annotation.takeout.taking import take_out
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.odk.exports import import_submissions
from fieldstudy.fieldwork.packs import deal_paper_pack, paper_hands
from tests.fieldstudy.fieldwork.test_paper_and_odk import export, saved, submission
from tests.support.field import FieldPhone, plan


@pytest.fixture
def paper(study, items):
    session = plan(study, items_each=3, overlap=2, shared_count=1)
    deal_paper_pack(session=session, people=3)
    return session


@pytest.fixture
def typed(study, paper, tmp_path):
    """Imports answers to the items on the third card's sheet, under these codes."""

    def typed(*codes, said="no"):
        rows = [[f"#{item.pk}", code, said] for item, code in zip(paper_hands(paper)["F1-0-03"], codes, strict=False)]
        return import_answers(study=study, table=saved([["item", "annotator", "biased"], *rows], tmp_path / "a.csv"))

    return typed


def codes(study):
    return sorted(study.participants.values_list("code", flat=True))


@pytest.mark.parametrize("code", ["০-০৩", "F1-O-03", "Fl-0-O3", "f1 0 3", "এফ১-০-০৩", "F1003", "F1-003", "F-1-0-03"])
def test_a_code_that_can_mean_only_one_card_is_matched(study, typed, code):
    assert (typed(code, "F1-0-03", code).added, codes(study)) == (3, ["F1-0-03"])


def test_the_short_code_on_a_card_is_told_apart_by_the_sheet_that_has_the_item(study, typed):
    deal_paper_pack(session=plan(study, items_each=3, shared_count=0), people=3)

    result = typed("0-03")

    assert (codes(study), result.warnings) == (["F1-0-03"], ["“0-03” was read as F1-0-03."])


@pytest.mark.parametrize("code", ["F1-0-30", "F1-1-03", "F1-1-01", "F1-7-03", "F4-0-03", "0-30", "F1-03", "F1-0-00"])
def test_a_mistyped_code_is_held_by_row_and_counts_once_when_it_is_mended(study, paper, typed, code):
    phone = FieldPhone.enrolled(paper)
    phone.walk_in()
    phone.sync()

    result = typed("F1-0-03", code)

    assert ([one["row"] for one in result.held.listed], codes(study)) == ([3], ["F1-0-03", "F1-1-01"])
    accept(held=study.held_records.get(), by=None, changes={"person": card_holder(study, "F1-0-03").uid})
    assert typed("F1-0-03", code).duplicates == 2
    typed("F1-0-03", "F1-0-03")
    assert list(study.answers.filter(counted=True).values_list("participant__code", flat=True)) == ["F1-0-03"] * 2


def test_free_names_still_work(study, typed):
    names = ["রহিমা", "F1", "12", "Lili", "5-5-12", "17-3", "P-01", "Oli 1", "F"]

    for start in range(0, len(names), 3):
        typed(*names[start : start + 3])

    assert codes(study) == sorted(names)


def test_a_card_that_a_spreadsheet_made_a_date_is_found(study, session, phone, tmp_path):
    rows = [["item", "annotator", "biased"], [f"#{phone.items[0]['id']}", "1/1/2007", "no"]]

    import_answers(study=study, table=saved(rows, tmp_path / "a.csv"))

    assert codes(study) == ["F1-1-07"]


@pytest.mark.parametrize("language", ["bn", "en"])
def test_the_word_printed_for_skip_is_a_skip(study, typed, language):
    typed("F1-0-03", said=shipped("sheets")["skip"][language])

    assert study.answers.get().status == "skipped"


@pytest.fixture
def sent(study, paper, tmp_path):
    """Imports an export of those of two submissions on one card that are named, in that order."""
    first = submission(paper, "F1-0-01", publish="yes")
    hand = paper_hands(paper)["F1-0-01"]
    second = submission(paper, "F1-0-01") | {f"i{hand[1].pk}_biased": "", f"i{hand[2].pk}_biased": "no"}
    header, *rows = export(paper, [first, second], "central")
    rows[1][0] = "2031-01-20T11:00:00Z"
    return lambda *which: import_submissions(
        study=study, table=saved([header, *(rows[one] for one in which)], tmp_path / "odk.csv")
    )


@pytest.mark.parametrize("exports", [[(0, 1)], [(1, 0)], [(0,), (1,)], [(0,), (1, 0), (1, 0)]], ids=str)
def test_a_second_submission_on_one_card_is_held(study, sent, exports):
    for which in exports:
        result = sent(*which)

    assert (study.answers.count(), study.held_records.count(), result.held.count) == (2, 2, 2)
    assert "second submission" in result.held.first
    assert study.participants.get().may_publish


def test_a_second_submission_can_be_given_to_the_card_that_was_meant(researcher, study, sent):
    sent(0, 1)
    held = study.held_records.latest("pk")
    form = researcher.get(f"/s/village/held/{held.pk}/").context["form"]

    researcher.post(f"/s/village/held/{held.pk}/", form.initial | {"person": "F1-0-02", "value_biased": "no"})

    assert study.answers.filter(participant__code="F1-0-02").count() == 1


def test_an_export_that_is_taken_out_frees_its_cards(study, sent):
    take_out(study=study, kind="answer-sheet", number=sent(0).sheet)

    assert not study.participants.exists()
    assert sent(1).added == 2


def test_a_form_says_which_words_of_an_edited_item_it_showed(study, paper, tmp_path):
    item = paper_hands(paper)["F1-0-01"][0]
    old_form = export(paper, [submission(paper, "F1-0-01")], "central")
    edit_item(item=item, text="অন্য কথা", by=None)
    said = {f"i{item.pk}_biased": "no", f"revision{item.pk}": "1"}
    new_form = export(paper, [submission(paper, "F1-0-02") | said], "kobo")

    for rows in (old_form, new_form):
        import_submissions(study=study, table=saved(rows, tmp_path / "odk.csv"))

    assert list(item.answers.order_by("pk").values_list("revision", flat=True)) == [0, 1]
