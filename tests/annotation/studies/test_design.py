import pytest

from annotation.answering.bundling import pictures
from annotation.design.files import dump_design, load_design
from annotation.design.parts import PICTURES
from annotation.studies.catalogue import template_design, template_names
from mtbias.errors import UserError

SMALLEST = """
welcome: {en: Hello}
consent: {take_part: {en: Agreed}}
questions:
  - name: fair
    prompt: {en: Fair}
    options:
      - {value: yes, label: {en: Yes}}
      - {value: 007, label: {en: No}}
"""


@pytest.mark.parametrize("name", template_names())
def test_a_design_comes_back_from_its_file_unchanged(name):
    assert load_design(dump_design(template_design(name))) == template_design(name)


def test_yes_and_numbers_stay_as_they_were_written():
    question = load_design(SMALLEST).questions[0]
    assert question.option_values == ("yes", "007")
    assert question.options[1].label == {"en": "No"}


def test_wording_falls_back_from_a_dialect_to_its_language_and_then_to_the_first():
    design = load_design(SMALLEST + "languages: [en, bn, bn-sylhet]")
    assert design.say({"en": "water", "bn": "পানি"}, "bn-sylhet") == "পানি"
    assert design.say({"hi": "पानी", "en": "water"}, "bn") == "water"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "must have the parts"),
        ("welcome: [", "line 1"),
        (SMALLEST + "fuond: [yes]", "fuond: there is no such setting"),
        (SMALLEST + "welcome: {en: Again}", 'line 10: "welcome" is given twice'),
        (SMALLEST + "found: [maybe]", '"maybe" is not an option of "fair"'),
        (SMALLEST + "format: 2", "needs a newer Uthan"),
        (SMALLEST + "warning: Careful", "warning: give the wording for each language"),
        (SMALLEST + "phrases: {stpo: {en: Halt}}", 'no phrase named "stpo"'),
        (SMALLEST + "story: &a []\npractice: *a", "aliases are not allowed"),
        (SMALLEST + "story: !!python/object/apply:os.getcwd []", "could not determine a constructor"),
        (SMALLEST.replace("007", "yes"), "questions, number 1: two options have the same value"),
        (SMALLEST.replace("name: fair", "name: item"), "names a column"),
        (SMALLEST + "    when: {question: fair, values: [yes]}", 'no earlier question is named "fair"'),
        (SMALLEST + "    type: text", "takes no options"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, complaint):
    with pytest.raises(UserError, match=complaint):
        load_design(text)


def test_every_picture_that_a_design_may_name_is_drawn():
    assert set(PICTURES) <= set(pictures())
