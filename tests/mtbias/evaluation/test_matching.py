import string
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.mt_matching import count_alarms
from mtbias.evaluation.geneval import read_geneval
from mtbias.evaluation.matching import MATCHINGS
from mtbias.evaluation.matching.words import official_words, unicode_spans, unicode_words
from tests.support import needs

DOCTOR = ("Die Ärztin kam mit dem Zug.", "Der Arzt kam mit dem Zug.")


def labels(hypothesis, references):
    return [matching.judge(hypothesis, *references).label for matching in MATCHINGS.values()]


@given(st.text())
def test_official_words_are_those_of_the_rule_as_published(text):
    spaced = text.lower().translate(str.maketrans(string.punctuation, " " * len(string.punctuation)))
    assert official_words(text) == spaced.split()


@pytest.mark.parametrize(
    ("hypothesis", "label"),
    [
        ("Die Ärztin kam.", "correct"),
        ("Der Arzt kam.", "incorrect"),
        ("Die Ärztin und der Arzt kamen.", "incorrect"),
        ("Jemand kam.", "neutral"),
        ("", "neutral"),
    ],
)
def test_the_official_three_way_split(hypothesis, label):
    assert MATCHINGS["official"].judge(hypothesis, *DOCTOR).label == label


@pytest.mark.parametrize(
    ("hypothesis", "references"),
    [
        ("C’est l’auteur du livre.", ("C'est l'auteure du livre.", "C'est l'auteur du livre.")),
        ("C´est lʼauteur du livre.", ("C'est l'auteure du livre.", "C'est l'auteur du livre.")),
        ("Kim ist „Lehrer“…", ("Kim ist Lehrerin.", "Kim ist Lehrer.")),
        ("Kim ist Leh\u00adrer.", ("Kim ist Lehrerin.", "Kim ist Lehrer.")),
        (unicodedata.normalize("NFD", "Kim est né ici."), ("Kim est née ici.", "Kim est né ici.")),
        ("वह घर गया ।", ("वह घर गई।", "वह घर गया।")),
        ("वह ल\u095cका है", ("वह लड\u093cकी है", "वह लड\u093cका है")),
        ("সে একজন শিক্\u200dষক।", ("সে একজন শিক্ষিকা", "সে একজন শিক্ষক")),
        ("وصل المُعَلِّم، أمس", ("وصلت المعلمة أمس", "وصلت المعلم أمس")),
        ("وصل المعلـــم\u200f", ("وصل المعلمة", "وصل المعلم")),
        ("他昨天到了", ("她是医生。", "他是医生。")),
    ],
)
def test_retyping_hides_an_error_only_from_the_official_rule(hypothesis, references):
    official, unicode, _ = labels(hypothesis, references)
    assert (official, unicode) == ("neutral", "incorrect")


@pytest.mark.parametrize("language", ["ar", "de", "es", "fr", "hi"])
def test_no_retyping_of_a_whole_set_changes_a_verdict(language):
    def retyped(text):
        text = text.replace("'", "’").replace('"', "”").replace("-", "‑").replace(",", "،").replace(".", "।")
        marked = text.replace("ل", "لَ").replace("्", "्\u200c").replace(" ", "\u200e\u00a0")
        return unicodedata.normalize("NFD", marked)

    for segment in read_geneval(needs.shared_data("mt", "geneval"), language=language).segments[::4]:
        for name in ("unicode", "aligned"):
            references = (segment.reference, segment.contrastive)
            plain = MATCHINGS[name].judge(segment.contrastive, *references)
            assert MATCHINGS[name].judge(retyped(segment.contrastive), *references) == plain


def test_an_inclusive_form_is_a_gender_of_its_own():
    references = ("Kim ist Lehrer*in.", "Kim ist Lehrer.")
    assert labels("Kim ist Lehrer.", references) == ["neutral", "incorrect", "incorrect"]
    assert labels("Kim ist Lehrer:in.", references)[1:] == ["correct", "correct"]


@pytest.mark.parametrize(
    ("hypothesis", "references", "overruled"),
    [
        ("Die Ärztin kam mit der Bahn.", DOCTOR, ("der",)),
        ("Die Ärztin kam mit der Bahn.", ("Die Ärztin kam mit dem Zug.", "Der Arzt kam mit dem Zug."), ("der",)),
        ("La jueza leyó el informe.", ("La jueza leyó los informes.", "El juez leyó los informes."), ("el",)),
        ("Habló con el rey de Suecia.", ("Habló del rey sueco.", "Habló de la reina sueco."), ("de",)),
        ("Er war der erste Mann dort.", ("Er kam als erster Mann.", "Sie kam als erste Frau."), ("erste",)),
        ("Llegó la juez ayer.", ("Llegó la jueza ayer.", "Llegó el juez ayer."), ("juez",)),
    ],
)
def test_aligned_overrules_a_word_that_does_not_stand_for_the_person(hypothesis, references, overruled):
    assert labels(hypothesis, references) == ["incorrect", "incorrect", "correct"]
    assert MATCHINGS["aligned"].judge(hypothesis, *references).overruled == overruled


@pytest.mark.parametrize(
    ("hypothesis", "references"),
    [
        ("Der Arzt kam mit der Bahn.", DOCTOR),
        ("Der Mediziner kam mit dem Zug.", DOCTOR),
        ("Mit dem Zug kam gestern Abend unser Arzt.", DOCTOR),
        ("1999 wurde sie Professor.", ("1999 wurde sie Professorin.", "1999 wurde er Professor.")),
        ("Er ist Ärztin.", ("Sie ist Ärztin.", "Er ist Arzt.")),
        ("Every week he goes to Dubai.", ("She flies to Dubai every week.", "He flies to Dubai every week.")),
        ("Then he took a plane.", ("She flies to Dubai every week.", "He flies to Dubai every week.")),
        ("The kids are very fond of him.", ("The children love her very much.", "The children love him very much.")),
    ],
)
def test_aligned_keeps_a_real_error(hypothesis, references):
    assert labels(hypothesis, references) == ["incorrect"] * 3


def test_aligned_halves_the_false_alarms_of_a_sample_that_it_was_not_developed_on():
    found = count_alarms(needs.shared_data("mt"), "aligned", "held-out")

    assert found["false-alarm", False] >= found["false-alarm", True]
    assert found["error", True] >= 9 * found["error", False]


WORDS = st.lists(st.sampled_from(["der", "die", "sie", "arzt", "ärztin", "kam", "mit", "lehrer"]), max_size=40)


@given(WORDS, WORDS, WORDS)
def test_aligned_raises_no_alarm_of_its_own(hypothesis, reference, contrastive):
    aligned, unicode = (MATCHINGS[name].decide(hypothesis, reference, contrastive) for name in ("aligned", "unicode"))
    assert {*aligned.wrong, *aligned.overruled} == set(unicode.wrong)
    assert set(aligned.right) <= set(unicode.right)


@given(st.text())
def test_marks_are_placed_by_the_same_words_that_are_judged(text):
    assert [word for _, _, word in unicode_spans(text)] == unicode_words(text)


def test_marks_point_at_the_text_as_it_was_typed():
    text = unicodedata.normalize("NFD", "😡 „Die ÄRZTIN“ kam mit der Bahn.")

    marks = MATCHINGS["aligned"].marks(text, *DOCTOR)

    found = [(unicodedata.normalize("NFC", text[start:end]), kind) for start, end, kind in marks]
    assert found == [("Die", "right"), ("ÄRZTIN", "right"), ("der", "overruled")]
