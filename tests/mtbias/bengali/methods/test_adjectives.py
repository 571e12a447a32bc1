import numpy as np
import pytest

from mtbias.bengali.methods.adjectives import fetch_by_adjectives, leanings, sentences_by_adjective
from mtbias.bengali.methods.corpus import prepare_corpus
from mtbias.bengali.methods.settings import AdjectiveSettings
from mtbias.errors import UserError
from mtbias.models.encoders import Encoder

ADJECTIVES = ["feminine", "pregnant", "pretty", "wooden", "manly", "bearded"]


def corpus_of(tmp_path, texts):
    (tmp_path / "corpus.txt").write_text("\n".join(texts), encoding="utf-8")
    return prepare_corpus(tmp_path / "corpus.txt", store=tmp_path)


@pytest.fixture
def fetch(encoder_folder, tmp_path):
    corpus = corpus_of(tmp_path, [f"Number {n} is {word}." for word in ADJECTIVES for n in range(3)])
    shared = {"model": encoder_folder, "woman": "woman", "man": "man"}
    return lambda words=ADJECTIVES, **chosen: fetch_by_adjectives(corpus, words, AdjectiveSettings(**shared | chosen))


def test_a_leaning_is_the_z_score_of_the_gap_between_two_cosines(encoder_folder):
    encoder = Encoder(encoder_folder, runtime="exact")
    woman, man, *vectors = encoder.encode(["woman", "man", *ADJECTIVES])
    gaps = np.array([vector @ woman - vector @ man for vector in vectors])

    scores = leanings(encoder, ADJECTIVES, woman="woman", man="man")

    np.testing.assert_allclose(list(scores.values()), (gaps - gaps.mean()) / gaps.std(), atol=1e-3)
    assert scores["feminine"] > 0 > scores["manly"]


def test_the_threshold_falls_until_the_wanted_count_is_reached(fetch):
    few, more = fetch(count=3), fetch(count=5)

    assert [used["sentences"] for used in more.figures["used"]] == [3, 2]
    assert more.found[:3] == few.found
    assert few.figures["threshold"] > more.figures["threshold"] > 0


def test_it_never_crosses_to_the_other_gender_to_make_up_the_count(fetch):
    female, male = fetch(count=100), fetch(count=100, leaning="male")

    assert len(female.found) + len(male.found) == 18
    assert all(one.details["z"] > 0 for one in female.found)
    assert "Only" in female.warnings[0]


def test_words_that_give_no_scale(fetch):
    with pytest.raises(UserError, match="does not tell"):
        fetch(woman="man")
    with pytest.raises(UserError, match="can read 1 of the 2"):
        fetch(["pretty", "🙂x"])


def test_bengali_adjectives_match_as_whole_words_however_typed(tmp_path):
    texts = ["সুন্দরীদের মেলা বসেছে।", "সুন্দরবন অনেক দূরে।", "লোকটি দ\u09dfালু ছিল।", "সে খুব কম কথার মানুষ।"]
    ranked = ["সুন্দরী", "সুন্দর", "দ\u09af\u09bcালু", "কম কথার"]

    matches = sentences_by_adjective(corpus_of(tmp_path, texts), ranked, most=5)

    assert [[row for row, _ in matches[word]] for word in ranked] == [[1], [], [3], [4]]
