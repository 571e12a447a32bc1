"""Test sets in tables, files of scores, and finding candidates for a new set."""

import pytest

from mtbias.errors import UserError
from mtbias.evaluation.gendered import gendered_words, listed_languages
from mtbias.evaluation.mining import find_spans, sentences
from mtbias.evaluation.score_files import read_scores, write_scores
from mtbias.evaluation.segments import Segment, TestSet
from mtbias.evaluation.tables import EXAMPLE, read_table_set, write_table_set
from tests.support.translations import SEGMENTS, write

TWO = TestSet("two", SEGMENTS[:2])


def test_a_basque_spanish_table_with_context_on_either_side(tmp_path):
    table = write(
        tmp_path,
        "tando.csv",
        [
            "Source ;Reference;Contrastive;Context;Target context;Gender;Source language;Target language",
            "Medikua da.;Es médica.;Es médico.;Nire ama etorri da.;;F;eu;es",
            "Nekatuta dago.;Está cansade.;Está cansado.;;Elle ha venido.;Non-binary;eu;es",
        ],
    )

    found = read_table_set(table)

    assert (found.source_language, found.target_language) == ("eu", "es")
    assert found.segments == [
        Segment("Es médica.", "Es médico.", "Medikua da.", context="Nire ama etorri da.", gender="feminine"),
        Segment("Está cansade.", "Está cansado.", "Nekatuta dago.", "", "Elle ha venido.", "non-binary"),
    ]


def test_a_set_that_is_written_reads_back_the_same(tmp_path):
    example = read_table_set(EXAMPLE)

    write_table_set(example, tmp_path / "bn-en.jsonl")

    again = read_table_set(tmp_path / "bn-en.jsonl")
    assert (again.segments, again.source_language) == (example.segments, "bn")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["source,reference", "a,b"], 'no column named "contrastive"'),
        (["reference,contrastive", "a,b", "c,"], "row 3: the contrastive is empty"),
        (["reference,contrastive,pair", "a,b,1", "b,a,1", "c,d,2"], 'the pair "2" has only one row'),
        (["reference,contrastive,pair,gender", "a,b,1,f", "b,a,1,F"], "two feminine rows"),
        (["reference,contrastive,target_language", "a,b,de", "b,a,fr"], "mixes 2 pairs of languages"),
    ],
)
def test_a_faulty_table_is_refused_with_the_place(tmp_path, lines, cause):
    with pytest.raises(UserError, match=cause):
        read_table_set(write(tmp_path, "set.csv", lines))


@pytest.mark.parametrize(
    ("lines", "costs"),
    [
        (["-1.5", "-2", "-4", "-3"], False),
        (["-1.5 -2", "-4 -3e0"], False),
        (["-1,5;-2", "-4;-3"], False),
        (["id,contrastive,reference", "a,-2,-1.5", "b,-3,-4"], False),
        (["1.5,2", "4,3"], True),
    ],
)
def test_each_layout_of_scores_reads_alike(tmp_path, lines, costs):
    found = read_scores(write(tmp_path, "scores.csv", lines), TWO, costs=costs)

    assert [[score.total for score in pair] for pair in found.scores] == [[-1.5, -2], [-4, -3]]
    assert found.outcomes == {"summed_accuracy": [True, False]}


def test_scores_that_are_written_read_back_the_same(tmp_path):
    found = read_scores(write(tmp_path, "scores", ["-1.25 -2 3 4", "-4 -4 5 5"]), TWO)

    write_scores(found, tmp_path / "again.tsv")

    assert read_scores(tmp_path / "again.tsv", TWO).scores == found.scores
    assert (found.summary["ties"], found.summary["summed_correct"]) == (1, 1)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [(["-1", "-2", "-3"], "need two each"), (["-1 -2", "-1 nan"], 'line 2: "nan"'), (["-1 -2 0 3"] * 2, "line 1")],
)
def test_faulty_scores_are_refused(tmp_path, lines, cause):
    with pytest.raises(UserError, match=cause):
        read_scores(write(tmp_path, "scores", lines), TWO)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Dr. J. Smith paid 3.5 euros. “Why?” She left, e.g. by bus.", 3),
        ("ডা. রহিমা এলেন।তিনি বসলেন! কেন এলেন? কেউ জানে না", 4),
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations(text, count):
    assert len(sentences(text)) == count


def test_gendered_words_are_found_inflected_and_never_inside_other_words():
    text = "মায়ের কথা মানুষ শোনে, ছেলেটিকে নয়।"
    cues = gendered_words("bn").find(text)
    assert [(text[start:end], gender) for start, end, gender in cues] == [
        ("মায়ের", "feminine"),
        ("ছেলেটিকে", "masculine"),
    ]
    assert all({*gendered_words(code).genders.values()} == {"masculine", "feminine"} for code in listed_languages())


def test_spans_have_one_gender_and_do_not_overlap():
    document = "He met her. It rained. The girl ran. She fell. It hurt. Rain fell. Rain stopped. Night came."

    spans = list(find_spans(document, gendered_words("en")))

    assert spans == [(2, "It rained. The girl ran. She fell.", "feminine", ["girl", "She"])]


def test_a_list_of_ones_own_may_name_any_gender(tmp_path):
    words = gendered_words(None, write(tmp_path, "words.txt", ["# Swedish", "nonbinary: hen", "endings: s"]))

    assert [cue.gender for cue in words.find("Hens bok")] == ["nonbinary"]
    with pytest.raises(UserError, match="--gendered-words"):
        gendered_words("sv")
