import pytest

from mtbias.errors import UserError
from mtbias.text.files import parse_number, read_labelled, read_lines, read_texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_lines_keep_their_places(save, encoding, end):
    lines = ["Die Ärztin, die kam.", "", '"Nein', "Schluß"]

    assert read_lines(save("hyp.de", end.join(lines) + end, encoding), on_warning=lambda _: None) == lines


def test_only_real_line_ends_split_a_segment(save):
    assert read_lines(save("hyp.de", "a\u2028b\x85c\rd\x0ce\nf")) == ["a\u2028b\x85c\rd\x0ce", "f"]


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(UserError, match=r"nothing.txt: there is no such file"):
        read_lines(tmp_path / "nothing.txt")
    with pytest.raises(UserError, match="is a folder"):
        read_lines(tmp_path)
    with pytest.raises(UserError, match="no files in it"):
        read_texts(tmp_path)


def test_a_row_with_an_empty_text_keeps_its_place(save):
    assert read_texts(save("a.csv", "id,text\n1,এক\n2,\n3,তিন\n")) == ["এক", "", "তিন"]


def test_labels_are_understood_as_people_write_them(save):
    labels = ["1", "0.0", "TRUE", " no ", "হ্যাঁ", "০", "", "not sure", "Yes"]
    path = save("a.csv", "text,Biased\n" + "".join(f"t{n},{label}\n" for n, label in enumerate(labels)))
    labelled = read_labelled(path, "biased")

    assert labelled.labels == [1, 0, 1, 0, 1, 0, 1]
    assert (labelled.positions[-1], labelled.skipped) == (8, 2)


def test_other_labels_need_the_positive_one_named(save):
    path = save("a.csv", "text,class\nএক,NGEN\nদুই,GEN\n")

    with pytest.raises(UserError, match=r'row 2: the label "NGEN".*--positive'):
        read_labelled(path, "class")
    assert read_labelled(path, "class", positive="gen").labels == [0, 1]


@pytest.mark.parametrize(
    ("written", "number"),
    [
        ("২৫", 25), ("0,75", 0.75), ("0,125", 0.125), ("−1.5e1", -15), ("50%", 0.5), ("(2)", -2), ("1,234.5", 1234.5),
        ("1.234,5", 1234.5), ("1,00,000", 100_000), ("1 234", 1234), ("1,234", None), ("nan", None), ("1e999", None),
        ("about 3", None), (None, None), (3, 3),
    ],
)  # fmt: skip
def test_numbers(written, number):
    assert parse_number(written) == number
