import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from mtbias.bengali import default, linear
from mtbias.bengali.cues import cue_columns
from mtbias.bengali.features import extract
from mtbias.bengali.lexicon import KINDS, shipped_lexicon
from mtbias.bengali.reasons import raising_words
from mtbias.bengali.scorers import load_scorer
from mtbias.bengali.sentences import HELD_OUT, fitted_sentences, held_out_sentences, starter_sentences
from mtbias.text.files import read_labelled
from mtbias.text.near_copies import near_copy_groups
from mtbias.text.tokens import tokenize
from tests.support.needs import shared_data


def cue(text, kind):
    return extract(tokenize([text])).cues[0, KINDS.index(kind)]


@pytest.mark.parametrize(
    "text",
    ["এক নারী এল", "নারীদের", "নারিকেও", "মহিলাটাকে", "মে\u09dfেগুলোর", "মায়ের", "MOHILADER", "maiyaaa", "meyetake"],
)
def test_a_word_is_found_whatever_its_ending_spelling_or_script(text):
    assert cue(text, "women") > 0


@pytest.mark.parametrize(
    "word",
    "মানুষ মারা মাঠ নারিকেল বোনাস বাজার ছুরি পনের গাড়ি মাগুরা magic imagine story source code chuti odhikar".split(),  # noqa: SIM905
)
def test_a_word_is_not_found_inside_or_in_the_likeness_of_another(word):
    assert shipped_lexicon().kind_of(word) is None


def test_a_two_word_entry_needs_both_words_in_order_in_one_text():
    assert cue("ঘরের কাজ", "roles") > 0
    assert cue("কাজ ঘরের", "roles") == 0
    assert not extract(tokenize(["ঘরের", "কাজ"])).cues.any()


def test_the_starter_set_is_large_balanced_varied_and_free_of_slurs():
    sentences = starter_sentences()
    texts = [sentence.text for sentence in sentences]
    hard_negatives = [one for one in sentences if not one.biased and one.theme != "everyday"]

    assert sum(one.biased for one in sentences) == len(hard_negatives) >= 1500
    assert {one.register for one in sentences} == {"formal", "spoken", "banglish"}
    assert near_copy_groups(texts) == list(range(len(texts)))
    slurs = extract(tokenize(texts)).cues[:, KINDS.index("slur")]
    assert [text for text, strength in zip(texts, slurs, strict=True) if strength > 0.85] == []


def test_stereotypes_of_themes_it_never_saw_outrank_harmless_mentions():
    assert {one.theme for one in held_out_sentences()} == set(HELD_OUT)
    assert not {one.theme for one in fitted_sentences()} & set(HELD_OUT)
    texts, labels = zip(*((one.text, one.biased) for one in held_out_sentences()), strict=True)

    by_default, by_lexicon = (roc_auc_score(labels, load_scorer(name).score(texts)) for name in ("default", "lexicon"))

    assert by_default > 0.85
    assert by_default > by_lexicon


def test_most_of_the_top_hundred_real_comments_are_gendered():
    comments = read_labelled(shared_data("bengali", "comments.csv"), "Sub-task B", positive="GEN")

    top = np.argsort(-load_scorer().score(comments.texts), kind="stable")[:100]

    assert np.array(comments.labels)[top].sum() >= 60


@pytest.mark.parametrize("name", ["default", "lexicon"])
def test_any_text_gets_a_score(name):
    odd = ["", " \n", "😡", "\0", "\ud800", "\u200d", "o", "্", "女人就该做饭", "x" * 100_000, "নারী " * 100_000]

    scores = load_scorer(name).score(odd)

    assert (scores.shape, scores.dtype) == ((len(odd),), np.float32)
    assert np.isfinite(scores).all()
    assert load_scorer(name).score([]).shape == (0,)
    assert load_scorer(name).score([""]).shape == (1,)


def test_a_score_does_not_depend_on_the_other_texts_or_on_batching(monkeypatch):
    texts = [one.text for one in held_out_sentences()[::10]]
    together = load_scorer().score(texts)

    monkeypatch.setattr(default, "CHARACTERS_AT_ONCE", 1)

    assert load_scorer().score(texts) == pytest.approx(together, abs=1e-6)


def test_the_words_that_raised_a_text_are_given_as_typed():
    reasons = raising_words("কাল হাটে শুনলাম, মে\u09dfেরা নাকি দুর্বল", load_scorer().score_features)

    assert [reason.word for reason in reasons[:2]] == ["মে\u09dfেরা", "দুর্বল"]
    assert raising_words("😡", load_scorer().score_features) == []


def test_the_factored_fit_agrees_with_scikit_learn_on_the_multiplied_out_matrix():
    sentences = held_out_sentences()[:150]
    features, labels = extract(tokenize([one.text for one in sentences])), np.array([one.biased for one in sentences])
    idf, columns = linear.inverse_frequencies(features), cue_columns(features.cues)
    used = np.unique(features.ngrams.indices)
    ngrams = (features.words @ features.ngrams[:, used]).toarray() * idf[used]
    lengths = np.sqrt(features.words @ (features.ngrams @ idf**2))
    matrix = np.hstack([ngrams / lengths[:, None], columns])

    ours = linear.fit(features, columns, labels.astype(float), idf=idf, weights=np.ones(150), freedom=4)

    theirs = LogisticRegression(C=4, solver="liblinear", tol=1e-6).fit(matrix, labels)
    assert ours.logits(features, columns) == pytest.approx(theirs.decision_function(matrix), abs=0.03)
