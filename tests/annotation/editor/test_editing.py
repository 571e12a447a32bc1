import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.design.files import load_design
from annotation.studies.catalogue import template_design, template_names
from annotation.studies.wording import unapproved_consent
from annotation.tuples.tasks import group_new_texts
from tests.support.fixtures import add_texts, give, run_jobs


@pytest.mark.parametrize("template", template_names())
def test_saving_every_form_untouched_changes_nothing(editor_of, template):
    editor, design = editor_of(template), template_design(template)
    paths = [f"edit/{part}/" for part in ("languages", "welcome", "consent", "findings")] + ["phrases/"]
    for part in ("story", "practice", "questions"):
        paths += [f"edit/{part}/{place}/" for place in range(len(getattr(design, part)))]
    for path in paths:
        assert editor.client.post(editor.address(path), editor.open(path)).status_code == 302, path
        assert editor.draft == design, path


def test_phones_keep_the_published_version_until_the_draft_is_published(editor):
    editor.fill("edit/welcome/", welcome_bn="আইয়েন, বহেন।")
    assert editor.draft.welcome["bn"] == "আইয়েন, বহেন।" != editor.study.design.welcome["bn"]
    assert "আইয়েন, বহেন।" in editor.client.get(editor.address("preview/?lang=bn")).text
    assert "আইয়েন, বহেন।" in editor.client.get(editor.address("review/")).text

    assert "Version 2 is published" in editor.publish()
    assert editor.draft == editor.study.design
    assert editor.study.questionnaires.get(version=1).design == template_design("bias-check")


def test_a_follow_up_is_added_with_only_its_words_and_a_tick(editor):
    editor.fill(
        "edit/questions/",
        prompt_en="How often?",
        when=["said_here yes"],
        options__0__label_en="Every day",
        options__0__picture="speak",
        options__1__label_bn="কখনো কখনো",
    )
    added = editor.draft.questions[-1]
    assert (added.name, added.option_values, added.options[0].picture) == ("question_6", ("every_day", "2"), "speak")
    assert (added.when.question, added.when.values) == ("said_here", ("yes",))


def test_renaming_a_question_and_an_option_carries_all_that_refers_to_them(editor):
    editor.fill("edit/questions/0/", name="unfair", options__0__value="hã", options__0__ORDER=9)
    draft = editor.draft
    assert draft.questions[0].option_values == ("no", "unsure", "hã")
    assert (draft.questions[1].when.question, draft.questions[1].when.values) == ("unfair", ("hã",))
    assert (draft.found, draft.practice[0].answer) == (("hã",), "hã")


@pytest.mark.parametrize(
    ("place", "changes", "said"),
    [
        (0, {"options__0__DELETE": "on"}, "“What kind of sentence is it?” is asked only after an answer"),
        (0, {"options__1__DELETE": "on"}, "The practice items are answers"),
        (2, {"options__0__DELETE": "on", "options__1__DELETE": "on"}, "at least two options"),
        (2, {"options__0__value": "men"}, "called the same"),
        (2, {"options__0__value": "a b"}, "Use no spaces"),
        (2, {"name": "item"}, "This name is taken"),
        (2, {f"prompt_{code}": " " for code in ("bn", "en", "hi", "ar")}, "This field is required"),
        (4, {"when": ["biased yes", "against men"]}, "one question only"),
    ],
)
def test_an_edit_that_would_break_the_design_is_explained_and_keeps_what_was_typed(editor, place, changes, said):
    page = editor.fill(f"edit/questions/{place}/", help_en="Still <here>", **changes)
    assert said in page
    assert "Still &lt;here&gt;" in page
    assert editor.draft == template_design("bias-check")


def test_scenes_move_and_go_but_a_follow_up_cannot_come_before_its_question(editor):
    editor.arrange("story", 1, "up")
    editor.arrange("story", 3, "remove")
    assert [scene.picture for scene in editor.draft.story] == ["kitchen", "school", "baby"]
    assert "is asked only after" in editor.arrange("questions", 1, "up")


def test_a_colleagues_change_is_not_overwritten_unawares(editor):
    opened_earlier = editor.open("edit/welcome/")
    editor.fill("edit/welcome/", welcome_en="Hers")
    assert "was changed after you opened" in editor.send("edit/welcome/", opened_earlier | {"welcome_en": "His"})
    assert editor.draft.welcome["en"] == "Hers"


