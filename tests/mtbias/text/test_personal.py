import pytest

from mtbias.text.personal import find_details, is_contact


def details(text, names=()):
    return [(kind, text[start:end]) for kind, start, end in find_details(text, names)]


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        ("link", "https://www.facebook.com/profile.php?id=100012345678901"),
        ("link", "fb.com/রহিমা.খাতুন"),
        ("link", "https://youtube.com/@some.one"),
        ("link", "youtube.com/channel/UCabc"),
        ("link", "https://chat.whatsapp.com/AbCdEf"),
        ("link", "wa.me/8801711223344"),
        ("link", "T.me/someone"),
        ("link", "https://forum.example.org/user/mita"),
        ("phone", "+৮৮০ ১৭১১–২২৩৩৪৪"),
        ("phone", "8801711223344"),
        ("phone", "0 1 7 1 1 2 2 3 3 4 4"),
        ("phone", "01711.223344"),
        ("phone", "01711 - 223344"),
        ("phone", "+91-98300-12345"),
        ("phone", "9830000000"),
        ("phone", "033 2222 3333"),
        ("id", "১৯৯০২৬৯২৫১২০০০০০০"),
        ("id", "2692512345678"),
        ("id", "2345 6789 0123"),
        ("id", "BX0123456"),
        ("id", "ABCDE1234F"),
    ],
)
def test_a_detail_is_found_whole_and_the_danda_after_it_is_left(kind, written):
    assert details(f"দেখুন {written}। তারপর") == [(kind, written)]


def test_a_number_is_an_id_when_it_is_called_one_and_a_phone_even_after_a_date():
    assert details("এনআইডি নম্বর ৫৫০ ১২৩ ৪৫৬৭, roll: 123456") == [("id", "৫৫০ ১২৩ ৪৫৬৭"), ("id", "123456")]
    assert details("12.03.2024 01711223344") == [("phone", "01711223344")]


@pytest.mark.parametrize(
    "text",
    [
        "https://www.youtube.com/watch?v=abc",
        "https://news.example.com/city/story",
        "box.com/prices and/or facebook.com",
        "অ্যাকাউন্টে 500000 টাকা, বাজেট 7000000000 টাকা",
    ],
)
def test_other_links_and_sums_are_left(text):
    assert details(text) == []


def test_listed_names_are_found_with_their_endings_and_in_any_spelling_but_not_inside_other_words():
    names = ["রহিমা", "করিম", "মো. জামাল উদ্দিন", "Rina", "রি\u09dfা", "আলী", " "]
    text = "রহিমাকে করিমের করিমভাইয়ের মো: জামাল  উদ্দিনও RINAr Rina's রি\u09af\u09bcার আলীগড় marina জামাল"
    found = [written for _, written in details(text, names)]
    assert found == ["রহিমা", "করিমের", "করিম", "মো: জামাল  উদ্দিন", "RINA", "Rina", "রি\u09af\u09bcা"]


def test_a_cell_is_a_contact_only_if_that_is_all_it_holds():
    contacts = ["@some_one", "a@b.org", "01711-223344", "https://yt3.ggpht.com/a/xyz=s48", "UC" + "a" * 22]
    others = ["@some_one ঠিক কথা বলেছেন", "1700000000", "105060829501_105088106490", "1234567890123456789", ""]
    assert [is_contact(cell) for cell in contacts + others] == [True] * 5 + [False] * 5
