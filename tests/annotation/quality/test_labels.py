from itertools import combinations_with_replacement

import pytest

from annotation.jobs.running import run_now
from annotation.quality.decisions import decide
from annotation.quality.labels import Label, Labels, item_labels
from annotation.studies.creating import publish_design
from mtbias.errors import UserError
from tests.support.crowds import design_asking, question
from tests.support.fixtures import add_texts, give


def test_majority_labels_equal_those_kept_on_items_for_every_mix_of_answers(study):
    mixes = [mix for size in (1, 2, 3, 4) for mix in combinations_with_replacement(["yes", "no", "unsure"], size)]
    items = add_texts(study, [" ".join(mix) for mix in mixes])
    for item, mix in zip(items, mixes, strict=True):
        for person, answer in enumerate(mix):
            give(item, f"p{person}", biased=answer)

    labels = item_labels(study=study)

    assert [labels.get(item.pk).value or "" for item in items] == [item.label for item in items]
    by_text = {item.text: labels.get(item.pk) for item in items}
    assert by_text["yes yes no"] == Label("yes", 0.6667, "majority")
    assert by_text["yes no"] == Label(None, 0.5, "majority")
    assert by_text["no unsure unsure"] == Label("unsure", 0.6667, "majority")


@pytest.mark.parametrize("method", ["majority", "dawid-skene"])
def test_a_decision_stands_above_the_answers(study, method):
    decided, unanswered, *_ = add_texts(study)
    give(decided, "rina", biased="no")
    study.items.filter(pk=decided.pk).update(decision="yes")

    labels = item_labels(study=study, method=method)

    assert labels.get(decided.pk) == Label("yes", None, "decision")
    assert labels.get(unanswered.pk) is None


@pytest.mark.parametrize("method", ["majority", "dawid-skene"])
@pytest.mark.parametrize("question", ["biased", "also"])
def test_a_study_without_answers_has_no_labels(study, item, method, question):
    assert item_labels(study=study, method=method, question=question).values() == {}


def test_several_choices_are_settled_one_option_at_a_time(study, item):
    for person, also in [("a", ["caste", "place"]), ("b", ["caste"]), ("c", ["caste", "place", "poverty"])]:
        give(item, person, biased="yes", also=also)

    labels = Labels.unpack(item_labels(study=study, question="also").pack())

    assert labels.get(item.pk) == Label(["caste", "place"], 0.6667, "majority")


def test_labels_can_rest_on_some_of_the_answers(study, item):
    for person, answer in [("a", "yes"), ("b", "yes"), ("c", "no")]:
        give(item, person, biased=answer)

    assert item_labels(study=study, answers=study.answers.filter(participant__uid="c")).values() == {item.pk: "no"}


def test_an_unknown_method_or_question_is_named(study):
    with pytest.raises(UserError, match="mace"):
        item_labels(study=study, method="mace")
    with pytest.raises(UserError, match="It has biased"):
        item_labels(study=study, question="rude")


def test_a_decision_holds_only_while_its_question_comes_first(study, item):
    decide(item=item, value="yes", by=None)

    labels = []
    for design in (design_asking(question("rude", "choice", "yes", "no")), study.design):
        publish_design(study=study, design=design)
        run_now(kind="recount", study=study)
        labels.append(study.items.get().label)

    assert labels == ["", "yes"]
