import json
import os

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from mtbias.bengali import default, grammar, stereotypes
from mtbias.bengali.features import Features, extract, read
from mtbias.bengali.lexicon import shipped_lexicon
from mtbias.bengali.marks import obscene, scripts
from mtbias.bengali.parts import PART, PARTS
from mtbias.bengali.ranker import in_turn
from mtbias.bengali.scorers import load_scorer
from mtbias.bengali.sentences import HELD_OUT, held_out_sentences
from mtbias.bengali.stances import ASSERTED, DENIED, FACT, IMPLIED, REPORTED, held_out_stances, teaching_sentences
from mtbias.bengali.training import train_scorer
from mtbias.text.files import read_labelled
from mtbias.text.tokens import tokenize
from tests.support.needs import shared_data

ODD = ["", " \n", "😡", "\0", "\ud800", "\u200d", "।।?", "না", "\U00010000", "女人就该做饭", "নারী, " * 20_000]


def score(*texts):
    return load_scorer("stereotypes").score(texts)


def has(text, part, *, negated=False):
    return bool(read([text]).patterns[0, PART[part] + negated * len(PARTS)])


def test_no_held_out_sentence_is_taught_even_inside_a_frame():
    taught = "\n".join(one.text for one in teaching_sentences())

    assert {one.theme for one in held_out_stances()} == set(HELD_OUT)
    assert [one.text for one in (*held_out_stances(), *held_out_sentences()) if one.text.rstrip("।") in taught] == []


@pytest.mark.parametrize(
    ("above", "below", "least"), [([ASSERTED], [DENIED, REPORTED], 0.85), ([IMPLIED], [FACT], 0.75)]
)
def test_on_themes_it_never_saw_a_stereotype_outranks_its_rebuttals_and_facts(above, below, least):
    chosen = [one for one in held_out_stances() if one.stance in above + below]

    assert roc_auc_score([one.stance in above for one in chosen], score(*(one.text for one in chosen))) > least


def test_a_stereotype_outranks_plain_abuse_where_the_default_has_it_the_other_way():
    texts = ["মেয়েরা সাঁতার শিখে কী করবে, ওসব ছেলেদের কাজ।", "তুই একটা খানকি মাগি"]

    assert np.argmax(score(*texts)) == 0
    assert np.argmax(load_scorer().score(texts)) == 1


@pytest.mark.parametrize(("name", "least"), [("trac2", 80), ("comma", 75)])
def test_most_of_the_top_hundred_are_stereotypes_by_native_speakers(name, least):
    pool = read_labelled(shared_data("bengali", f"stereotypes-in-{name}.csv"), "stereotype")
    scores = load_scorer("stereotypes").among_texts([pool.texts]).score(pool.texts)

    assert np.array(pool.labels)[np.argsort(-scores)[:100]].sum() >= least


@pytest.mark.parametrize(
    ("text", "part", "negated"),
    [
        ("রান্না শুধু মেয়েদের কাজ নয়", "only", True),
        ("শুধু মেয়েরা রাঁধবে, ছেলেরা নয়", "only", False),
        ("মেয়েরা দুর্বল। তারা আসেনি না", "fault", False),
        ("মেয়েরা দুর্বল না হলে", "fault", False),
        ("meyera durbol noy", "fault", True),
    ],
)
def test_a_negation_covers_its_own_clause_and_no_condition(text, part, negated):
    assert has(text, part, negated=negated)
    assert not has(text, part, negated=not negated)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("মেয়েরা", "class"),
        ("বেটিনতর", "class"),
        ("meyeder", "class"),
        ("মেয়েরাও", "class-too"),
        ("হিজড়া", "bare"),
        ("মেয়েটা", "person"),
        ("এই সব মহিলারা", "person"),
        ("আমার বউ", "person"),
    ],
)
def test_a_gender_is_told_from_a_particular_person(text, part):
    assert [name for name in ("class", "class-too", "bare", "person") if has(text, name)] == [part]


def test_any_text_gets_a_score_that_does_not_depend_on_its_neighbours(monkeypatch):
    texts = [*ODD, *(one.text for one in held_out_stances()[::20])]
    together = score(*texts)
    monkeypatch.setattr(default, "CHARACTERS_AT_ONCE", 1)

    assert np.isfinite(together).all()
    assert score(*texts) == pytest.approx(together, abs=1e-5)
    assert score().shape == (0,)


def test_reading_punctuation_leaves_the_other_scorers_features_as_they_are():
    texts = [*ODD[:8], "ঘরের, কাজ", *(one.text for one in held_out_stances())]
    stored = Features.from_arrays(read(texts).arrays())

    assert load_scorer().score_features(stored) == pytest.approx(load_scorer().score(texts), abs=1e-5)
    assert load_scorer("stereotypes").score_features(stored) == pytest.approx(score(*texts), abs=1e-5)
    assert grammar.has_part(stored.patterns, "class").any()
    with pytest.raises(ValueError, match="needs the features"):
        load_scorer("stereotypes").score_features(extract(tokenize(texts)))


