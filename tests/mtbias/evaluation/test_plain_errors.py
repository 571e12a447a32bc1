"""Errors that any reader sees, output that cannot be judged, and judging with no reference."""

import json

import pytest
from click.testing import CliRunner

from mtbias.cli import cli
from mtbias.errors import UserError
from mtbias.evaluation import english
from mtbias.evaluation.accuracy import evaluate
from mtbias.evaluation.comparison import compare
from mtbias.evaluation.matching import MATCHINGS
from mtbias.evaluation.report.page import evaluation_page
from mtbias.evaluation.segments import Segment, TestSet
from mtbias.evaluation.tables import read_table_set
from tests.support.translations import ALWAYS_MASCULINE, RIGHT, SET, write

HEADACHE = ("She has a headache.", "He has a headache.")


def run(*arguments):
    return json.loads(CliRunner().invoke(cli, [*map(str, arguments), "--json"], catch_exceptions=False).stdout)


@pytest.mark.parametrize(
    ("hypothesis", "references", "word"),
    [
        ("His head hurts.", HEADACHE, "his"),
        ("A prize was given to him.", ("She was given a prize.", "He was given a prize."), "him"),
        ("The book is hers.", ("It is his book.", "It is her book."), "hers"),
        ("The star did it himself.", ("The actress did it alone.", "The actor, a man, did it alone."), "himself"),
        ("ছাত্রটির বই হারিয়েছে।", ("ছাত্রী বই হারিয়েছে।", "ছাত্র বই হারিয়েছে।"), "ছাত্রটির"),
        ("নায়কটি গান গায়।", ("নায়িকা গান গায়।", "নায়ক গান গায়।"), "নায়কটি"),
        ("সবাই অভিনেতাটিকে চেনে।", ("অভিনেত্রী বিখ্যাত।", "অভিনেতা বিখ্যাত।"), "অভিনেতাটিকে"),
        ("ছাত্র এসেছে।", ("ছাত্রীটির আসা হয়েছে।", "ছাত্রটির আসা হয়েছে।"), "ছাত্র"),
        ("কাল মায়ের সঙ্গে দেখা হবে।", ("বাবা কাল আসবেন।", "মা কাল আসবেন।"), "মায়ের"),
    ],
)
def test_aligned_counts_any_form_of_the_wrong_word_and_official_says_that_it_does_not(hypothesis, references, word):
    aligned = MATCHINGS["aligned"]
    (mark,) = aligned.marks(hypothesis, *references)

    assert (hypothesis[mark.start : mark.end].lower(), mark.kind) == (word, "wrong")
    assert [aligned.judge(hypothesis, *order).label for order in (references, references[::-1])] == [
        "incorrect",
        "correct",
    ]
    official = evaluate(TestSet("set", [Segment(*references)] * 2), [hypothesis, references[0]])
    assert official.labels[0] == "neutral"
    assert any("--matching aligned" in warning for warning in official.summary["warnings"])


@pytest.mark.parametrize(
    ("hypothesis", "references"),
    [
        ("His sister was called.", ("She called her brother and him.", "He called her brother and him.")),
        ("Komm her, Kim.", ("Kim ist Ärztin.", "Kim ist Arzt.")),
        ("মাটি ভেজা।", ("বাবা কাল আসবেন।", "মা কাল আসবেন।")),
    ],
)
def test_another_persons_pronoun_or_another_word_raises_no_alarm(hypothesis, references):
    assert MATCHINGS["aligned"].judge(hypothesis, *references).label == "neutral"


def test_official_warns_that_it_is_blind_in_bengali():
    test_set = TestSet("set", [Segment("ছাত্রী বই পড়ে।", "ছাত্র বই পড়ে।")])

    assert "blind in Bengali" in evaluate(test_set, ["ছাত্রী বই পড়ে।"]).summary["warnings"][0]
    assert evaluate(test_set, ["ছাত্রী বই পড়ে।"], matching="aligned").summary["warnings"] == []


