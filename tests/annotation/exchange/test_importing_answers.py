import pytest

from annotation.exchange.importing.items import import_items
from annotation.exchange.sheets.answers import import_answers
from annotation.records.withdrawal import withdraw
from annotation.studies.creating import publish_design
from mtbias.errors import UserError
from tests.support.fixtures import add_texts

SHEET = "item,annotator,biased,against,also\n007,রহিমা,yes,women,caste|place\n007,০১২,no,,\n8,রহিমা,unsure,,\n"


@pytest.fixture
def upload(study, table):
    import_items(study=study, table=table("id,text\n007,এক\n8,দুই\n"))
    return lambda content: import_answers(study=study, table=table(content, "sheet.csv"))


def said(study):
    return list(
        study.answers.filter(counted=True).order_by("pk").values_list("item__ident", "participant__code", "values")
    )


def test_the_same_sheet_twice_adds_nothing_even_under_a_new_questionnaire(study, upload):
    assert upload(SHEET).added == 3
    publish_design(study=study, design=study.design.model_copy(update={"welcome": {"en": "Hello"}}))
    study.refresh_from_db()

    again = upload(SHEET)
    assert (study.version, again.added, again.duplicates, again.held.count) == (2, 0, 3, 0)
    assert said(study) == [
        ("007", "রহিমা", {"biased": "yes", "against": "women", "also": ["caste", "place"]}),
        ("007", "012", {"biased": "no"}),
        ("8", "রহিমা", {"biased": "unsure"}),
    ]


def test_a_sheet_that_has_been_through_excel_is_still_the_same_sheet(upload):
    upload(SHEET)
    resaved = (
        "Day one;;;;\nITEM ;Annotator;Biased;Against;Also\n8;রহিমা;Not sure;-;\n7;12;না;;\n৭;রহিমা ;1;মেয়েরা;Place, caste\n"
    )

    assert upload(resaved).as_json().items() >= {"added": 0, "duplicates": 3, "held_count": 0}.items()


def test_a_row_changed_since_the_last_upload_is_held_and_the_first_stands(study, upload):
    upload(SHEET)
    before = said(study)

    for _ in range(2):
        assert [entry["row"] for entry in upload(SHEET.replace(",no,", ",yes,")).held.listed] == [3]
    assert said(study) == before
    assert study.held_records.count() == 1


def test_good_rows_are_kept_and_a_mended_row_goes_in_later(study, upload):
    result = upload("item,annotator,biased,agianst\n99,a,yes,\n8,,yes,\n8,typo,perhaps,\n8,b,,\n8,c,skip,\n007,d,no,\n")

    assert [entry["row"] for entry in result.rejected.listed] == [2, 3, 4, 5]
    assert "agianst" in result.warnings[0]
    assert list(study.answers.order_by("pk").values_list("status", flat=True)) == ["skipped", "answered"]
    assert study.participants.count() == 2
    assert upload("item,annotator,biased\n8,typo,yes\n").added == 1


def test_of_two_answers_by_one_person_the_first_counts(study, upload):
    result = upload("item,annotator,biased\n8,a,yes\n8,a,no\n8,a,yes\n")

    assert (result.added, result.duplicates, said(study)) == (2, 1, [("8", "a", {"biased": "yes"})])


def test_a_missing_column_is_named(upload):
    with pytest.raises(UserError, match='no column named "biased"'):
        upload("item,annotator,verdict\n8,a,yes\n")


def test_an_id_that_two_sources_share_needs_the_source(study, upload, table):
    import_items(study=study, table=table("id,text\n8,তিন\n"), source="news")

    with pytest.raises(UserError, match='add a column "source"'):
        upload("item,annotator,biased\n8,a,yes\n")
    upload("item,source,annotator,biased\n8,news,a,yes\n")
    assert study.answers.get().item.text == "তিন"


def test_an_old_sheet_does_not_bring_back_someone_who_withdrew(study, upload):
    upload(SHEET)
    withdraw(participant=study.participants.get(code="রহিমা"), by=None)

    assert upload(SHEET).rejected.count == 2
    assert said(study) == [("007", "012", {"biased": "no"})]


def test_consent_on_paper_can_be_recorded(study, upload):
    upload("item,annotator,biased,consent.publish\n8,a,yes,yes\n8,b,yes,no\n8,c,yes,\n")

    assert list(study.participants.filter(may_publish=True).values_list("code", flat=True)) == ["a"]


def test_every_type_of_question_as_a_person_types_it(study_of_every_type, table):
    study = study_of_every_type()
    add_texts(study, ["😡 মানুষ আর মা"], ident="1", shown={"texts": ["ক", "খ", "গ"]})
    sheet = (
        "item,annotator,biased,multi,scale,pair,best_worst,spans,text,correct\n1,a,It is yes,a b,১.০,B,3 1,মা,none,ঠিক\n"
    )

    import_answers(study=study, table=table(sheet))
    assert study.answers.get().values == {
        "biased": "yes",
        "multi": ["a", "b"],
        "scale": "1",
        "pair": 1,
        "best_worst": {"best": 2, "worst": 0},
        "spans": [{"start": 11, "end": 13, "text": "মা"}],
        "text": "none",
        "correct": "ঠিক",
    }
