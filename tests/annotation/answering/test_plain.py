"""Answering with JavaScript turned off."""

import html
import re

import pytest
from django.test import Client

from annotation.answering.invites import create_invite, revoke_invite
from annotation.studies.creating import create_study
from tests.support.browser import PHONE
from tests.support.fixtures import add_texts
from tests.support.phones import ask


class Forms:
    def __init__(self, invite):
        self.client, self.address = Client(), f"/j/{invite.code}/plain?lang=en"
        self.page = self.client.get(self.address).text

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
    assert "Against whom?" in forms.send(first, value="yes")
    assert study.answers.get().values == {"biased": "yes"}
    forms.send(value="men")
    forms.send(value="no")
    forms.send(value=["caste", "place"])
    expected = {"biased": "yes", "against": "men", "said_here": "no", "also": ["caste", "place"]}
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
        ("spans", {"value": ["0", "1"]}, [{"start": 2, "end": 9, "text": "নারী এল"}]),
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
    forms.send(action="turn")
    forms.send(action="agree")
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
