import csv
import io
import re
from xml.etree import ElementTree

import openpyxl
import pytest
from pyxform.xls2xform import convert

from annotation.exchange.sheets.answers import import_answers
from annotation.studies.catalogue import template_names
from annotation.studies.creating import create_study
from fieldstudy.fieldwork.odk.exports import EXPECTED_COLUMNS, import_submissions
from fieldstudy.fieldwork.odk.xlsform import xlsform
from fieldstudy.fieldwork.packs import deal_paper_pack, paper_hands
from mtbias.errors import UserError
from mtbias.text.files import open_table
from tests.support.field import plan
from tests.support.fixtures import add_texts

AWKWARD = ["দাম ${price} টাকা", "=1+1", "<b>মোটা</b> & *তারা*", "instance('x')/root", "ঘণ্টা\x07", "দুই\nলাইন"]


@pytest.fixture
def paper(study, items):
    session = plan(study, items_each=3, overlap=2, shared_count=1)
    deal_paper_pack(session=session, people=2)
    return session


def compiled(session):
    return convert(io.BytesIO(xlsform(session)), file_type=".xlsx")


def fields_of(session):
    """The path of each field of the form, as pyxform compiles it."""
    instance = ElementTree.fromstring(compiled(session).xform).find(".//{*}instance")[0]

    def walk(node, path):
        path = (*path, node.tag.split("}")[1])
        return [leaf for child in node for leaf in walk(child, path)] or [path]

    return [leaf for child in instance for leaf in walk(child, ())]


def submission(session, code, **fields):
    """Someone says yes to their first item, with every follow-up, and no to the second."""
    first, second, _ = (f"i{item.pk}" for item in paper_hands(session)[code])
    said = {f"{first}_biased": "yes", f"{first}_against": "women", f"{first}_also": "caste poverty"}
    about = {"uthan_session": session.key, "uthan_version": "1", "annotator": code, "how": "read_aloud"}
    return about | {"take_part": "yes", "publish": "no", f"{second}_biased": "no"} | said | fields


