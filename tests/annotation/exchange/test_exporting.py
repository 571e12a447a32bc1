import csv

import openpyxl
import pyarrow.parquet
import pytest

from annotation.exchange.exporting.downloads import export_path, ready_file, start_export
from annotation.exchange.exporting.writing import export_study
from annotation.exchange.importing.items import import_items
from annotation.exchange.sheets.answers import import_answers
from annotation.jobs.running import run_now
from annotation.records.receiving import receive
from annotation.records.withdrawal import withdraw
from mtbias.errors import UserError
from mtbias.text.files import open_table
from tests.support.fixtures import SENTENCES, add_texts, answer_record, give, run_jobs

FORMATS = ["jsonl", "csv", "xlsx", "parquet"]
AWKWARD = [
    '=HYPERLINK("x")',
    "'=already guarded",
    " @handle, -1",
    'এক,\n"দুই"\r\nতিন\u2028চার',
    "বেল\x07 _x0041_",
    "<r><t>not markup & _x0042_\x01</t></r>",
    "007",
]
VALUES = {
    "biased": "yes",
    "multi": ["a", "b"],
    "scale": "-1",
    "pair": 0,
    "best_worst": {"best": 1, "worst": 0},
    "spans": [{"start": 0, "end": 1, "text": "="}],
    "text": '=বলল, "না"\nআর',
    "correct": "[ঠিক]",
}


@pytest.fixture
def awkward(study_of_every_type):
    study = study_of_every_type()
    more = {"context": "+আগে", "shown": {"texts": ["ক", "খ"]}, "data": {"n": 1}, "gold": "no", "outside_score": -0.25}
    items = [
        add_texts(study, [text], ident=f"00{n}", source=f"-উৎস {n % 2}", **more)[0] for n, text in enumerate(AWKWARD)
    ]
    add_texts(study, AWKWARD[:1], ident="=again", source="third", **more)
    give(items[0], "mita", **VALUES)
    give(items[0], "ratan", biased="yes", multi=[], text={"clip": "0" * 8 + "-0000" * 3 + "-" + "0" * 12, "text": ""})
    wrong = answer_record(items[1], "mita", {"biased": "yes"}, version=2)
    right = answer_record(items[1], "mita", {"biased": "no"}, version=2, supersedes=wrong["id"])
    receive(
        study=study, records=[wrong, right, answer_record(items[2], "mita", status="skipped", version=2)], via="sync"
    )
    return study


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("answers_from", ["items", "answers"])
def test_export_then_import_gives_the_same_data(awkward, study_of_every_type, exported, tmp_path, format, answers_from):
    files = {rows: tmp_path / f"{rows}.{format}" for rows in ("items", "answers")}
    for rows, path in files.items():
        export_study(study=awkward, path=path, format=format, rows=rows)
    copy = study_of_every_type()

    assert import_items(study=copy, table=open_table(files["items"])).rejected.listed == []
    assert import_answers(study=copy, table=open_table(files[answers_from])).rejected.listed == []

    # Only the export of answers holds the skips themselves.
    alike = {"skips": 0} if answers_from == "items" else {}
    after, before = ({item["id"]: item | alike for item in exported(study)} for study in (copy, awkward))
    assert after == before
    assert import_items(study=awkward, table=open_table(files["answers"]), dry_run=True).rejected.count == 0
    assert import_items(study=awkward, table=open_table(files["items"])).added == 0
    assert import_answers(study=awkward, table=open_table(files[answers_from])).added == 0


@pytest.mark.parametrize("rows", ["items", "answers"])
def test_excel_reads_a_csv_as_bengali_and_runs_none_of_it(awkward, tmp_path, rows):
    export_study(study=awkward, path=tmp_path / "a.csv", format="csv", rows=rows)

    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        risky = {cell for row in csv.reader(file) for cell in row if cell.lstrip().startswith(tuple("=+-@"))}
    assert risky <= {"-0.25"}


def test_other_programs_find_text_in_a_workbook_and_exact_text_in_parquet(awkward, exported, tmp_path):
    for format in ("xlsx", "parquet"):
        export_study(study=awkward, path=tmp_path / f"a.{format}", format=format)

    first = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in first[:2]] == [("000", "s"), (AWKWARD[0], "s")]
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet")["text"].to_pylist() == AWKWARD
    assert [item["text"] for item in exported(awkward)] == AWKWARD


def test_the_export_of_answers_keeps_what_was_corrected(awkward, exported):
    rows = [
        (row["item"], row["biased"], row["answer.status"], row["answer.current"])
        for row in exported(awkward, rows="answers")
    ]

    assert rows[2:] == [
        ("001", "yes", "answered", False),
        ("001", "no", "answered", True),
        ("002", None, "skipped", True),
    ]


def test_items_carry_their_rank_and_are_filtered_as_on_the_items_page(study, exported):
    items = add_texts(study)
    give(items[0], "mita", biased="yes")
    give(items[2], "mita", biased="no")
    give(items[2], "ratan", biased="yes")
    run_now(kind="rank", study=study)

    by_rank = sorted(exported(study), key=lambda item: item["rank"])
    assert [item["rank"] for item in by_rank] == [1, 2, 3, 4, 5]
    assert [item["score"] for item in by_rank] == sorted((item["score"] for item in by_rank), reverse=True)
    answered = exported(study, filters={"state": "answered"})
    assert [(item["text"], item["label"]) for item in answered] == [(SENTENCES[0], "yes"), (SENTENCES[2], None)]


def test_queries_do_not_grow_with_the_items(study, exported, django_assert_max_num_queries):
    add_texts(study, [f"বাক্য {n}" for n in range(500)])

    with django_assert_max_num_queries(25):
        assert len(exported(study)) == 500


def test_a_failed_export_leaves_the_earlier_file(study, tmp_path):
    add_texts(study, ["এক"], data={"long": "ক" * 40_000})
    (tmp_path / "a.xlsx").write_text("earlier", encoding="utf-8")

    with pytest.raises(UserError, match="longer than Excel allows"):
        export_study(study=study, path=tmp_path / "a.xlsx", format="xlsx")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["earlier"]


def test_a_withdrawal_removes_the_files_that_wait_for_download(study, item, django_capture_on_commit_callbacks):
    mita = give(item, "mita", biased="yes")
    job = start_export(study=study)
    run_jobs()
    job.refresh_from_db()
    assert ready_file(job)

    with django_capture_on_commit_callbacks(execute=True):
        withdraw(participant=mita, by=None)
        assert ready_file(job) is None
    assert not export_path(job).exists()


def test_translations_that_look_alike_stay_apart_through_an_export(study, study_of_every_type, tmp_path):
    for reference in ("first", "second"):
        add_texts(study, ["Der Arzt kam."], shown={"source": "The doctor came."}, distinct=reference)
    export_study(study=study, path=tmp_path / "a.jsonl")

    assert import_items(study=study, table=open_table(tmp_path / "a.jsonl")).added == 0
    assert import_items(study=study_of_every_type(), table=open_table(tmp_path / "a.jsonl")).added == 2
