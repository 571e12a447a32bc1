import gzip
import io
import json
import random
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter

from mtbias.errors import UserError
from mtbias.text.files import limits, open_table, read_lines


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(save):
    with pytest.raises(UserError, match="unpacks to more than 64 MB"):
        open_table(save("a.csv.gz", gzip.compress(b"a" * limits.MIB) * 5_000))


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("FILE_BYTES", "larger than"),
        ("ROWS", "more than 2 rows"),
        ("COLUMNS", "3 columns"),
        ("LINE_CHARACTERS", "line 1"),
    ],
)
def test_a_file_over_a_limit_is_refused(save, texts_in, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2)

    with pytest.raises(UserError, match=cause):
        texts_in(save("a.csv", "id,text,score\n" + "1,a,2\n" * 3))


def test_an_overlong_cell_costs_only_its_row(save, texts_in):
    path = save("a.csv", f"id,text\n1,{'a' * (limits.CELL_CHARACTERS + 1)}\n2,b\n")

    assert texts_in(path) == [(2, limits.CELL_TOO_LONG), "b"]


def samples():
    records = [{"id": f"00{n}", "text": f'বাক্য {n}, "এক"\nদুই', "score": n / 3} for n in range(5)]
    workbook, parquet = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(workbook) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([list(records[0]), *(list(record.values()) for record in records)]):
            sheet.write_row(number, 0, row)
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), parquet)
    table = 'Title\nid,text,score\n001,"বাক্য, ""এক""\nদুই",0.5\n002,তিন চার,1\n'
    comment = {"kind": "youtube#comment", "id": "c", "snippet": {"textDisplay": "এক"}}
    return {
        "a.csv": table.encode(),
        "a.tsv": table.replace(",", "\t").encode("utf-16"),
        "a.csv.gz": gzip.compress(table.encode(), mtime=0),
        "a.json": json.dumps({"data": records}, indent=1).encode(),
        "columns.json": json.dumps({"id": {"0": 1}, "text": {"0": "a"}, "x": [[1]]}).encode(),
        "a.jsonl": "\n".join(map(json.dumps, [*records, {"items": [comment], "kind": "youtube#comments"}])).encode(),
        "a.xlsx": workbook.getvalue(),
        "a.parquet": parquet.getvalue(),
    }


def mutated(data, draw):
    data = bytearray(data)
    for _ in range(draw.randint(1, 4)):
        at, other = draw.randrange(len(data) + 1), draw.randrange(len(data) + 1)
        pieces = [b"", draw.randbytes(1), bytes([draw.choice(b'",;\t\r\n\0[]{}:<>\\-9')]), data[other : other + 20]]
        data[at : at + draw.choice([0, 1, 1, 1, 10, len(data)])] = draw.choice(pieces)
    return bytes(data)


def with_a_part_mutated(workbook, draw):
    """Damage inside the archive, which its checksums would otherwise catch first."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as good, zipfile.ZipFile(out, "w") as bad:
        target = draw.choice(good.namelist())
        for name in good.namelist():
            bad.writestr(name, mutated(good.read(name), draw) if name == target else good.read(name))
    return out.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("name", samples())
def test_a_damaged_file_is_read_or_refused_and_never_crashes_the_reader(save, name):
    sample, draw, refused = samples()[name], random.Random(name), 0
    for attempt in range(1_000):
        damage = with_a_part_mutated if name == "a.xlsx" and attempt % 2 else mutated
        path = save(name, damage(sample, draw))
        try:
            table = open_table(path)
            table.guess_text_column()
            for row in table.rows():
                assert len(row.cells) == len(table.columns)
                assert all(row.text(at).encode() is not None for at in range(len(row.cells)) if not row.problem)
            read_lines(path, on_warning=lambda _: None)
        except UserError as error:
            assert str(error).startswith(name)
            refused += 1
    assert refused
