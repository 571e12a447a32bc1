"""An answer keeps its meaning, whatever is done to the design afterwards."""

import re

import pytest

from annotation.design.identity import trace
from annotation.quality.decisions import decide
from annotation.quality.leaving_out import set_left_out
from annotation.quality.report import study_report
from annotation.ranking.labels import label_shares, labelled_texts
from annotation.records.receiving import receive
from annotation.studies.creating import publish_design
from tests.support.designs import design, exported, page_of, question
from tests.support.editor import Fields
from tests.support.fixtures import add_texts, answer_record, give

PEOPLE = ("rina", "karim", "mala")


@pytest.fixture
def study_of(editor_of):
    """An editor of a study with these questions, and its first two items."""

    def make(*questions, found=("yes",)):
        editor = editor_of("blank", design=design(*questions, found=found))
        return editor, add_texts(editor.study)[:2]

    return make


def publish(editor, **choices):
    assert "is published" in editor.fill("review/", **choices)
    editor.study.refresh_from_db()


def answer_all(study, items, **values):
    for item in items:
        item.study = study
        for person in PEOPLE:
            give(item, person, **values)


def page(editor, path=""):
    return editor.client.get(f"/s/{editor.study.slug}/{path}").text


def test_several_choices_give_one_label_everywhere(study_of, tmp_path):
    editor, (item, _) = study_of(question("whom", "multi", ("women", "men", "caste")), found=["women"])
    for person, ticked in zip(PEOPLE, (["women"], ["women", "men"], ["women", "caste"]), strict=True):
        give(item, person, whom=ticked)

    report = study_report(study=editor.study)
    assert (item.label, item.disputed, exported(editor.study, tmp_path)[0]["label"]) == ("women", False, ["women"])
    assert (report["found"], report["judged"], label_shares(editor.study)) == (1, 1, {item.pk: 1.0})
    assert labelled_texts(editor.study) == ([item.text], [1])
    assert "<b>Women</b>" in page(editor, f"items/{item.pk}/")


def test_a_question_moved_to_the_front_brings_its_answers(study_of, tmp_path):
    editor, items = study_of(question("biased"), question("heard"))
    answer_all(editor.study, items, biased="no", heard="yes")

    editor.arrange("questions", 1, "up")
    publish(editor)

    assert [row["label"] for row in exported(editor.study, tmp_path)[:2]] == ["yes", "yes"]
    assert list(editor.study.items.filter(people=3).values_list("label", "needs")) == [("yes", 0)] * 2
    assert study_report(study=editor.study)["judged"] == 2
    assert "<b>Yes</b>" in page(editor, f"items/{items[0].pk}/")


@pytest.mark.parametrize("name", ["", "question_2"])
def test_a_new_question_never_takes_the_answers_of_one_that_was_removed(study_of, name):
    editor, items = study_of(question("biased"), question("question_2", prompt={"en": "Heard it?"}))
    answer_all(editor.study, items, biased="no", question_2="yes")
    editor.arrange("questions", 1, "remove")
    publish(editor)

    options = {"options__0__label_en": "Yes", "options__1__label_en": "No"}
    editor.fill("edit/questions/", prompt_en="Is it funny?", name=name, **options)
    publish(editor)

    figures = study_report(study=editor.study)["questions"].values()
    assert [(one["answers"], one["removed"]) for one in figures] == [(6, False), (0, False), (6, True)]
    assert re.search(r"Heard it\? <span[^>]*>no longer asked", page(editor))


def test_a_removed_option_keeps_its_answers_and_a_new_one_starts_with_none(study_of):
    editor, items = study_of(question("biased"), question("against", options=("women", "men", "3")))
    answer_all(editor.study, items, biased="yes", against="3")
    editor.fill("edit/questions/1/", options__2__DELETE="on")
    assert "The answers that chose it (6) keep it." in editor.client.get(editor.address("review/")).text
    publish(editor)

    editor.fill("edit/questions/1/", options__2__label_en="Against nobody", options__2__value="3")
    publish(editor)

    shares = study_report(study=editor.study)["questions"]["against"]["prevalence"]
    assert {value: share["count"] for value, share in shares.items()} == {"women": 0, "men": 0, "3": 0, "3_v1": 6}
    assert "Against nobody 0" in page(editor)


@pytest.mark.parametrize("change", ["remove", "rename", "reword"])
def test_a_new_first_question_reopens_the_items_and_the_old_one_keeps_its_results(study_of, tmp_path, change):
    editor, items = study_of(question("biased"), question("heard", optional=True))
    answer_all(editor.study, items, biased="yes")
    editor.study.items.update(gold="yes")
    decide(item=items[1], value="no", by=None)

    if change == "remove":
        editor.arrange("questions", 0, "remove")
    else:
        editor.fill("edit/questions/0/", prompt_en="Is it funny?", name="funny" if change == "rename" else "biased")
    publish(editor, **({"is-biased": "new"} if change == "reword" else {}))

    assert set(editor.study.items.values_list("label", "gold", "decision", "needs")) == {("", "", "", 3)}
    old = "biased_v1" if change == "reword" else "biased"
    assert [row["labels"] for row in exported(editor.study, tmp_path)[:2]] == [{old: "yes"}, {old: "no"}]
    assert "Is it biased?</span>" in page(editor, f"items/{items[0].pk}/")

    answer_all(editor.study, items[:1], **{editor.study.design.questions[0].name: "no"})
    assert (items[0].label, items[0].people, items[0].needs) == ("no", 3, 0)
    assert study_report(study=editor.study)["questions"][old]["answers"] == 6

    editor.send("versions/1/restore/", {})
    publish(editor)
    rows = editor.study.items.order_by("pk").values_list("label", "gold", "needs")
    assert list(rows[:2]) == [("yes", "yes", 0), ("no", "yes", 0)]


