"""The background questions: asked of remote people, and edited after they were used."""

import hashlib
import json

import pytest

from annotation.answering.invites import create_invite
from annotation.answering.kit import first_kit, whole_kit
from annotation.design.background import background_for_phones, background_of, shipped_background
from annotation.design.files import dump_design, load_design
from annotation.design.parts import Design
from annotation.editor.changes import changes_between
from annotation.studies.drafts import publish_draft, working_design
from mtbias.errors import UserError
from tests.support.fixtures import member, run_jobs
from tests.support.phones import HttpPhone, redesign

EDIT = "/s/village/design/edit"


@pytest.fixture
def researcher(client, study):
    client.force_login(member(study, "researcher"))
    return client


def edit_list(researcher, study, name, *, reword=None, remove=(), add=(), asked=True):
    """Sends the form as a browser would, and publishes."""
    study.refresh_from_db()
    part = background_of(working_design(study))[name]
    rows = [(reword or {}).get(option.value, option.label) for option in part.options] + list(add)
    form = {"options-TOTAL_FORMS": len(rows), "options-INITIAL_FORMS": len(part.options)}
    form |= {f"label_{code}": part.label[code] for code in study.design.languages} | ({"asked": "on"} if asked else {})
    for at, label in enumerate(rows):
        form |= {f"options-{at}-label_{code}": label.get(code, "") for code in study.design.languages}
    for at, option in enumerate(part.options):
        form |= {f"options-{at}-ORDER": at + 1} | ({f"options-{at}-DELETE": "on"} if option.value in remove else {})
    page = f"{EDIT}/background/{list(shipped_background()).index(name)}/"
    assert researcher.get(page).status_code == 200
    assert researcher.post(page, form).status_code == 302
    study.refresh_from_db()
    if study.draft:
        assert researcher.get("/s/village/design/review/").status_code == 200
        publish_draft(study=study, by=None)
    return [option.value for option in background_of(study.design)[name].options]


def answer_as(study, item, count, **background):
    phone = HttpPhone(create_invite(study=study).code)
    for _ in range(count):
        phone.enrol(version=study.version)
        phone.queue("person", background=background)
        phone.answer(item, version=study.version, biased="yes")
    phone.sync()
    return phone


def groups(researcher, by):
    researcher.post("/s/village/figures/renew/")
    run_jobs()
    return {row["name"]: row["people"] for row in researcher.get(f"/s/village/groups/?by={by}").context["rows"]}


def test_a_design_that_uses_none_of_it_is_stored_as_before(study):
    content = study.questionnaires.get().content
    assert not content.keys() & {"guidelines", "background", "asks_background"}
    again = json.dumps(Design.model_validate(content).model_dump(mode="json"), sort_keys=True)
    assert hashlib.sha256(again.encode()).hexdigest() == study.questionnaires.get().digest


def test_guidelines_and_background_reach_phones_once_published_and_not_before_the_first_question(researcher, study):
    researcher.post(f"{EDIT}/asks_background/", {"asks_background": "on"})
    researcher.post(f"{EDIT}/guidelines/", {"guidelines_en": "Judge the words."})
    assert "Judge the words." in researcher.get("/s/village/design/?lang=en").text
    assert not whole_kit(study, study.design).keys() & {"guidelines", "background"}
    publish_draft(study=study, by=None)
    kit = whole_kit(study, study.design)
    assert kit["guidelines"] == {"en": "Judge the words."}
    assert kit["background"][0]["label"]["bn"] == "লিঙ্গ"
    assert not first_kit(study, study.design, "bn", "").keys() & {"guidelines", "background"}
    assert load_design(dump_design(study.design)) == study.design


def test_people_keep_their_group_when_its_option_is_reworded_removed_or_put_back(researcher, study, item):
    answer_as(study, item, 5, livelihood="labour")
    edit_list(researcher, study, "livelihood")
    assert study.version == 1, "Saving it unchanged is no edit"
    before = study.design
    tea = {"bn": "চা বাগান", "en": "Tea garden"}
    values = edit_list(researcher, study, "livelihood", reword={"labour": {"en": "Daily wage"}}, add=[tea])
    assert values[1] == "labour" and values[-1] == "tea_garden"
    assert {change.part for change in changes_between(before, study.design)} == {"Background"}
    answer_as(study, item, 5, livelihood="tea_garden")

    values = edit_list(researcher, study, "livelihood", remove={"labour", "tea_garden"}, add=[{"en": "Labour"}])
    assert values[-1] == "labour_2"
    assert groups(researcher, "livelihood") == {"Daily wage": 5, "Tea garden": 5}
    assert edit_list(researcher, study, "livelihood", add=[tea])[-1] == "tea_garden"


def test_what_was_typed_joins_the_list_that_a_question_is_given_later(researcher, study, item):
    answer_as(study, item, 3, district="রংপুর")
    assert edit_list(researcher, study, "district", add=[{"bn": "রংপুর", "en": "Rangpur"}]) == ["rangpur"]
    answer_as(study, item, 2, district="rangpur")
    assert groups(researcher, "district") == {"Rangpur": 5}


def test_a_question_that_is_switched_off_is_asked_by_nobody(researcher, study):
    edit_list(researcher, study, "caste", asked=False)
    assert [part["name"] for part in background_for_phones(study.design)] == [
        *filter("caste".__ne__, shipped_background())
    ]


def test_a_person_changes_one_answer_and_takes_back_another(study, item):
    phone = answer_as(study, item, 1, gender="woman", age="18-24", religion="hindu")
    phone.queue("person", background={"age": "25-34", "religion": ""})
    phone.sync()
    assert study.participants.get().background == {"gender": "woman", "age": "25-34"}


def test_without_javascript_it_is_asked_once_after_the_first_item(client, study, item):
    redesign(study, asks_background=True)
    plain = f"{create_invite(study=study).get_absolute_url()}/plain?lang=en"
    question = client.post(plain, {"action": "agree"}, follow=True).text
    draft = question.split('name="draft" value="')[1].split('"')[0]
    assert "May we ask" in client.post(plain, {"draft": draft, "value": "no"}, follow=True).text
    given = {"action": "background", "gender": "woman", "district": " Bogura ", "age": "no such option"}
    assert "May we ask" not in client.post(plain, given, follow=True).text
    assert study.participants.get().background == {"gender": "woman", "district": "Bogura"}
    assert "Bogura" not in client.get(f"{plain}&background").text
    client.post(plain, {"action": "background", "erase": "district"})
    assert study.participants.get().background == {"gender": "woman"}


def test_a_file_with_a_question_twice_or_an_unknown_one_is_refused(study):
    text = dump_design(study.design) + "background:\n- {name: age, label: {en: Age}}\n"
    assert background_of(load_design(text))["age"].options == ()
    with pytest.raises(UserError, match="given twice"):
        load_design(text + "- {name: age, label: {en: Years}}\n")
    with pytest.raises(UserError, match="background, number 1, name"):
        load_design(text.replace("name: age", "name: height"))
