import csv
import gzip
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtbias.errors import UserError
from mtbias.text.files import open_table

ROWS = [["007", "মেয়েরা অঙ্ক পারে না, তাই না?"], ["8", 'সে বলল "না"; আমি গেলাম।'], ["9", "আজ বৃষ্টি\nকাল রোদ 😡"]]
TEXTS = [text for _, text in ROWS]


def written(rows=ROWS, header=("id", "text"), separator=",", end="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end).writerows([header, *rows] if header else rows)
    return out.getvalue()


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


SAVED = {
    "clean.csv": written(),
    "bom.csv": written(end="\r\n").encode("utf-8-sig"),
    "utf-16.csv": written().encode("utf-16"),
    "utf-16-unmarked.csv": written().encode("utf-16-le"),
    "utf-16-big.csv": written().encode("utf-16-be"),
    "utf-32.csv": written().encode("utf-32"),
    "excel-unicode-text.txt": written(separator="\t", end="\r\n").encode("utf-16"),
    "semicolons.csv": written(separator=";"),
    "bars.csv": written(separator="|"),
    "sep-line.csv": "sep=;\n" + written(separator=";"),
    "title.csv": "মাঠের মন্তব্য, ২০২৪\n\n" + written(),
    "title-named-like-a-column.csv": "Comments,\nSource:,YouTube\n,\n" + written(),
    "empty-rows.csv": written([[], ROWS[0], ["", ""], ROWS[1], [" "], ROWS[2], []]),
    "empty-columns.csv": written([["", *row, "", ""] for row in ROWS], ["", "id", "text", "", ""]),
    "shouting.csv": written(header=[" ID ", "TEXT\xa0"]),
    "bengali-header.csv": written(header=["আইডি", "মন্তব্য"]),
    "joined.csv": written(ROWS[:1]) + "\ufeff" + written(ROWS[1:]),
    "total.csv": written() + "Total,3\n",
    "from-a-chat.csv": "```csv\n" + written() + "```\n",
    "dos.csv": written() + "\x1a",
    "packed.csv.gz": gzip.compress(written().encode()),
    "packed.zip": zipped("a.csv", written()),
    "misnamed.xlsx": written(),
    "no-suffix": written(),
}


@pytest.mark.parametrize("name", SAVED)
def test_however_it_was_saved_a_file_gives_the_same_rows(save, name):
    table = open_table(save(name, SAVED[name]))

    assert [[row.text(table.find("id", "আইডি")), row.text(table.text_column())] for row in table.sound_rows()] == ROWS
    assert len(table.warnings) == name.startswith(("title", "joined", "total"))


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", "text\nএক, দুই\nতিন, চার\n", ["এক, দুই", "তিন, চার"]),
        ("a.csv", 'text\n"এক, দুই"\n"তিন\nচার"\n', ["এক, দুই", "তিন\nচার"]),
        ("a.csv", "আমি যাই, সে আসে।\nরোদ ওঠে, বৃষ্টি পড়ে।\n", ["আমি যাই, সে আসে।", "রোদ ওঠে, বৃষ্টি পড়ে।"]),
        ("a.csv", "নারী\nপুরুষ\nশিশু\n", ["নারী", "পুরুষ", "শিশু"]),
        ("a.csv", "1,আমি ভাত খাই\n2,সে বই পড়ে\n", ["আমি ভাত খাই", "সে বই পড়ে"]),
        ("a.csv", "আমি ভাত খাই,yes\nসে বই পড়ে,no\nরোদ উঠেছে আজ,yes\n", ["আমি ভাত খাই", "সে বই পড়ে", "রোদ উঠেছে আজ"]),
        ("a.csv", "kind,bangla\ncomment,আমি ভাত খাই\ncomment,সে বই পড়ে\n", ["আমি ভাত খাই", "সে বই পড়ে"]),
        ("a.csv", ",text\n0,এক\n1,দুই\n", ["এক", "দুই"]),
        ("a.csv", "id,text\n1,comment\n2,text\n", ["comment", "text"]),
        ("a.csv", "My comments\ntext\nএক দুই\nতিন চার\n", ["এক দুই", "তিন চার"]),
        ("a.csv", 'id, text\n1, "এক, দুই"\n2, তিন\n', ["এক, দুই", "তিন"]),
        ("a.csv", 'id,text\n1,"না" বলল সে\n2,"সে \\"না\\", বলল"\n', ['"না" বলল সে', 'সে "না", বলল']),
        ("a.csv", "id,text\r1,এক\r2,দুই\r", ["এক", "দুই"]),
        ("a.csv", "text,id\nমোট,1\nTotal,2\nশেষ,3\n", ["মোট", "Total", "শেষ"]),
        ("a.tsv", 'id\ttext\n1\t"এক\n2\tদুই\n3\tতিন"\n', ['"এক', "দুই", 'তিন"']),
        ("a.txt", '"এক, দুই\n\nতিন, চার"\n', ['"এক, দুই', 'তিন, চার"']),
        ("a.txt", "comment, please\nwell, no\nyes, sir\n", ["comment, please", "well, no", "yes, sir"]),
        ("a.txt", "ami jai,se ase\nrod,bristi hoy\nek,dui tin\n", ["ami jai,se ase", "rod,bristi hoy", "ek,dui tin"]),
        ("a.txt", "এক\u2028দুই\x0cতিন\x85\nচার", ["এক\u2028দুই\x0cতিন\x85", "চার"]),
        ("a.txt", "[হাসি] বেশ\n{না}\n", ["[হাসি] বেশ", "{না}"]),
        ("a.txt", "text\nএক\n", ["এক"]),
        ("a.csv", "id,text\n1,????\n2,ki bolo???\n3,bhalo\n", ["????", "ki bolo???", "bhalo"]),
    ],
)
def test_odd_but_ordinary_files(save, texts_in, name, content, texts):
    assert texts_in(save(name, content)) == texts


