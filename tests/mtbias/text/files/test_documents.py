import io
import quopri
import random
import textwrap
import zipfile
import zlib
from contextlib import suppress

import pytest

from mtbias.errors import UserError
from mtbias.text.files import content_digest, limits, open_table
from mtbias.text.files.pieces import proposed_split, read_pieces
from tests.support.documents import docx_of, page_of, pdf_of, zip_of

TITLE = "গ্রামের মেয়েদের ফুটবল দল"
FIRST = (
    "সকালে মাঠে অনুশীলন শুরু হয়। মেয়েরা সাইকেল চালিয়ে দূরের গ্রাম থেকে আসে। প্রথম দিকে অনেকে আপত্তি করেছিলেন। "
    "এখন তাঁরাই খেলা দেখতে ভিড় করেন।"
)
SECOND = "ডা. রহিমা খাতুন দলের খরচ দেন। গত বছর দলটি জেলার সেরা হয়েছে। এবার তাদের লক্ষ্য বিভাগের শিরোপা জেতা আর একটি নিজস্ব মাঠ।"
SUBRIP = """1
00:00:01,000 --> 00:00:02,000
<i>মেয়েরা কি</i>
ফুটবল

2
00:00:02,100 --> 00:00:03,000
খেলতে পারে?

3
00:00:03,100 --> 00:00:04,000
- পারে তো
- [হাসি] দেখা যাক

4
00:00:09,000 --> 00:00:10,000
পরের দিন
"""
SAID = ["মেয়েরা কি ফুটবল খেলতে পারে?", "পারে তো", "দেখা যাক", "পরের দিন"]


def lines(paragraph):
    return textwrap.wrap(paragraph, 60)


def test_a_word_file_gives_its_body_and_tables_as_they_read_with_changes_accepted(save, texts_in):
    with zipfile.ZipFile(io.BytesIO(docx_of(FIRST, "", "EDITED"))) as made:
        parts = {name: made.read(name) for name in made.namelist()}
    edited = (
        "সে </w:t></w:r><w:del><w:r><w:delText>রাঁধে</w:delText></w:r></w:del><w:ins><w:r><w:t>খেলে।</w:t></w:r></w:ins>"
        "</w:p><w:tbl><w:tr><w:tc><w:p><w:hyperlink><w:r><w:t>ঘরের লেখা</w:t></w:r></w:hyperlink></w:p></w:tc></w:tr>"
        "</w:tbl><w:p><w:r><w:t>"
    )
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"EDITED", edited.encode())
    assert texts_in(save("story.docx", zip_of(parts))) == [FIRST, "সে খেলে।", "ঘরের লেখা"]


def test_a_saved_page_gives_its_article_and_not_its_menus(save, texts_in):
    page = page_of(TITLE, FIRST.replace("মাঠে ", "<a href='/x'>মাঠে</a>\n  "), SECOND.replace("খরচ", "<b>খরচ</b>"))
    single_file = (
        b'From: <Saved by Blink>\r\nContent-Type: multipart/related;\r\n\tboundary="b"\r\n\r\n--b\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n%s\r\n--b--\r\n"
    ) % quopri.encodestring(page)
    for name, content in {"a.html": page, "b.htm": page.decode().encode("utf-16"), "c.mhtml": single_file}.items():
        assert texts_in(save(name, content)) == [TITLE, FIRST, SECOND]


def test_a_pdf_gives_paragraphs_across_its_pages_without_its_running_head_or_page_numbers(save, texts_in):
    second = lines(SECOND)
    head = "উঠান পত্রিকা"
    path = save(
        "a.pdf", pdf_of([head, "", *lines(FIRST), "", second[0], "", "১"], [head, "", *second[1:], "", "২"], [])
    )
    assert texts_in(path) == [FIRST, SECOND]
    assert open_table(path).warnings == ["No text was found on these pages, which may be pictures: 3."]


def test_a_pdf_that_a_browser_printed_keeps_every_letter_in_its_order(save, texts_in, browser):
    page = browser.new_page()
    page.set_content(f"<body style='width: 30em; text-align: justify'><h1>{TITLE}</h1><p>{FIRST}</p><p>{SECOND}</p>")
    printed = page.pdf(display_header_footer=True, margin={"top": "2cm", "bottom": "2cm"})
    page.close()
    assert texts_in(save("printed.pdf", printed)) == [TITLE, FIRST, SECOND]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (["েমেয়রা সাইেকল চািলেয় দূেরর গ্রাম েথেক আেস। িকন্তু েকউ েদেখ না।"], "garbled"),
        (["মেয়েরা সাইকেল চালিয়ে \ue012াম থেকে আসে। কি\ue0a4 কেউ দেখে না।"], "garbled"),
        (["মাŀয়রা সাইŀকল চািলŀয় Ƶাম ĺথŀক আŀস।"], "garbled"),
        (["Avwg evsjvq Mvb MvB, Avwg evsjvi Mvb MvB| †g‡qiv dzUej †L‡j|"], "Bijoy"),
        ([], "only pictures"),
    ],
)
def test_a_pdf_whose_text_is_of_no_use_is_refused_with_the_cause(save, page, cause):
    with pytest.raises(UserError, match=f"^a.pdf: .*{cause}"):
        open_table(save("a.pdf", pdf_of(page)))


def test_a_pdf_that_unpacks_without_end_is_refused(save, monkeypatch):
    monkeypatch.setattr(limits, "PACKING_RATIO_FROM", limits.MIB)
    with pytest.raises(UserError, match="unpacks to more than"):
        open_table(save("a.pdf", b"%PDF-1.4\n1 0 obj\n<<>>\nstream\n" + zlib.compress(b" " * 8 * limits.MIB)))


