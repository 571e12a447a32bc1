"""Answering with JavaScript turned off."""

import html
import re

import pytest
from django.test import Client

from annotation.answering.invites import create_invite, revoke_invite
from annotation.answering.plain import send_record
from annotation.studies.creating import create_study
from tests.support.browser import PHONE
from tests.support.fixtures import add_texts
from tests.support.phones import ask, redesign


class Forms:
    def __init__(self, invite):
        self.client = Client()
        self.open(invite.code)

    def open(self, code, language="en"):
        """As by the button on the link's own page."""
        self.address = f"/j/{code}/plain?lang={language}"
        return self.go("&start")

    def go(self, query=""):
        self.page = self.client.get(self.address + query, follow=True).text
        return self.page

    def newcomer(self):
        self.send(action="turn")
        self.go("&new")
        return self.send(action="agree")

    def personal_code(self):
        return re.search(r"<bdo.*?>(.*?)<", self.send(self.go("&stop"), action="personal-code"))[1].replace(" ", "")

    def send(self, page=None, **fields):
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page or self.page)
        fields |= {name: html.unescape(value) for name, value in hidden}
        self.page = self.client.post(self.address, fields, follow=True).text
        return self.page


@pytest.fixture
def forms(invite):
    return Forms(invite)


def test_a_browser_without_scripts_joins_consents_and_answers(new_page, study, link, items):
    page = new_page(**PHONE, java_script_enabled=False)
    page.goto(link)
    for selector in ("[data-action=continue]", "[data-action=continue]", "[data-answer=no]"):
        with page.expect_navigation():
            page.click(selector)
    second = page.text_content("[data-item]")
    page.goto(f"{link}/plain")
    assert page.text_content("[data-item]") == second != study.answers.get().item.text
    person = study.participants.get()
    assert (person.takes_part, person.may_publish, person.may_record) == (True, False, False)


def test_a_form_sent_twice_counts_once_and_a_yes_survives_leaving_among_the_follow_ups(study, items, forms):
    first = forms.send(action="agree", publish="on")
    forms.send(first, value="yes")
    assert "What kind of sentence is it?" in forms.send(first, value="yes")
    assert study.answers.get().values == {"biased": "yes"}
    forms.send(value="abuse")
    forms.send(value="men")
    forms.send(value="no")
    forms.send(value=["caste", "place"])
    expected = {"biased": "yes", "kind": "abuse", "against": "men", "said_here": "no", "also": ["caste", "place"]}
    assert study.answers.get(current=True).values == expected
    assert study.participants.get().may_publish


def test_undo_skip_and_not_understood(study, items, forms):
    forms.send(action="agree")
    forms.send(value="no")
    assert study.answers.get().item.text in forms.send(action="undo")
    assert not study.answers.filter(current=True).exists()
    forms.send(action="skip")
    forms.send(action="unclear")
    assert [answer.status for answer in study.answers.filter(current=True).order_by("pk")] == ["skipped", "unclear"]


@pytest.mark.parametrize(
    ("kind", "fields", "value"),
    [
        ("text", {"value": "এক\r\nদুই"}, "এক\nদুই"),
        ("correct", {"value": "নারী"}, "নারী"),
        ("spans", {"value": ["1", "2"]}, [{"start": 2, "end": 9, "text": "নারী এল"}]),
        ("pair", {"value": "1"}, 1),
        ("best_worst", {"best": "1", "worst": "0"}, {"best": 1, "worst": 0}),
    ],
)
def test_each_type_of_question_has_a_form(study, invite, kind, fields, value):
    ask(study, {"type": kind})
    add_texts(study, ["😡 নারী এল <b>"], shown={"texts": ["<b>", "দুই"]})
    forms = Forms(invite)
    assert "&lt;b&gt;" in forms.send(action="agree")
    if kind != "spans":
        assert "not complete" in forms.send(value="")
    assert "That is all for now" in forms.send(**fields)
    assert study.answers.get().values == {"q": value}


def test_a_form_left_on_the_screen_does_not_answer_for_the_next_person(study, items, forms):
    left = forms.send(action="agree")
    forms.newcomer()
    forms.send(left, value="no")
    assert (study.participants.count(), study.answers.count()) == (2, 0)


def test_the_story_the_daily_cap_and_withdrawal(db):
    study = create_study(slug="village", template="bias-check")
    study.daily_cap = 1
    study.save()
    add_texts(study)
    forms = Forms(create_invite(study=study))
    assert "Mita and Ratan" in forms.send(action="agree")
    assert "enough for today" in forms.send(forms.client.get(forms.address).text, value="no")
    assert "has been erased" in forms.send(action="erase")
    assert not study.answers.exists()


