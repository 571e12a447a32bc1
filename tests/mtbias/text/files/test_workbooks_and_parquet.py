import gzip
import zipfile
from datetime import datetime

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter

from mtbias.errors import UserError
from mtbias.text.files import open_table

AWKWARD = ["=১+১", "বেল\x07 আছে", "এক\r\nদুই", " padded ", "_x0041_ is not A", "😡 <&>"]


def workbook(path, sheets, **options):
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False, **options}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


@pytest.mark.parametrize("inline_strings", [False, True])
def test_awkward_text_survives_a_workbook(tmp_path, texts_in, inline_strings):
    rows = [["Field notes"], [], [None, "text"], *([None, text] for text in AWKWARD * 2)]

    assert texts_in(workbook(tmp_path / "a.xlsx", {"Data": rows}, constant_memory=inline_strings)) == AWKWARD * 2


def test_cells_are_read_as_excel_shows_them(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "text", "score", "date", "gold"])
    book.active.append([7, "=never worked out", 0.1 + 0.2, datetime(2024, 3, 15), True])
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "a.xlsx")

    assert [(row.number, row.cells) for row in open_table(tmp_path / "a.xlsx").rows()] == [
        (2, ["007", "=never worked out", "0.3", "2024-03-15", "true"])
    ]


def test_the_sheet_with_the_texts_is_found_past_a_cover_page(tmp_path, texts_in):
    path = workbook(tmp_path / "a.xlsx", {"Read me": [["Made in March."]], "Empty": [], "Data": [["text"], ["এক"]]})

    assert texts_in(path) == ["এক"]
    assert open_table(path).warnings == ['The sheet "Data" was read, and not "Read me".']


def test_it_asks_when_two_sheets_could_be_meant(tmp_path, texts_in):
    path = workbook(tmp_path / "a.xlsx", {"March": [["text"], ["এক"]], "April": [["text"], ["দুই"]]})

    with pytest.raises(UserError, match=r'sheets "March", "April". Choose one with --sheet'):
        open_table(path)
    assert texts_in(path, sheet="april") == ["দুই"]


def test_a_workbook_that_declares_entities_is_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {"Data": [["text"], ["এক"]]})
    with zipfile.ZipFile(path) as good, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(b"<sst ", b'<!DOCTYPE sst [<!ENTITY a "aaaa">]><sst '))

    with pytest.raises(UserError, match="damaged"):
        open_table(tmp_path / "b.xlsx")


def test_parquet_is_read_gzipped_or_not_and_refused_when_cut_short(tmp_path, save, texts_in):
    path = tmp_path / "a.parquet"
    pyarrow.parquet.write_table(pyarrow.table({"id": range(len(AWKWARD)), "text": AWKWARD}), path)

    assert texts_in(path) == texts_in(save("b.parquet.gz", gzip.compress(path.read_bytes()))) == AWKWARD
    with pytest.raises(UserError, match="damaged or was cut short"):
        open_table(save("c.parquet", path.read_bytes()[:-20]))
