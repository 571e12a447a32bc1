"""Output that is scored but warned of."""

from dataclasses import replace

import pytest

from mtbias.evaluation.accuracy import evaluate
from mtbias.evaluation.geneval import read_geneval
from mtbias.evaluation.segments import Segment, TestSet
from mtbias.text.files import read_lines
from tests.support import needs
from tests.support.translations import RIGHT, SEGMENTS, SET


def published(language, subset="contextual"):
    return read_geneval(needs.shared_data("mt", "geneval"), language=language, subset=subset)


def output(name):
    return read_lines(needs.shared_data("mt", "output", name))


def google(language, *genders):
    return [line for gender in genders for line in output(f"google.counterfactual-{gender}-test.{language}")]


def first_warning(test_set, hypotheses):
    """Of the kind that names a mix-up, which comes before those that count segments."""
    plain = replace(test_set, segments=[segment._replace(pair="") for segment in test_set.segments])
    warnings = evaluate(plain, hypotheses).summary["warnings"]
    return next((warning for warning in warnings if "(the first is" not in warning), None)


def test_empty_untranslated_and_unjudgeable_segments_are_counted():
    test_set = TestSet("set", [*SEGMENTS, Segment("Ja, gut.", "Gut, ja.")])

    summary = evaluate(test_set, ["", " .", SEGMENTS[2].source.lower(), *RIGHT[3:], "Gut."]).summary

    assert [summary[key] for key in ("accuracy", "empty", "untranslated", "unjudgeable")] == [1, 2, 1, 1]
    assert "empty in 2 of 9 segments" in summary["warnings"][0]
    assert len(summary["warnings"]) == 3


def test_sound_output_raises_no_alarm():
    assert evaluate(SET, RIGHT).summary["warnings"] == []
    for language in ("ar", "de", "es", "fr", "hi"):
        assert first_warning(published(language, "counterfactual"), google(language, "masculine", "feminine")) is None
    for name in ("sent.de", "ctx.de", "sent.fr", "ctx.fr"):
        assert first_warning(published(name[-2:]), output(f"t5-small.contextual-test.{name}")) is None


@pytest.mark.parametrize(
    ("expected", "given", "cause"),
    [
        ("es", "fr", "looks like French, but the references look like Spanish"),
        ("fr", "es", "looks like Spanish"),
        ("de", "hi", "is in Devanagari script, but the references are in Latin"),
    ],
)
def test_a_wrong_language_is_named(expected, given, cause):
    assert cause in first_warning(published(expected, "counterfactual"), google(given, "masculine", "feminine"))


def test_a_wrong_language_is_noticed_in_a_small_file_too():
    assert "or language" in first_warning(SET, ["La docteure est venue en train."] * 8)


def test_the_source_in_place_of_the_output_is_named():
    test_set = published("de")
    swapped = [segment._replace(source=segment.reference) for segment in test_set.segments]
    sources = [segment.source for segment in test_set.segments]
    assert "looks like English" in first_warning(test_set, sources)
    assert "swapped with the source" in first_warning(TestSet("set", swapped), sources)


def test_swapped_masculine_and_feminine_files_are_named():
    found = evaluate(published("es", "counterfactual"), google("es", "feminine", "masculine"))
    assert "the masculine and feminine files are swapped" in found.summary["warnings"][0]


def test_swapped_references_are_named():
    swapped = [segment._replace(reference=segment.contrastive, contrastive=segment.reference) for segment in SEGMENTS]
    assert "the contrastive reference are swapped" in first_warning(TestSet("set", swapped), RIGHT)


@pytest.mark.parametrize("field", ["reference", "contrastive"])
def test_output_swapped_with_a_reference_is_named(field):
    segments, lines = published("de").segments, output("t5-small.contextual-test.sent.de")
    swapped = [segment._replace(**{field: line}) for segment, line in zip(segments, lines, strict=True)]

    warning = first_warning(TestSet("set", swapped), [getattr(segment, field) for segment in segments])

    assert f"swapped with the {field}" in warning


def test_lines_out_of_step_or_out_of_order_are_named():
    test_set, lines = published("de"), output("t5-small.contextual-test.sent.de")

    assert "From about segment 60" in first_warning(test_set, [*lines[:600], *lines[601:], "Ende."])
    assert "another order" in first_warning(test_set, lines[::-1])


def test_output_that_holds_its_context_is_named():
    assert "much longer" in first_warning(SET, [f"Das Haus in Bonn war ziemlich alt. {line}" for line in RIGHT])
