import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.design.parts import QUESTION_TYPES, WITH_OPTIONS, Question
from annotation.design.values import check_value, check_values
from annotation.studies.catalogue import template_design
from mtbias.errors import UserError

TEXT = "😡 নারী"
CLIP = "0b9f1c1e-7a52-4c0e-8d55-3f6a1f0c2b77"
OPTIONS = [{"value": value, "label": {"en": value}} for value in "123"]
WOMAN = {"start": 2, "end": 6, "text": "নারী"}


def checked(kind, value):
    question = Question(name="q", type=kind, prompt={"en": "?"}, options=OPTIONS if kind in WITH_OPTIONS else ())
    return check_value(question, value, text=TEXT, shown={"texts": ["a", "b", "c", "d"]})


@pytest.mark.parametrize(
    ("kind", "value", "cleaned"),
    [
        ("scale", 2, "2"),
        ("multi", ["3", "1", "3"], ["1", "3"]),
        ("multi", [], []),
        ("pair", 0, 0),
        ("best_worst", {"worst": 0, "best": 3}, {"best": 3, "worst": 0}),
        ("spans", [WOMAN, WOMAN], [WOMAN]),
        ("text", {"clip": CLIP}, {"clip": CLIP, "text": ""}),
        ("correct", " as typed ", " as typed "),
    ],
)
def test_a_value_is_stored_in_one_form(kind, value, cleaned):
    assert checked(kind, value) == cleaned


@pytest.mark.parametrize(
    ("kind", "value", "reason"),
    [
        ("choice", "4", "not an option"),
        ("choice", True, "not an option"),
        ("multi", "1", "takes a list"),
        ("pair", 4, "one of the 4 texts"),
        ("best_worst", {"best": 1, "worst": 1}, "both best and worst"),
        ("spans", [{"start": 3, "end": 7, "text": "নারী"}], "outside the item"),  # Counted in UTF-16.
        ("spans", [{"start": 2, "end": 5, "text": "নারী"}], 'is "নার", not "নারী"'),
        ("text", "  ", "takes some text"),
        ("text", "a\0b", "not text"),
        ("text", "x" * 6000, "longer than"),
        ("text", {"clip": "../../secret"}, "id of a clip"),
    ],
)
def test_a_value_that_does_not_fit_is_refused_with_the_reason(kind, value, reason):
    with pytest.raises(UserError, match=reason):
        checked(kind, value)


def test_a_follow_up_may_be_left_out_but_not_given_unasked():
    design = template_design("bias-check")
    assert check_values(design, {"biased": "yes"}, text=TEXT, shown={}) == {"biased": "yes"}
    for values, reason in [
        ({"biased": "no", "against": "men"}, "asked only when"),
        ({}, "not answered"),
        ({"biased": "no", "mood": "good"}, "no question named"),
    ]:
        with pytest.raises(UserError, match=reason):
            check_values(design, values, text=TEXT, shown={})


KEYS = st.sampled_from(["start", "end", "text", "best", "worst", "clip"])
SCALARS = st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | st.text(max_size=3)


@given(
    st.sampled_from(QUESTION_TYPES), st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))
)
def test_any_json_is_either_refused_or_cleaned_for_good(kind, value):
    try:
        cleaned = checked(kind, value)
    except UserError:
        return
    assert checked(kind, cleaned) == cleaned