def export(session, submissions, style):
    """Rows as each server writes them."""
    rows = []
    for number, given in enumerate(submissions):
        row = {"SubmissionDate" if style == "central" else "start": "2031-01-20T10:00:00Z"}
        for path in fields_of(session):
            name, value = (
                {"central": "-".join(path), "flat": path[-1]}.get(style, "/".join(path)),
                given.get(path[-1], ""),
            )
            if not (name.endswith("_also") and style == "ticks"):
                row[name] = value
            if name.endswith("_also") and style != "central":
                row |= {f"{name}/{one}": value and str(int(one in value)) for one in ("caste", "place", "poverty")}
        review = {"KEY": f"uuid:{number}", "ReviewState": given.get("review", "")}
        rows.append(row | (review if style == "central" else {"_uuid": f"{number}", "_index": number + 1}))
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def saved(rows, path, separator=","):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if str(cell).isdecimal() and len(str(cell)) < 4 else cell for cell in row])
        book.save(path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
    return open_table(path, expect=EXPECTED_COLUMNS)


@pytest.mark.parametrize("template", template_names())
def test_pyxform_accepts_the_form_of_every_template_whatever_the_items_say(db, template):
    study = create_study(slug="any", template=template)
    add_texts(study, AWKWARD, context="আগের কথা", shown={"source": "${x}", "texts": AWKWARD[:4]})
    session = plan(study, items_each=6, shared_count=0, with_latin=True, with_obscene=True)
    deal_paper_pack(session=session, people=3)

    result = compiled(session)

    assert result.warnings == []
    assert "<output" not in result.xform


@pytest.mark.parametrize(
    ("style", "name", "separator"),
    [
        ("central", "a.csv", ","),
        ("kobo", "a.csv", ";"),
        ("ticks", "a.csv", ";"),
        ("flat", "a.xlsx", ""),
        ("kobo", "a.xlsx", ""),
    ],
)
def test_exports_of_odk_and_kobo_are_read_back_once(study, paper, tmp_path, style, name, separator):
    rows = export(paper, [submission(paper, "F1-0-01"), submission(paper, "F1-0-02", publish="yes")], style)

    results = [import_submissions(study=study, table=saved(rows, tmp_path / name, separator)) for _ in range(2)]

    assert [(one.added, one.duplicates, one.rejected.count) for one in results] == [(4, 0, 0), (0, 4, 0)]
    answers = study.answers.filter(participant__code="F1-0-01").order_by("-first")
    assert [answer.values for answer in answers] == [
        {"biased": "yes", "against": "women", "also": ["caste", "poverty"]},
        {"biased": "no"},
    ]
    assert set(study.answers.values_list("how", "via", "session_key")) == {("read_aloud", "odk", paper.key)}
    people = paper.participants.order_by("code")
    assert [(one.takes_part, one.may_publish, one.consents.count()) for one in people] == [(1, 0, 1), (1, 1, 1)]


def test_an_exports_column_names_match_whatever_their_case(study, paper, tmp_path):
    header, row = export(paper, [submission(paper, "F1-0-01")], "ticks")

    import_submissions(study=study, table=saved([[name.upper() for name in header], row], tmp_path / "a.csv"))

    assert study.answers.get(values__biased="yes").values["also"] == ["caste", "poverty"]


def test_submissions_that_cannot_be_used_are_listed_and_an_edited_one_is_held(study, paper, tmp_path):
    good = submission(paper, "F1-0-01")
    import_submissions(study=study, table=saved(export(paper, [good], "central"), tmp_path / "a.csv"))
    edited = {name: "men" if value == "women" else value for name, value in good.items()}
    others = [submission(paper, "F1-0-02", **fault) for fault in ({"review": "rejected"}, {"take_part": "no"})]

    result = import_submissions(
        study=study, table=saved(export(paper, [edited, *others], "central"), tmp_path / "b.csv")
    )

    assert (result.added, result.duplicates, result.held.count) == (0, 1, 1)
    assert [entry["row"] for entry in result.rejected.listed] == [3, 4]
    assert paper.participants.count() == 1


def test_an_export_of_another_form_is_refused_saying_what_to_do(researcher, study, paper, tmp_path):
    foreign = export(paper, [submission(paper, "F1-0-01", uthan_session="elsewhere")], "kobo")
    with pytest.raises(UserError, match="not all from one field session"):
        import_submissions(study=study, table=saved(foreign, tmp_path / "a.csv"))

    labelled = io.BytesIO("start;কার্ডের নম্বর;_uuid\n2031;F1-0-01;1\n".encode())
    labelled.name = "labels.csv"
    assert "or it has labels" in researcher.post("/s/village/field/odk/", {"file": labelled}).text


def test_paper_sheets_are_printed_typed_up_and_imported(researcher, study, paper, tmp_path):
    printed = re.findall(r"(F1-0-\d+) (#\d+)", researcher.get("/s/village/field/1/sheets/").text)
    book = openpyxl.load_workbook(io.BytesIO(researcher.get("/s/village/field/1/answers.xlsx").content))
    assert [(code.value, item.value) for item, code, *_ in book.active.iter_rows(min_row=2)] == printed
    for row in book.active.iter_rows(min_row=2):
        row[3].value = "না"
    book.save(tmp_path / "typed.xlsx")

    result = import_answers(study=study, table=open_table(tmp_path / "typed.xlsx"))

    assert (result.added, result.warnings) == (6, [])
    assert [one.answers.count() for one in paper.participants] == [3, 3]


def test_a_sheet_typed_up_before_the_phones_bundle_arrives_is_the_same_person(study, phone, tmp_path):
    code = phone.walk_in()
    phone.answer(phone.items[0], biased="yes")
    rows = [["item", "annotator", "biased"], [f"#{phone.items[1]['id']}", code, "no"]]

    import_answers(study=study, table=saved(rows, tmp_path / "typed.csv"))
    phone.sync()

    assert study.participants.get().answers.count() == 2
