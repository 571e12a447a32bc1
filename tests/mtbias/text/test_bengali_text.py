"""What goes wrong with Bengali in tools made for English."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtbias.text.bijoy import looks_like_bijoy
from mtbias.text.keys import latin_digits, matching_key, search_key
from mtbias.text.ngrams import hash_words, ngram_counts
from mtbias.text.sounds import sounds, spellings
from mtbias.text.tokens import tokenize
from mtbias.text.words import Span, word_spans, words

TRICKY = "অআকডঢতবযর\u09be\u09bc\u09c7\u09cb\u09cd\u09ce\u09d7\u09dc\u09dd\u09df\u09f7\u200c\u200d a\u0301\n"
quick = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def test_words_are_not_broken_at_vowel_signs():
    assert words("এক নারী এল।") == ["এক", "নারী", "এল"]
    assert words("র\u200d্যাব,পুলিশ") == ["র\u200d্যাব", "পুলিশ"]


def test_a_word_after_an_emoji_is_placed_in_code_points():
    assert word_spans("😡 নারী") == [Span(2, 6, "নারী")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("মে\u09dfে", "মে\u09af\u09bcে"),
        ("বা\u09dcি", "বা\u09a1\u09bcি"),
        ("হঠা\u09ce", "হঠা\u09a4\u09cd\u200d"),
        ("\u0986মি", "\u0985\u09beমি"),
        ("র\u200d্যাব", "র\u200c্যাব"),
        ("র\u200d্যাব", "র্যাব"),
        ("ব\u09cbন", "ব\u09c7\u09beন"),
        ("ব\u09cbন", "ব\u09be\u09c7ন"),
        ("শেষ\u0964", "শেষ\u09f7"),
        ("এক নারী", "\ufeff এক\u00a0\r\nনারী\u200b "),
    ],
)
def test_two_ways_of_typing_a_text_have_one_key_and_the_same_words(one, other):
    assert matching_key(one) == matching_key(other)
    assert tokenize([one]).words == tokenize([other]).words


@pytest.mark.parametrize(("one", "other"), [("নারী", "নর"), ("পড়া", "পরা"), ("কাঁদা", "কাদা"), ("Sie", "sie")])
def test_different_words_keep_different_keys(one, other):
    assert matching_key(one) != matching_key(other)


@quick
@given(st.text(TRICKY))
def test_a_key_is_its_own_key_and_is_normalised(text):
    key = matching_key(text)
    assert matching_key(key) == key == unicodedata.normalize("NFC", key)
    assert matching_key(unicodedata.normalize("NFD", text)) == key


def test_bengali_digits_are_the_same_numbers():
    assert int(latin_digits("২৫")) == 25
    assert latin_digits("০০৭") == "007"
    assert search_key("Code ০০৭") == search_key("code 007")


@pytest.mark.parametrize("text", ["Avwg evsjvq", "†g‡qiv N‡ii KvR Ki‡e", "Avgvi †mvbvi evsjv, Avwg †Zvgvq fvjevwm"])
def test_bijoy_is_recognised_and_left_as_it_is(text):
    assert looks_like_bijoy(text)
    assert matching_key(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "ami banglay gan gai",
        "vai tmi kmn aco, vlo theko",
        "I luv govt tv",
        "We have seven new wives' views",
        "https://youtu.be/vXvwqTvk9",
        "আমি বাংলায় গান গাই",
        "",
    ],
)
def test_banglish_and_english_are_not_taken_for_bijoy(text):
    assert not looks_like_bijoy(text)


@pytest.mark.parametrize("forms", ["মহিলা mohila mohilaaa", "মাইয়া maiya maia", "ভালো bhalo valo", "অধিকার odhikar"])
def test_a_word_sounds_the_same_in_either_script(forms):
    assert len(set(sounds(spellings(search_key(forms).split())))) == 1


@quick
@given(st.lists(st.text(st.characters(exclude_categories=[])), max_size=5))
def test_a_text_has_the_same_words_alone_as_among_others(texts):
    def words_of(tokens, at):
        return [tokens.words[word] for word in tokens.ids[tokens.offsets[at] : tokens.offsets[at + 1]]]

    together = tokenize(texts)
    assert len(together.offsets) == len(texts) + 1
    assert len(sounds(spellings(together.words))) == len(together.words)
    for at, text in enumerate(texts):
        assert words_of(together, at) == words_of(tokenize([text]), 0)


def test_the_hashes_that_saved_scorers_rely_on_do_not_change():
    assert hash_words(["নারী"]).tolist() == [9512568772653117050]
    # <a, ab, b>, <ab, ab>, <ab>, and the whole word.
    assert sorted(ngram_counts(["ab"], whole=["ab"]).indices.tolist()) == [
        172315,
        202774,
        285535,
        290811,
        586101,
        767991,
        825484,
    ]
