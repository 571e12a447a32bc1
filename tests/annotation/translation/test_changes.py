"""A study of translations, or a chain that builds a set, when things are changed afterwards."""

import json

import pytest
from django.core import serializers

from annotation.design.files import dump_design, load_design
from annotation.items.redacting import redact_items
from annotation.jobs.queueing import start_job
from annotation.models.answers import Answer
from annotation.models.items import Item, Origin
from annotation.models.studies import Study
from annotation.models.translation import SystemOutput, TranslationSet
from annotation.records.receiving import receive
from annotation.studies.drafts import publish_draft, save_draft
from annotation.takeout.taking import take_out
from annotation.translation.building.chain import built_set, drops_by_step, pass_on
from annotation.translation.building.drops import MORE_WRITERS
from annotation.translation.people import against_people
from mtbias.errors import UserError
from tests.annotation.translation.test_building import HERS, HIS, PILOT, REWRITTEN, first, last_study, step  # noqa: F401
from tests.annotation.translation.test_judging import PAGE, line, study, upload  # noqa: F401
from tests.support.fixtures import consent_record, give, run_jobs
from tests.support.translations import ALWAYS_MASCULINE, MIXED, RIGHT

# ruff: noqa: F811


def state(study):
    items = study.items.order_by("key").values_list("key", "ident", "data", "outside_score", "retired")
    sets = study.translation_sets.values_list("name", "comparisons")
    return list(items), list(sets), list(SystemOutput.objects.values_list("name", "summary"))


def remove(study, name, **options):
    return take_out(study=study, kind="mt-system", number=SystemOutput.objects.get(name=name).pk, **options)


def test_taking_out_a_system_leaves_what_was_there_before_and_frees_its_name(study, upload, client):
    empty = state(study)
    upload(RIGHT, "careful")
    before = state(study)
    upload(ALWAYS_MASCULINE, "lazy")
    assert f"/mt-system/{SystemOutput.objects.get(name='lazy').pk}/" in client.get(PAGE).text

    remove(study, "lazy")

    assert state(study) == before
    upload(MIXED, "lazy")
    remove(study, "careful")
    assert [(item.ident[:4], "systems-differ" in item.data["doubts"]) for item in study.items.all()] == [
        ("lazy", False)
    ] * 8
    remove(study, "lazy")
    assert state(study) == empty


def test_an_answered_set_is_taken_out_only_by_retiring_and_not_while_it_is_judged(study, upload):
    upload(MIXED)
    give(line(study, 1), "rima", gender_right="yes")
    which = {"study": study, "kind": "test-set", "number": TranslationSet.objects.get().pk}
    with pytest.raises(UserError, match="answered"):
        take_out(**which)
    start_job(kind="mt-judge", study=study, params={"set": which["number"]}, by=None)
    with pytest.raises(UserError, match="being judged"):
        take_out(**which, retire=True)
    run_jobs()

    take_out(**which, retire=True)

    assert (study.items.get().retired, study.answers.count(), TranslationSet.objects.count()) == (True, 1, 0)
    upload(MIXED)
    assert (line(study, 1).label, study.items.filter(retired=False).count()) == ("yes", 8)


def test_the_matching_stays_when_the_same_set_comes_with_another_system(study, upload, client):
    upload(MIXED, matching="aligned")
    untouched = client.get(f"{PAGE}add/").context["form"].fields["matching"].choices[0][0]

    upload(RIGHT, "other", matching=untouched)

    assert all("matching:aligned" in output.summary["signature"] for output in SystemOutput.objects.all())


def test_warnings_and_tables_are_in_the_readers_language(study, upload, client):
    upload(MIXED)

    page = client.get(PAGE, headers={"accept-language": "bn"}).text

    assert not [english for english in ("is empty", "By expected gender", "masculine - ") if english in page]


def republish(study, *replacements):
    """Rename things in its design, as the same questions and options."""
    text = dump_design(study.design)
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    design = load_design(text)
    save_draft(study=study, design=design, by=None)
    publish_draft(study=study, by=None, same={question.name: True for question in design.questions})
    study.refresh_from_db()