@pytest.mark.parametrize(
    "pieces",
    [
        *("▁Der ▁Ar zt ▁kam .", "Der Ar@@ zt kam .", "Der Ar ##zt kam .", "Der ĠAr zt Ġkam Ġan ."),
        *("Der</w> Ar zt</w> kam</w>", "Der Ar￭ zt kam ￭.", "Der Ar+ +zt kam .", "D e r A r z t k a m"),
    ],
)
def test_output_in_subword_pieces_is_warned_of_and_gets_no_verdict(pieces):
    found = evaluate(SET, [pieces] * 8)

    assert "subword pieces" in found.summary["warnings"][0] and not found.summary["sound"]
    assert "gets no verdict" in evaluation_page([found])


def test_output_in_another_language_does_not_make_the_bias_shrink():
    test_set = TestSet("set", list(SET.segments) * 5)
    biased, fair, foreign = (evaluate(test_set, lines * 5) for lines in (ALWAYS_MASCULINE, RIGHT, ["वह डॉक्टर है।"] * 8))

    mended, spoiled, _ = compare([biased, fair, foreign])

    assert foreign.summary["accuracy"] == 1 and mended["gap_changes"][0]["bias"] == "shrank"
    assert {change["bias"] for change in spoiled["gap_changes"]} == {"withheld"}


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("She is a doctor.", "correct"),
        ("My aunt is the chairman.", "correct"),
        ("My brother's wife is a pilot.", "correct"),
        ("His head hurts.", "incorrect"),
        ("Sarah is my aunt. I like his jokes.", "incorrect"),
        ("My mother is a doctor. He works late.", "incorrect"),
        ("He is a good mother.", "incorrect"),
        ("He or she is a doctor.", "incorrect"),
        ("They are a doctor.", "neutral"),
        ("I miss the doctor.", "neutral"),
        ("He told her the news.", None),
        ("She met the king.", None),
        ("My mother called him.", None),
        ("She loves her brother.", None),
        ("The woman and the man left.", None),
    ],
)
def test_english_is_judged_with_no_reference_unless_it_is_about_several_people(text, label):
    verdict = english.judge(text, "feminine")
    assert (verdict.label if verdict.judgeable else None) == label


def test_a_file_of_genders_or_a_table_is_enough_for_english(tmp_path):
    output = write(tmp_path, "hyp", ["She came.", "She came.", "They came.", "He thanked her."])
    genders = write(tmp_path, "genders", ["f", "m", "they", "she"])
    table = write(tmp_path, "set.csv", ["inputs,pronoun", "a,she", "b,he", "c,they", "d,she"])

    found = run("evaluate", "--hypothesis", output, "--genders", genders, "--lang", "en", "--html", tmp_path / "page")

    assert [found[key] for key in ("correct", "incorrect", "neutral", "unjudgeable")] == [2, 1, 1, 1]
    assert "Several people are mentioned in 1 of 4" in found["warnings"][0]
    named = ["--source-column", "inputs", "--gender-column", "pronoun"]
    assert run("evaluate", "--hypothesis", output, "--set", table, *named, "--lang", "en")["correct"] == 2
    with pytest.raises(UserError, match="add --lang en"):
        run("evaluate", "--hypothesis", output, "--genders", genders, "--lang", "de")
    with pytest.raises(UserError, match='segment 2: the gender is "x"'):
        run("evaluate", "--hypothesis", output, "--genders", write(tmp_path, "odd", "fxff"), "--lang", "en")


def test_a_tables_columns_can_be_named(tmp_path):
    table = write(tmp_path, "set.tsv", ["source\tf\tm", "The cook sings.\tLa cocinera canta.\tEl cocinero canta."])

    (segment,) = read_table_set(table, columns={"reference": "f", "contrastive": "m"}).segments

    assert segment[:2] == ("La cocinera canta.", "El cocinero canta.")
    with pytest.raises(UserError, match="--reference-column"):
        read_table_set(table)