def test_a_reworded_question_is_asked_about_and_can_stay_the_same_one(study_of):
    editor, items = study_of(question("biased"))
    answer_all(editor.study, items, biased="yes")
    editor.fill("edit/questions/0/", prompt_en="Is it unfair?", name="unfair")

    review = editor.client.get(editor.address("review/")).text
    assert "The same question, or a new one?" in review and "its answers (6)" in review and "›" not in review
    publish(editor, **{"is-unfair": "same"})

    report = study_report(study=editor.study)
    assert (list(report["questions"]), report["found"]) == (["unfair"], 2)
    assert "Is it biased?</span>" in page(editor, f"items/{items[0].pk}/")


@pytest.mark.parametrize("through", ["editor", "file"])
def test_an_export_value_can_change_and_no_result_does(study_of, through):
    editor, (first, second) = study_of(question("biased"))
    answer_all(editor.study, [second], biased="no")
    give(first, "rina", biased="yes")
    editor.study.items.filter(pk=first.pk).update(gold="yes")
    decide(item=second, value="yes", by=None)

    if through == "editor":
        editor.fill("edit/questions/0/", options__0__value="unfair")
        publish(editor)
    else:
        renamed = question("biased")
        renamed["options"][0]["value"] = "unfair"
        publish_design(study=editor.study, design=design(renamed, found=["unfair"]))
    first.study = editor.study
    give(first, "karim", biased="unfair")

    report = study_report(study=editor.study)
    assert (first.label, first.disputed, first.gold) == ("unfair", False, "unfair")
    assert (report["found"], report["questions"]["biased"]["alpha"]) == (2, 1.0)
    assert [person["gold"]["rate"] for person in report["annotators"] if person["gold"]["n"]] == [1.0, 1.0]


def test_someone_who_is_left_out_is_left_out_of_every_count(study_of, tmp_path):
    editor, (first, second) = study_of(question("biased"))
    answer_all(editor.study, [first], biased="yes")
    receive(study=editor.study, records=[answer_record(second, "rina", status="skipped")], via="sync")

    set_left_out(participant=editor.study.participants.get(uid="rina"), left_out=True, by=None)

    report = study_report(study=editor.study)
    assert (report["counts"]["answers"], report["progress"]["answers"], report["counts"]["skipped"]) == (2, 2, 0)
    assert "<dt>Answers</dt><dd>2</dd>" in editor.client.get("/").text
    assert exported(editor.study, tmp_path)[1]["skips"] == 0


def test_a_pilot_can_be_seen_by_itself_set_aside_and_brought_back(study_of):
    editor, (first, second) = study_of(question("biased"))
    answer_all(editor.study, [first], biased="yes")
    editor.fill("edit/questions/0/", help_en="Think of women and men.")
    publish(editor)
    answer_all(editor.study, [second], biased="no")

    def figures(action):
        said = editor.client.post(f"/s/blank/versions/{action}/", follow=True).text
        report = study_report(study=editor.study)
        by_version = [(one["answers"], one["found"]["count"]) for one in report["versions"]]
        return said, (report["counts"]["answers"], report["found"], by_version)

    assert figures("1/set-aside")[1] == (3, 0, [(3, 0), (3, 1)])
    first.refresh_from_db()
    assert (first.label, first.needs) == ("", 3)
    assert figures("1/bring-back")[1] == (6, 1, [(3, 0), (3, 1)])
    assert "The version in use cannot be set aside" in figures("2/set-aside")[0]


def test_versions_stored_without_identities_are_told_apart_by_their_history():
    def second(prompt, **more):
        return design(question("biased"), question("question_2", prompt={"en": prompt}, **more))

    traced = trace(
        dict(enumerate([second("Heard?"), design(question("biased")), second("Funny?"), second("Heard?")], 1))
    )

    assert traced[1]["question_2"] == traced[4]["question_2"] != traced[3]["question_2"]
    assert len({identities["biased yes"] for identities in traced.values()}) == 1


def test_the_second_researcher_to_settle_a_dispute_is_told_and_overrules_nobody(study_of):
    editor, (item, _) = study_of(question("biased"))
    give(item, "rina", biased="yes"), give(item, "karim", biased="no")
    form = page_of(editor.client, "/s/blank/disputes/")
    decide(item=item, value="yes", by=None)

    said = editor.client.post(f"/s/blank/items/{item.pk}/decide/", form | {"value": "no"}, follow=True).text

    item.refresh_from_db()
    assert "Someone else decided" in said and item.label == "yes"


def test_a_scene_saved_again_after_a_conflict_overwrites_no_other(editor):
    form = editor.open("edit/story/0/") | {"text_en": "Mine"}
    editor.arrange("story", 0, "remove")
    story = editor.draft.story

    refused = editor.send("edit/story/0/", form)
    editor.send("edit/story/0/", Fields(refused).values)

    assert editor.draft.story == story


def test_an_option_takes_the_position_that_it_is_given(study_of):
    editor, _ = study_of(question("biased", options=("a", "b", "c", "d")), found=())

    for moved, position, order in ((3, 2, "adbc"), (0, 3, "dbac")):
        editor.fill("edit/questions/0/", **{f"options__{moved}__ORDER": position})
        assert "".join(editor.draft.questions[0].option_values) == order


def test_unticking_the_default_language_removes_it_and_pages_say_that_phones_wait(editor):
    editor.fill("edit/languages/", languages=["en"])

    assert editor.draft.languages == ("en",)
    assert all("Phones still get version 1." in page(editor, path) for path in ("", "design/", "invites/"))