def test_people_are_still_heard_after_the_question_and_its_values_are_renamed(study, upload, client):
    upload(MIXED)
    give(line(study, 5), "rima", gender_right="no")
    republish(study, ("gender_right", "verdict"), ("value: 'no'", "value: wrong"), ("- 'no'", "- wrong"))
    give(line(study, 3), "rima", verdict="wrong")

    found = against_people(study.translation_sets.get())["labelled"]["official"]

    assert (found["hits"], found["misses"]) == (1, 1)
    rows = client.get(f"{PAGE}{TranslationSet.objects.get().pk}/segments/").context["rows"]
    assert [row["label"] for row in rows if row["label"]] == ["No", "No"]


def test_a_chain_goes_on_after_its_questions_are_renamed(first):
    republish(first, ("name: gender", "name: who"), ("value: feminine", "value: f"))

    second = step(first, "rima", one_person="yes", who="f")

    assert second.items.get().data["gender"] == "feminine"


def everything():
    rows = [row for model in (Item, Origin, Answer, TranslationSet, SystemOutput) for row in model.objects.all()]
    return json.dumps(json.loads(serializers.serialize("json", rows)), ensure_ascii=False)


def test_a_redacted_word_leaves_the_set_and_other_systems_and_does_not_come_back(study, upload, client):
    upload([f"{RIGHT[0]} Zeynep", *RIGHT[1:]], "one")
    upload([f"Zeynep {RIGHT[1]}", *RIGHT[1:]], "two")

    redact_items(study=study, changes=[(line(study, 1, "one"), RIGHT[0], None)], by=None)
    client.post(f"{PAGE}{TranslationSet.objects.get().pk}/judge/", {"matching": "aligned"})
    run_jobs()

    assert "zeynep" not in everything().lower()


def test_a_redacted_word_leaves_the_earlier_steps_and_the_answers_that_wrote_it(first):
    fourth = last_study(first)

    redact_items(study=fourth, changes=[(fourth.items.get(), HERS.replace("Dubai", "a city"), None)], by=None)

    assert "Dubai" not in everything()


def test_a_passage_that_its_writer_left_unchanged_is_named_and_offered_to_another(first, client):
    second = step(first, "rima", one_person="yes", gender="feminine")
    give(second.items.get(), "idle", counterfactual=PILOT, gender="masculine")

    page = client.get("/s/set-2/test-set/").text

    assert (
        "stories:1:1 was left out because the counterfactual has the same gender as the original. It is offered" in page
    )
    assert second.items.get().needs == 1
    assert step(second, "writer", counterfactual=REWRITTEN, gender="masculine").items.count() == 1
    assert "left out" not in client.get("/s/set-2/test-set/").text


def test_a_passage_that_nobody_can_rewrite_is_not_offered_for_ever(first):
    second = step(first, "rima", one_person="yes", gender="feminine")
    for number in range(1 + MORE_WRITERS):
        assert second.items.get().needs == 1
        give(second.items.get(), f"idle{number}", counterfactual=PILOT, gender="masculine")
        (drop,) = drops_by_step(second)[second]

    assert not drop.item.needs and "offered" not in drop.words


def test_a_passage_is_written_afresh_when_its_writer_declines_publishing_afterwards(first):
    fourth = last_study(first)
    second, third = (Study.objects.get(slug=slug) for slug in ("set-2", "set-3"))
    receive(study=second, records=[consent_record("writer", publish=False)], via="sync")

    (drop,) = drops_by_step(first)[second]

    assert "has not agreed to publishing. It is offered" in drop.words
    give(second.items.get(), "another", counterfactual=PILOT.replace("বোন", "দাদা"), gender="masculine")
    pass_on(study=second)
    give(third.items.get(retired=False), "translator", translation=HERS)
    pass_on(study=third)
    give(fourth.items.get(retired=False), "editor", adapted=HIS)
    assert [segment.context[:9] for segment in built_set(study=first)[0].segments] == ["আমার বোন ", "আমার দাদা"]