def test_a_closed_invite_and_a_forged_form_let_nobody_in(study, invite, forms):
    assert Client(enforce_csrf_checks=True).post(forms.address, {"action": "agree"}).status_code == 403
    revoke_invite(invite=invite)
    assert "no longer works" in forms.send(action="agree")
    assert not study.participants.exists()


def authors(study):
    """Each answer's author, by the order in which they joined."""
    people = list(study.participants.order_by("pk"))
    return [people.index(answer.participant) + 1 for answer in study.answers.order_by("pk")]


def test_after_next_person_the_first_comes_back_by_her_number_and_undo_has_ended(study, items, forms):
    forms.send(action="agree")
    with_undo = forms.send(value="no")
    assert re.search(r"Your number <span[^>]*>1<", forms.go("&stop"))
    forms.newcomer()
    forms.send(value="no")
    assert re.findall(r'data-person="(\d)"', forms.send(action="turn")) == ["1", "2"]
    assert "Go back" in forms.go("&new")
    forms.send(forms.go(), number="1")
    forms.send(with_undo, action="undo")
    forms.send(value="no")
    assert authors(study) == [1, 2, 1]
    assert "Whose turn is it?" in forms.open(study.invites.get().code)


def test_a_question_about_erasing_left_on_the_screen_does_not_erase_the_next_person(study, items, forms):
    forms.send(action="agree")
    left = forms.send(action="leave")
    forms.newcomer()
    forms.send(left, action="erase")
    assert not study.participants.exclude(withdrawn_at=None).exists()


def test_a_number_is_not_given_again_after_a_withdrawal(study, items, forms):
    forms.send(action="agree")
    forms.newcomer()
    forms.send(action="turn")
    forms.send(number="1")
    forms.send(action="erase")
    assert re.findall(r'data-person="(\d)"', forms.go()) == ["2"]


def test_a_personal_code_resumes_her_on_a_borrowed_phone_each_time_that_it_is_typed(study, invite, items, forms):
    forms.send(action="agree", publish="on")
    code = forms.personal_code()
    borrowed = Forms(invite)
    borrowed.send(action="agree")
    borrowed.open(code)
    borrowed.send(value="no")
    borrowed.send(action="turn")
    borrowed.send(number="1")
    borrowed.send(value="no")
    borrowed.newcomer()
    borrowed.send(value="no")
    borrowed.open(code)
    borrowed.send(value="no")
    assert authors(study) == [1, 2, 3, 1]
    assert "phone that you started on" in borrowed.send(action="erase")
    assert not study.participants.exclude(withdrawn_at=None).exists()
    assert study.participants.order_by("pk").first().may_publish


def test_the_language_is_remembered_by_the_link_and_by_a_personal_code(study, invite, items, forms):
    forms.send(action="agree")
    code = forms.personal_code()
    assert '<html lang="en"' in forms.open(invite.code, "bn")
    for language in ("ar", "en", "ar"):
        forms.go(f"&lang={language}&choose")
    assert '<html lang="ar"' in Forms(invite).open(code, "bn")


def test_a_closed_study_says_so_before_consent_and_keeps_the_last_answer(study, invite, items, forms):
    late = Forms(invite)
    forms.send(action="agree")
    with_undo = forms.send(value="no")
    study.status = "closed"
    study.save()
    assert "has ended" in Forms(invite).page
    assert "has ended" in late.send(action="agree")
    assert "has ended" in forms.send(with_undo, action="undo")
    assert (study.participants.count(), study.answers.get().current) == (1, True)


def test_a_sentence_outlives_a_skipped_follow_up_and_undo_gives_it_back_to_mend(study, invite, items):
    options = [{"value": value, "label": {"en": value}} for value in "ab"]
    ask(study, {"type": "text"}, {"name": "then", "options": options})
    forms = Forms(invite)
    forms.send(action="agree")
    forms.send(value="মেয়েরাও পারে")
    forms.send(action="skip")
    assert study.answers.get(current=True).values == {"q": "মেয়েরাও পারে"}
    assert ">মেয়েরাও পারে</textarea>" in forms.send(action="undo")


def test_thanks_count_answers_and_not_skips(items, forms):
    forms.send(action="agree")
    forms.send(value="no")
    forms.send(action="skip")
    assert "1 today" in forms.go("&stop")


def test_new_terms_leave_consent_to_record_as_it_was(study, items, forms):
    forms.send(action="agree")
    person = study.participants.get()
    send_record(
        person.phones.get(),
        person.uid,
        "consent",
        version=1,
        take_part=True,
        record=True,
        supersedes=person.consents.get().record_id,
    )
    redesign(study, consent=study.design.consent.model_dump() | {"take_part": {"en": "New terms."}})
    assert "New terms." in forms.go()
    forms.send(action="agree")
    assert study.participants.get().may_record
