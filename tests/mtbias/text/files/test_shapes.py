"""Files whose shape once fooled the reader. It gives the texts alone, and says what it did with every other row."""

import csv
import io
import json
import re

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from mtbias.errors import UserError
from mtbias.text.files import open_table, read_labelled
from tests.support.documents import zip_of

TEXTS = [f"এটি হলো {word} নম্বর বাক্য।" for word in ("এক", "দুই", "তিন", "চার", "পাঁচ")]
HEADERLESS = [[f"k_{n}", text, "calm" if n < 3 else ""] for n, text in enumerate(TEXTS)]
SHAPES = {
    "blank labels and no header": (HEADERLESS, "No header"),
    "no cell where a label is missing": ([[cell for cell in row if cell] for row in HEADERLESS], "No header"),
    "a title and no header": ([["What people said in March"], ["Collected by hand"], *HEADERLESS], "out: 1, 2."),
    "a tally above": ([["Counts"], ["calm", 3], ["Total", 3], [], *HEADERLESS], "left out: 1, 2, 3."),
    "a tally as wide as the data": ([["calm", 3], ["rude", 2], [], *([text, "calm"] for text in TEXTS)], "out: 1, 2."),
    "a tally above a header": ([["calm", 3], [], ["id", "text", "mood"], *HEADERLESS], "left out: 1."),
    "a total under the texts": (
        [["text", "likes"], *([text, 2] for text in TEXTS), ["Total", 10]],
        "totals, and .*: 7",
    ),
    "totals beside the texts": ([["n", "text"], *([2, text] for text in TEXTS), [10, "Sum"], [10, "Total"]], "7, 8."),
    "a total with no id": ([["id", "text", "n"], *([1, text, 2] for text in TEXTS), ["", "মোট", "১০"]], "totals"),
}


def workbook_of(rows, *merged):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def delimited(rows, separator=","):
    csv.writer(saved := io.StringIO(), delimiter=separator).writerows(rows)
    return saved.getvalue()


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
@pytest.mark.parametrize("shape", SHAPES)
def test_only_the_texts_are_read_and_the_rest_is_accounted_for(save, texts_in, shape, name):
    rows, said = SHAPES[shape]
    path = save(name, workbook_of(rows) if name == "a.xlsx" else delimited(rows, "," if name == "a.csv" else "\t"))
    assert texts_in(path) == TEXTS
    assert re.search(said, " ".join(open_table(path).warnings))


def test_a_comment_that_says_total_is_kept_and_a_total_far_down_is_named(save, texts_in):
    path = save("a.csv", delimited([["text", "likes"], ["Total", 4], *[[TEXTS[0], 1]] * 300, ["Total", 304]]))
    table = open_table(path)
    assert [row.text(0) for row in table.rows()] == ["Total", *[TEXTS[0]] * 300]
    assert table.warnings == ["These rows were taken for totals, and were left out: 303."]


@pytest.mark.parametrize("header", ["", "text\tlabel\n"])
def test_ragged_tabs_never_leave_the_label_in_the_text(save, header):
    one, two, three, four, five = TEXTS
    table = open_table(save("a.txt", f"{header}{one}\t\trude\n{two}\tcalm\n{three}\n{four}\t\t\tcalm\n{five}\tcalm\n"))
    assert [row.cells for row in table.rows()] == [
        [one, "rude"],
        [two, "calm"],
        [three, ""],
        [four, "calm"],
        [five, "calm"],
    ]
    assert "several tabs together" in table.warnings[0]


def test_a_stray_tab_in_plain_text_is_warned_of(save):
    table = open_table(save("a.txt", "\n".join([*TEXTS, "এক\tদুই"])))
    assert table.format == "text"
    assert "have a tab in them: 6." in table.warnings[0]


def test_a_merged_cell_stands_in_each_of_its_rows_but_a_merged_header_does_not(save):
    rows = [["item", "annotator"], [], [1, "p1"], [2], [3], [4], [5, "p2"]]
    table = open_table(save("a.xlsx", workbook_of(rows, "B3:B5", "A1:A2")))
    assert [row.cells for row in table.rows()] == [["1", "p1"], ["2", "p1"], ["3", "p1"], ["4", ""], ["5", "p2"]]
    assert table.warnings == ["A merged cell was read as standing in each of its rows: 3-5."]


