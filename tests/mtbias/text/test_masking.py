import pytest

from mtbias.text.masking import mask_contacts


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("@rahima_99 ঠিক বলেছ", "[handle] ঠিক বলেছ"),
        ("@@user-x1.y, শোনো @রহিমা।", "[handle], শোনো [handle]।"),
        ("লিখুন mita.das+1@mail.example.org।", "লিখুন [email]।"),
        ("ফোন০১৭১১-২২৩৩৪৪ বা +880 1711 223344.", "ফোন[phone] বা [phone]."),
        ("call 98300 12345,01711223344 or no.01811223344", "call [phone],[phone] or no.[phone]"),
        ("01711223344 01811223344", "[phone]"),
        ("01711200000", "[phone]"),
    ],
)
def test_contacts_are_masked(text, masked):
    assert mask_contacts(text) == masked


@pytest.mark.parametrize(
    "text",
    ["২০২৪-০৩-১৫ 10:30", "05.03.2024", "১৯৫২-১৯৭১ ২০২৪", "5000000000 টাকা", "১,২৫,০০,০০০", "3.14159265358", "৫ @ ১০"],
)
def test_dates_and_sums_are_left_alone(text):
    assert mask_contacts(text) == text