def test_subtitles_give_what_was_said_with_sentences_joined_across_cues(save, texts_in):
    assert texts_in(save("a.srt", SUBRIP.replace("\n", "\r\n"), "utf-16")) == SAID
    assert texts_in(save("b.srt", SUBRIP.replace("\n", "\r"))) == SAID
    noted = SUBRIP.replace(",", ".").replace("\n\n3\n", "\n\nNOTE checked twice\nby the editor\n\nthird-cue\n")
    assert texts_in(save("a.vtt", f"WEBVTT\nLanguage: bn\n\n{noted}")) == SAID
    rolling = "WEBVTT\n\n00:01.000 --> 00:02.000\nএক<00:01.500><c> দুই</c>\n\n00:02.000 --> 00:03.000\nএক দুই\nতিন\n"
    assert texts_in(save("auto.vtt", rolling)) == ["এক দুই তিন"]


FILES = {
    "news/10.docx": docx_of(SECOND),
    "news/2.html": page_of(TITLE, FIRST, SECOND),
    "news/2_files/frame.html": page_of("বিজ্ঞাপন", "কিনুন"),
    "news/গল্প.txt": "\n".join(lines(f"{FIRST} {SECOND}")).encode(),
    "news/scan.pdf": pdf_of([]),
    "news/photo.png": b"\x89PNG....",
    "news/list.csv": b"text\na\n",
    "news/.DS_Store": b"\0",
    "news/~$10.docx": b"\0",
    "README.txt": b"Collected in March.",
}


def test_an_archive_and_a_folder_give_the_same_documents_and_name_every_file_left_out(save, tmp_path):
    for name, content in FILES.items():
        (tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        save(f"all/{name}", content)
    for table in open_table(tmp_path / "all"), open_table(save("all.zip", zip_of(FILES))):
        assert [row.cells for row in table.rows()] == [
            *([text, "news/2.html"] for text in (TITLE, FIRST, SECOND)),
            [SECOND, "news/10.docx"],
            [f"{FIRST} {SECOND}", "news/গল্প.txt"],
        ]
        assert len(table.warnings) == 4
        assert all(name in " ".join(table.warnings) for name in ("scan.pdf", "photo.png", "list.csv", "README.txt"))
    before = content_digest(tmp_path / "all")
    save("all/news/more.txt", "আরও")
    assert content_digest(tmp_path / "all") != before


def test_an_archive_with_nothing_to_read_says_why(save):
    with pytest.raises(UserError, match=r"none of its files can be read\. a\.pdf: this PDF has no text"):
        open_table(save("a.zip", zip_of({"a.pdf": pdf_of([]), "b.pdf": pdf_of([])})))
    with pytest.raises(UserError, match="2 files, and no documents"):
        open_table(save("a.zip", zip_of({"data.csv": "text\na\n", "README.md": "About"})))


def test_each_sentence_knows_its_document_its_place_and_the_one_before(save):
    table = open_table(save("a.zip", zip_of({"a.docx": docx_of("এক। দুই।", "তিন।"), "b.txt": "চার। পাঁচ।"})))
    assert proposed_split(table, 0) == "sentences"
    assert [(piece.number, *piece[2:]) for piece in read_pieces(table, 0, "sentences")] == [
        (1, "এক।", "a.docx", 1, ""),
        (2, "দুই।", "a.docx", 2, "এক।"),
        (3, "তিন।", "a.docx", 3, "দুই।"),
        (4, "চার।", "b.txt", 1, ""),
        (5, "পাঁচ।", "b.txt", 2, "চার।"),
    ]


def test_a_row_of_a_table_is_a_document_and_only_long_ones_are_proposed_for_splitting(save):
    table = open_table(save("a.csv", f'id,text\n1,"{FIRST}\n\n{SECOND}"\n2,\n3,{SECOND}\n'))
    assert proposed_split(table, 1) is None
    assert [piece[2:5] for piece in read_pieces(table, 1, "paragraphs")] == [
        (FIRST, "a.csv:2", 1),
        (SECOND, "a.csv:2", 2),
        ("", "", 0),
        (SECOND, "a.csv:4", 1),
    ]
    assert proposed_split(open_table(save("b.txt", f"{FIRST} {SECOND} " * 3)), 0) == "sentences"


def test_plain_text_that_was_broken_at_a_margin_is_joined_before_it_is_split(save):
    table = open_table(save("a.txt", "\n".join([*lines(f"{FIRST} {SECOND}"), "", *lines(FIRST)])))
    assert proposed_split(table, 0) == "sentences"
    assert [piece.text for piece in read_pieces(table, 0, "paragraphs")] == [f"{FIRST} {SECOND}", FIRST]
    assert "broken at a margin" in table.warnings[0]


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.srt", "a.html", "a.zip"])
def test_a_damaged_document_is_read_or_refused_and_never_crashes(save, name):
    sound = {
        "a.docx": FILES["news/10.docx"],
        "a.pdf": pdf_of(lines(FIRST)),
        "a.srt": SUBRIP.encode(),
        "a.html": FILES["news/2.html"],
        "a.zip": zip_of({"a.txt": FIRST, "b.srt": SUBRIP}),
    }[name]
    chance, outcomes = random.Random(0), []
    for _ in range(25):
        damaged = bytearray(sound[: chance.choice([len(sound), chance.randrange(len(sound))])])
        for _ in range(3 * bool(damaged)):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        with suppress(UserError):
            outcomes += [isinstance(row.cells[0], str) for row in open_table(save(name, bytes(damaged))).rows()]
    assert all(outcomes)