def test_an_archive_made_on_a_mac_is_its_one_table(save, texts_in):
    files = {"d/a.csv": "\n".join(["text", *TEXTS]), "d/.DS_Store": "x", "__MACOSX/d/._a.csv": "x", "d/Thumbs.db": "x"}
    assert texts_in(save("a.zip", zip_of(files))) == TEXTS


def test_a_facebook_download_gives_its_bengali_and_nobody_s_name(save):
    one, two, three = (text.encode().decode("latin-1") for text in TEXTS[:3])
    comment = {
        "timestamp": 1,
        "title": "Mita replied to Rina.",
        "data": [{"comment": {"comment": one, "author": "Mita"}}],
    }
    downloads = [
        {"comments_v2": [comment]},
        [{"timestamp": 1, "title": "Mita shared a link.", "data": [{"post": two}, {"update_timestamp": 2}]}],
        {
            "participants": [{"name": "Mita"}],
            "messages": [{"sender_name": "Mita", "timestamp_ms": 1, "content": three}],
        },
    ]
    for download, text in zip(downloads, TEXTS, strict=False):
        table = open_table(save("a.json", json.dumps(download, indent=1)))
        assert [row.cells for row in table.rows()] == [[text, 1]]
        assert "Facebook" in table.warnings[0]


@pytest.mark.parametrize(
    ("document", "name"),
    [
        ({"sets": {"1": [{"she": TEXTS[0], "he": TEXTS[2]}], "2": [{"she": TEXTS[1], "he": TEXTS[3]}]}}, "she"),
        ([{"a": {"b": {"line": text, "other": TEXTS[4]}}} for text in TEXTS[:2]], "a.b.line"),
        ([{"text": "A post", "replies": [{"says": text} for text in TEXTS[:2]]}], "replies.says"),
        ([{"n": 1, "thread": {"replies": [{"text": text} for text in TEXTS[:2]]}}], None),
    ],
)
def test_a_nested_field_is_found_or_can_be_named(save, document, name):
    table = open_table(save("a.json", json.dumps(document, indent=1)), expect=[name] if name else [])
    assert [row.text(table.text_column(name)) for row in table.rows()] == TEXTS[:2]


def test_a_second_list_of_records_is_not_left_out_in_silence(save):
    document = {"data": [{"text": TEXTS[0]}], "examples": [{"text": TEXTS[1]}]}
    assert 'not "examples"' in open_table(save("a.json", json.dumps(document, indent=1))).warnings[0]


def test_none_is_a_class_among_named_labels_and_a_gap_among_yes_and_no(save):
    said = []
    named = save("a.csv", delimited([["text", "label"], *zip(TEXTS, ["Rude", "None", "None", "", "NA"], strict=True)]))
    assert read_labelled(named, "label", positive="Rude", on_warning=said.append).labels == [1, 0, 0]
    assert '"None" was read as a label' in said[0]
    binary = save("b.csv", delimited([["text", "label"], *zip(TEXTS, ["1", "None", "0", "1", "0"], strict=True)]))
    assert read_labelled(binary, "label").skipped == 1


def test_a_few_odd_labels_are_listed_and_labels_are_never_taken_for_texts(save):
    said = []
    path = save("a.csv", delimited([["text", "label"], [TEXTS[0], 7], *[[TEXTS[1], 1], [TEXTS[2], 0]] * 6]))
    assert read_labelled(path, "label", on_warning=said.append).labels == [1, 0] * 6
    assert said == ['a.csv: These rows were left out, since their label is not yes or no: 2 ("7").']
    with pytest.raises(UserError, match="cannot be both the texts and their labels"):
        read_labelled(save("b.csv", "label\n1\n0\n"), "label")


@pytest.mark.parametrize("nested", [False, True])
def test_one_huge_cell_that_parquet_repeats_is_refused_before_it_is_unpacked(tmp_path, nested):
    cells = pyarrow.DictionaryArray.from_arrays([0] * 2000, ["a" * 2_000_000])
    column = pyarrow.ListArray.from_arrays(list(range(2001)), cells) if nested else cells
    pyarrow.parquet.write_table(
        pyarrow.table({"text": column}), tmp_path / "a.parquet", compression="zstd", store_schema=False
    )
    assert (tmp_path / "a.parquet").stat().st_size < 5000
    with pytest.raises(UserError, match="a cell is longer than the limit of 1,000,000 characters"):
        open_table(tmp_path / "a.parquet")