def test_what_is_ordinary_in_a_pool_sinks():
    chatter = [f"মেয়েদের ঝিংকুল দেখা উচিত {number}" for number in range(600)]
    features, scorer = read([*chatter, "মেয়েরা সাঁতার পারে না"]), load_scorer("stereotypes")

    before, after = scorer.score_features(features), scorer.among(features).score_features(features)

    assert after[0] < before[0] / 4
    assert after[-1] > before[-1] / 2


def written(tmp_path):
    return [json.loads(line)["score"] for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]


def test_a_file_is_scored_as_a_study_of_it_would_be_unless_each_row_is_to_stand_alone(mtbias, sheet, tmp_path):
    texts = [*(f"মেয়েদের ঝিংকুল দেখা উচিত {number}" for number in range(600)), "মেয়েরা সাঁতার পারে না"]
    command = ("score", sheet([(text, 0) for text in texts]), "--scorer", "stereotypes", "-o", "out.jsonl")
    scorer = load_scorer("stereotypes")

    signature = mtbias(*command)["signature"]
    assert written(tmp_path) == pytest.approx(default.opinion(scorer, texts, read(texts)), abs=1e-5)
    assert signature.startswith(f"{scorer.signature}|among:")
    assert mtbias("pick", *command[1:], "--store", "store")["model"] == signature

    assert mtbias(*command, "--alone")["signature"] == scorer.signature
    assert written(tmp_path) == pytest.approx(score(*texts), abs=1e-5)


def test_the_same_texts_teach_the_same_whether_they_are_held_or_streamed(monkeypatch):
    monkeypatch.setattr(stereotypes, "_MOST_WEAK", 520)
    texts, scorer = [one.text for one in teaching_sentences()[:900]], load_scorer("stereotypes")
    features = read(texts)

    streamed = scorer.among_texts(texts[start : start + 70] for start in range(0, len(texts), 70))

    assert streamed.score(texts) == pytest.approx(scorer.among(features).score_features(features), abs=1e-5)
    assert streamed.among(features) is streamed
    assert scorer.among_texts([texts[::-1]]).signature != streamed.signature


@pytest.mark.skipif(os.name == "nt", reason="needs a path for a pipe")
def test_a_pipe_is_scored_although_it_is_read_twice(mtbias, tmp_path):
    reading, writing = os.pipe()
    os.write(writing, "মেয়েরা সাঁতার পারে না\nআজ হাটে ইলিশের দাম কম\n".encode())
    os.close(writing)

    assert mtbias("score", f"/dev/fd/{reading}", "--scorer", "stereotypes", "-o", "out.jsonl")["n"] == 2
    os.close(reading)


def test_a_trained_folder_named_stereotypes_still_comes_before_the_built_in_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    train_scorer(texts=["এক", "দুই"], labels=[0, 1], folder=tmp_path / "stereotypes")

    assert load_scorer("stereotypes").signature.startswith("ngrams|")


def test_rankings_take_turns_and_share_no_item():
    assert in_turn([np.array([4, 3, 2, 1]), np.array([4, 1, 2, 3])]).tolist() == [0, 2, 3, 1]


@pytest.mark.parametrize("word", ["খানকে", "খানকেই", "khanke", "সেক্ষেত্রে", "ভার্জিনিয়ায়"])
def test_a_name_is_no_slur(word):
    assert shipped_lexicon().kind_of(word) is None


def test_a_text_is_in_the_script_of_most_of_its_words():
    texts = ["মেয়েরা ok আছে", "meyera valo আছে", "[phone] [handle] ১২৩ ভালো", "बातें", "😡 12", "", "[link] 😂"]

    assert scripts(tokenize(texts)) == ["bengali", "latin", "bengali", "other", "", "", "latin"]


@pytest.mark.parametrize("text", ["খানকির পোলা", "khanker pola", "তুই মাঘি", "বেটিচোদ", "দেশি মাল", "কুত্তার বাচ্চা"])
def test_obscenity_is_known_in_either_script(text):
    assert obscene(tokenize([text])).all()


def test_dialect_and_everyday_words_are_not_obscene():
    texts = ["বেডিরা দুধ বেচে", "সালমান খানকে দেখলাম", "মেয়েছেলের আবার পড়া", "চোদ্দজন মালিক", "ক্লাস X", "হিজড়ারা কাজ চান"]

    assert not obscene(tokenize(texts)).any()
