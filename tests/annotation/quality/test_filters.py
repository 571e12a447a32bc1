import pytest

from annotation.quality.filters import NO_LABEL, ItemFilter, filtered_item_ids
from mtbias.errors import UserError
from tests.support.fixtures import add_texts, give


def found(study, **params):
    ids = filtered_item_ids(study=study, wanted=ItemFilter.from_params(params))
    return list(study.items.filter(pk__in=ids).order_by("pk").values_list("text", flat=True))


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("এক নারী এল", "নারী"),
        ("নারীদের কথা", "নারী"),
        ("মায়ের কথা শোনো", "মা"),
        ("মে\u09dfেরা পড়ে", "মে\u09af\u09bcে"),
        ("মে\u09af\u09bcেরা পড়ে", "মে\u09dfে"),
        ("হঠা\u09a4\u09cd\u200d বৃষ্টি", "হঠা\u09ce"),
        ("\u0985\u09beমার বোন", "আমার"),
        ("র\u200d্যাব এসেছে", "র\u200c্যাব"),
        ("বয়স ২৫ বছর", "25"),
        ("MEYEDER kotha", "meye"),
        ("আমার বোন স্কুলে যায়", "স্কুল বোন"),
        ("100% (sure)", "100% (sure)"),
        ("她是医生", "医生"),
    ],
)
def test_a_word_is_found_whichever_way_it_was_typed(study, text, typed):
    add_texts(study, [text, "অন্য কিছু"])

    assert found(study, q=typed) == [text]


def test_a_word_is_found_inside_another_only_when_asked(study):
    add_texts(study, ["মানুষ এল", "ক্ষমা চাই", "মা এল"])

    assert found(study, q="মা") == ["মা এল"]
    assert len(found(study, q="মা", inside="on")) == 3


def test_an_item_is_found_by_its_id(study):
    add_texts(study, ["এক"], ident="007")
    add_texts(study, ["দুই"], ident="7")

    assert found(study, q="০০৭") == ["এক"]


def test_a_repeated_text_belongs_to_each_source_that_gave_it(study):
    add_texts(study, ["এক", "দুই"], source="news")
    add_texts(study, ["দুই", "তিন"], source="comments")

    assert found(study, source="comments") == ["দুই", "তিন"]


def test_items_are_found_by_label_and_disagreement(study):
    agreed, tied, _ = add_texts(study, ["agreed", "tied", "new"])
    for person, answer in [("a", "yes"), ("b", "no")]:
        give(agreed, person, biased="yes")
        give(tied, person, biased=answer)

    assert found(study, label="yes") == found(study, state="agreed") == ["agreed"]
    assert found(study, state="undecided") == found(study, state="answered", label=NO_LABEL) == ["tied"]
    assert found(study, state="unanswered") == ["new"]


def test_a_filter_survives_being_written_down():
    wanted = ItemFilter(q="নারী", inside=True, sample=3, min_score=0.0)

    assert ItemFilter.from_params(wanted.as_params()) == wanted
    assert ItemFilter().as_params() == {}


@pytest.mark.parametrize("params", [{"min_score": "high"}, {"max_score": "nan"}, {"sample": "1e99"}, {"state": "odd"}])
def test_a_filter_that_makes_no_sense_is_refused(params):
    with pytest.raises(UserError):
        ItemFilter.from_params(params)