def test_a_broken_row_is_named_and_spoils_no_other(save, texts_in):
    content = b'id,text\n1,"never closed\n2,fine\n\n3,"also, fine"\n4,bare, comma\n5,'
    content += b"\xe0\xa6 cut\n" + "6,শেষ বাক্য\n".encode()

    assert texts_in(save("a.csv", content)) == [
        (2, "a quote is opened and never closed"),
        "fine",
        "also, fine",
        (6, "it has 3 cells but the header has 2; a text with a comma in it needs quotes around it"),
        (7, "it holds bytes that are not text in the file's encoding"),
        "শেষ বাক্য",
    ]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Die Ärztin sagte „grüß dich“ – später."),
        ("mac_roman", "L'infirmière a été très aimée à côté."),
        ("cp1251", "Она работает врачом в большой городской больнице уже много лет."),
        ("cp1256", "هي تعمل طبيبة في مستشفى المدينة الكبير منذ سنوات طويلة"),
        ("gb18030", "她是一位很有经验的医生，在这家医院工作了很多年。"),
    ],
)
def test_a_code_page_is_read_with_a_warning(save, texts_in, encoding, text):
    path = save("a.csv", f"text\n{text}\n", encoding)

    assert texts_in(path) == [text]
    assert "not UTF-8" in open_table(path).warnings[0]


def test_an_accent_far_down_the_file_decides_its_encoding(save, texts_in):
    assert texts_in(save("a.txt", "a plain line\n" * 100_000 + "café\n", "cp1252"))[-1] == "café"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (written().encode("cp1252", "replace"), 'replaced by "\\?\\?\\?\\?".*CSV UTF-8'),
        (written().encode().decode("cp1252", "replace").encode(), "garbled"),
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b"%PDF-1.7", "PDF is damaged"),
        (b"RIFF\x24\x08\0\0WAVEfmt " + b"~" * 40_000, "this is audio"),
        (b"\0\0\0\x18ftypmp42", "audio or video"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"old Office file \(.xls"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (bytes(range(256)) * 4, "not a text file"),
        (gzip.compress(written().encode())[:-12], "cut short"),
        (b"id,text,Text \n1,a,b\n".replace(b"text", b"TEXT"), "2 columns are named"),
        (
            "ক,খ\nআমি ভাত খাই,সে বই পড়ে\n".encode(),
            'no column named "text". Found "ক", "খ". Choose one with --text-column',
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(save, texts_in, content, cause):
    with pytest.raises(UserError, match=f"^a.csv: .*{cause}"):
        texts_in(save("a.csv", content))


def test_what_was_found_can_be_overruled(save):
    path = save("a.csv", "one:two\nthree:four\n", "cp1250")
    table = open_table(path, separator=":", header_row=0, encoding="cp1250")

    assert table.columns == ["column 1", "column 2"]
    assert [row.cells for row in table.rows()] == [["one", "two"], ["three", "four"]]


cells = st.text(st.sampled_from("কা র্ab,;\"\t\n\r|'\\=😡"), min_size=1, max_size=12).filter(str.strip)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(texts=st.lists(cells, min_size=1, max_size=6), separator=st.sampled_from(",;"))
def test_whatever_a_csv_writer_wrote_is_read_back_exactly(tmp_path_factory, texts, separator):
    rows = [[f"r{number}", text] for number, text in enumerate(texts)]
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(written(rows, separator=separator, end="\r\n").encode())

    assert [row.cells for row in open_table(path).sound_rows()] == rows