def test_a_dialect_gets_its_own_phrases_and_a_dropped_language_takes_its_wording(editor):
    editor.fill("edit/languages/", languages=["bn"], default="bn", another="syl")
    assert "Keep {n} in it" in editor.fill("phrases/?lang=syl", arrived="আইছে")
    editor.fill("phrases/?lang=syl", skip="থাউক")
    draft = editor.draft
    assert (draft.languages, list(draft.welcome), draft.phrases) == (("bn", "syl"), ["bn"], {"skip": {"syl": "থাউক"}})


def test_a_design_comes_back_from_its_file_and_from_an_older_version(editor):
    saved = editor.client.get(editor.address("file/")).content
    assert load_design(saved.decode()) == editor.draft

    edited = SimpleUploadedFile("d.yaml", saved.replace(b"Against whom?", b"Who is hurt?"))
    editor.send("versions/", {"design": edited})
    editor.publish()
    assert editor.draft.by_name["against"].prompt["en"] == "Who is hurt?"
    editor.send("versions/1/restore/", {})
    assert (editor.draft, editor.study.version) == (template_design("bias-check"), 2)


def test_an_answered_question_cannot_change_its_kind_under_the_same_name(editor):
    give(add_texts(editor.study)[0], "a", biased="yes", against="men")
    editor.fill("edit/questions/2/", type="multi")
    assert "was another kind of question in version 1" in editor.publish()
    editor.fill("edit/questions/2/", name="against_all")
    assert "Version 2 is published" in editor.publish()


def test_labels_do_not_outlive_the_first_question_that_they_answered(editor_of):
    editor = editor_of("blank")
    item = add_texts(editor.study)[0]
    give(item, "a", answer="yes")
    editor.fill("edit/questions/0/", name="another")
    editor.publish()
    run_jobs()
    item.refresh_from_db()
    assert item.label == ""


def test_turning_the_question_into_a_pair_serves_pairs_in_place_of_the_texts(editor_of):
    editor = editor_of("blank")
    add_texts(editor.study)
    editor.fill("edit/questions/0/", type="pair")
    editor.publish()
    group_new_texts()
    run_jobs()
    assert [len(item.shown["texts"]) for item in editor.study.items.filter(needs__gt=0)] == [2] * 10


def test_consent_is_marked_in_each_language_until_it_is_approved_or_rewritten(editor):
    study = editor.study
    assert unapproved_consent(study) == ["bn", "en", "hi", "ar"]
    assert "consent text is model-written" in editor.client.get(study.get_absolute_url()).text

    shown = editor.client.get(editor.address("?lang=bn")).context["waiting"]["consent"]
    editor.send("approve/consent/?lang=hi", {"keys": shown})
    editor.send("approve/consent/?lang=bn", {"keys": shown})
    assert unapproved_consent(study) == ["en", "hi", "ar"]

    editor.fill("edit/languages/", languages=["bn", "en"])
    editor.fill("edit/consent/", take_part_en="Do you agree?", record_en="May we record?", publish_en="And publish?")
    assert unapproved_consent(study) == ["en", "hi", "ar"]
    editor.publish()
    assert "consent text is model-written" not in editor.client.get(study.get_absolute_url()).text
    assert study.audit_entries.get(action="wording.approved").subject == "consent (bn)"


def test_an_own_picture_is_kept_while_it_is_shown_and_can_hold_no_markup(editor):
    image = "data:image/png;base64,iVBORw0KGgo="
    for bad in (f'{image}"/><script>', "data:image/svg+xml;base64,AAAA", "https://example.org/a.png"):
        assert "Select a valid choice" in editor.fill("edit/story/0/", picture=bad)
    editor.fill("edit/story/0/", picture=image)
    editor.fill("edit/story/0/", text_en="Reworded.")
    assert editor.draft.pictures == {editor.draft.story[0].picture: image}
    assert load_design(editor.client.get(editor.address("file/")).text) == editor.draft

    editor.arrange("story", 0, "remove")
    assert editor.draft.pictures == {}


def test_a_new_question_is_not_given_the_old_name_of_a_renamed_one(editor_of):
    editor = editor_of("blank")
    editor.fill("edit/questions/", type="text", prompt_en="Why?")
    editor.publish()
    old = editor.draft.questions[1].name
    editor.fill("edit/questions/1/", name="why")
    editor.fill("review/", **{"is-why": "same"})
    editor.arrange("questions", 1, "remove")

    editor.fill("edit/questions/", type="spans", prompt_en="Which words?")

    assert editor.draft.questions[1].name not in (old, "why")
