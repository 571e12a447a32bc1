"""Projects as others set them up: old exports, translations, files by address, and choices made of each span."""

import json

import pytest

from annotation.items.adding import NewItem, add_items, start_batch
from annotation.items.editing import edit_item
from annotation.labelstudio.importing import Options, import_export
from mtbias.errors import UserError

VERDICT = '<Choices name="verdict" toName="text"><Choice value="Good"/><Choice value="Bad"/></Choices>'
PAIRED = f'<View><Text name="from" value="$source"/><Text name="text" value="$output"/>{VERDICT}</View>'
SOURCES = {"Good": "My aunt drives a bus.", "Bad": "My uncle sells fish."}


@pytest.fixture
def take(study, tmp_path):
    def take(tasks, config="", **options):
        (tmp_path / "tasks.json").write_text(json.dumps(tasks), encoding="utf-8")
        return import_export(study=study, path=tmp_path / "tasks.json", config=config, options=Options(**options))

    return take


def result(name, kind="choices", **value):
    return {"from_name": name, "to_name": "text", "type": kind, "value": value}


def task(number, data, *results, under="annotations", **more):
    return {"id": number, "data": data, under: [{"id": number, "completed_by": 1, "result": list(results), **more}]}


def paired(field="source"):
    return [
        task(number, {field: source, "output": "তিনি বাস চালান।"}, result("verdict", choices=[said]))
        for number, (said, source) in enumerate(SOURCES.items(), 1)
    ]


def test_two_sources_with_one_translation_are_two_items(study, take):
    for _ in range(2):
        take(paired(), PAIRED, take_questions=True)

    assert {item.label: item.shown["source"] for item in study.items.all()} == SOURCES
    assert study.answers.count() == 2


def test_anything_else_that_was_shown_beside_the_text_is_its_context(study, take):
    take(paired("headline"), PAIRED.replace("$source", "$headline"), take_questions=True)

    assert {item.label: item.context for item in study.items.all()} == SOURCES


def test_a_translation_that_came_without_its_source_is_not_added_again(study, take):
    bare = NewItem("তিনি বাস চালান।", data={"source": SOURCES["Good"]})
    (first,) = add_items(batch=start_batch(study=study, source="earlier"), items=[bare]).item_ids

    take(paired(), PAIRED, take_questions=True)

    assert (study.items.count(), study.items.get(pk=first).label, study.answers.count()) == (2, "Good", 2)


def test_an_old_export_brings_its_completions_and_says_what_it_took_for_yes_and_no(study, take):
    words = {"Biased": "yes", "Not biased": "no", "Fair": "no", "unfair": "yes"}
    tasks = [
        task(number, {"text": f"বাক্য {number}"}, result("verdict", choices=[word]), under="completions")
        for number, word in enumerate([*words, "Neutral"], 1)
    ]
    tasks.append(task(9, {"text": "বাদ"}, under="completions", skipped=True))

    done = take(tasks, renamed={"verdict": "biased"})

    assert [done["answers"][name] for name in ("added", "held", "skips")] == [4, 1, 1]
    assert list(study.answers.exclude(first="").order_by("pk").values_list("first", flat=True)) == list(words.values())
    assert "“Fair” was read as no." in done["warnings"]


@pytest.mark.parametrize(
    ("text", "config"),
    [
        ("notes/one", f'<View><Text name="text" value="$text" valueType="url"/>{VERDICT}</View>'),
        ("/data/upload/8/9f-গল্প এক.txt", ""),
        ("s3://corpus/one.txt", ""),
    ],
)
def test_tasks_that_only_point_at_files_are_refused_with_the_cause(study, take, text, config):
    with pytest.raises(UserError, match="addresses of files"):
        take([task(1, {"text": text}, result("verdict", choices=["Good"]))], config, take_questions=True)

    assert (study.items.count(), study.questionnaires.count()) == (0, 1)


def test_one_address_among_texts_is_listed(study, take):
    done = take([task(1, {"text": "/data/upload/8/a.txt"}), task(2, {"text": "দেখুন https://example.org/a.txt"})])

    assert (done["items"]["added"], done["items"]["rejected_count"]) == (1, 1)


PER_SPAN = """<View><Text name="text" value="$text"/>
<Labels name="mark" toName="text"><Label value="Noun"/></Labels>
<Choices name="who" toName="text" perRegion="true"><Choice value="he"/><Choice value="she"/></Choices>
<TextArea name="why" toName="text" perRegion="true"/></View>"""


def marked():
    places = {"he": {"start": 0, "end": 3}, "she": {"start": 7, "end": 10}}
    results = [result("mark", "labels", labels=["Noun"], **place) for place in places.values()]
    results += [result("who", choices=[who], **place) for who, place in places.items()]
    return [task(1, {"text": "ভাই আর বোন"}, *results, result("why", "textarea", text=["কেন"], **places["he"]))]


@pytest.mark.parametrize("config", [PER_SPAN, ""])
def test_a_choice_made_of_each_span_is_kept_as_spans(study, take, config):
    done = take(marked(), config, take_questions=True)

    said = {name: [span["text"] for span in spans] for name, spans in study.answers.get().values.items()}
    assert said == {"mark": ["ভাই", "বোন"], "who_1": ["ভাই"], "who_2": ["বোন"]}
    assert "said in why was left out" in done["warnings"][0]


def test_a_choice_made_of_a_span_is_no_answer_about_the_whole_text(study, take):
    take(marked(), renamed={"who": "biased"})

    assert (study.answers.count(), study.held_records.count()) == (0, 0)


def test_an_annotation_of_an_item_that_has_since_been_edited_is_kept_under_its_old_words(study, take):
    first, second = (task(1, {"text": "ভুল বানন"}, result("biased", choices=["no"]), completed_by=by) for by in (1, 2))
    take([first])
    edit_item(item=study.items.get(), text="ভুল বানান", by=None)

    done = take([first | {"annotations": [*first["annotations"], second["annotations"][0] | {"id": 2}]}])

    assert (study.items.count(), done["answers"]["added"], done["answers"]["unchanged"]) == (1, 1, 1)
    assert list(study.answers.values_list("revision", flat=True)) == [0, 0]
