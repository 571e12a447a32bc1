"""The pay page, the sheet, the commands and the API."""

import html
import io
import json
import re
from decimal import Decimal

import openpyxl
import pytest
from click.testing import CliRunner
from django.urls import reverse
from rest_framework.test import APIClient

from annotation.api.tokens import make_token
from annotation.models.studies import Study
from annotation.pay.money import read_amount
from annotation.pay.rates import Tariff
from annotation.records.withdrawal import withdraw
from annotation.studies.commands import commands
from annotation.takeout.commands import delete
from mtbias.errors import UserError
from tests.annotation.answering.test_plain import Forms
from tests.support.field import FieldPhone, plan
from tests.support.fixtures import member

PAGE = "/s/village/annotators/pay/"


def uthan(*arguments):
    return json.loads(CliRunner().invoke(commands, [*map(str, arguments), "--json"], catch_exceptions=False).stdout)


def hidden(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page)[1])


@pytest.fixture
def worker(phone, items):
    """Is owed 6."""
    phone.say(*items[:3])
    phone.sync()
    return phone


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("২.৫০", "2.5"), (" 3 ", "3"), (".5", "0.5"), ("১,২৫,০০০", "125000"), ("٢٫٥", "2.5"), (0, "0")],
)
def test_an_amount_is_read_in_any_digits(typed, amount):
    assert read_amount(typed) == Decimal(amount)


@pytest.mark.parametrize("typed", ["", ".", "-1", "2,5", "0,500", "0.005", "1e3", "NaN", "two", "2\0", "9" * 13, "²"])
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(UserError, match="is not an amount"):
        read_amount(typed)


def test_a_payday_marks_what_the_page_showed_once_and_can_be_reversed(study, worker, phone_of, items, researcher):
    other = phone_of()
    other.say(items[0])
    other.sync()
    shown = hidden(researcher.get(PAGE).text, "shown")
    worker.say(items[5])
    worker.sync()

    researcher.post(PAGE + "mark/", {"shown": shown})
    again = researcher.post(PAGE + "mark/", {"shown": shown}, follow=True).text

    assert "Not marked" in again
    assert [(one.line.paid, one.line.owed) for one in (worker, other)] == [(6, 2), (2, 0)]
    for _ in range(2):
        researcher.post(PAGE + "reverse/", {"payment": hidden(again, "payment")})
    researcher.post(PAGE + "mark/", {"shown": shown})
    assert [(one.line.paid, one.line.owed) for one in (worker, other)] == [(0, 8), (0, 2)]
    logged = study.audit_entries.filter(action__startswith="payment", subject=worker.line.code).order_by("pk")
    assert [(one.action, one.details["amount"], bool(one.by)) for one in logged] == [
        ("payment.marked", "6", True),
        ("payment.reversed", "6", True),
    ]


def test_one_person_is_paid_a_part_and_never_more_than_the_page_showed(worker, researcher):
    shown = hidden(researcher.get(f"{PAGE}people/{worker.person}/").text, "shown")

    for amount, said in (("60", "is more than"), ("0", "more than zero"), ("x", "not an amount"), ("২.৫", "marked: 1")):
        assert said in researcher.post(PAGE + "mark/", {"shown": shown, "amount": amount}, follow=True).text

    assert worker.line.owed == Decimal("3.5")
    assert worker.hear()["people"][worker.person][1:] == [600, 250]


@pytest.mark.parametrize("shown", ["", "7", "[[1]]", '[["nobody", "1", 0]]', '[["\\u0000", "1", 1e999]]'])
def test_a_broken_form_marks_nothing(worker, researcher, shown):
    assert researcher.post(PAGE + "mark/", {"shown": shown, "amount": "1"}).status_code == 302
    assert worker.line.paid == 0


def test_the_page_changes_the_rate_unless_someone_else_just_did(study, worker, researcher):
    seen = hidden(researcher.get(PAGE).text, "seen")

    assert "not an amount" in researcher.post(PAGE, {"for_answer": "-1", "seen": seen}).text
    researcher.post(PAGE, {"for_answer": "৩", "seen": seen})
    assert "nothing was saved" in researcher.post(PAGE, {"for_answer": "9", "seen": seen}).text
    assert (worker.hear()["rate"][1], worker.line.earned) == (300, 6)

    researcher.post(f"{PAGE}rates/{next(iter(Tariff(study).rates))}/", {"for_answer": "1"})
    assert (worker.hear()["rate"][1], worker.line.earned) == (300, 3)


def test_one_sheet_holds_remote_and_field_people_and_labels_stay_text(study, worker, client, tmp_path):
    study.participants.update(label="{=1+1}", group="=SUM(1)")
    field = FieldPhone.enrolled(plan(study))
    card = field.walk_in()
    field.answer(field.items[0], biased="no")
    field.sync()
    uthan("pay", "mark", "village", worker.line.code, "1.5")

    uthan("earnings", "village", "-o", tmp_path / "pay.xlsx")

    sheet = openpyxl.load_workbook(tmp_path / "pay.xlsx").active
    assert [row[:8] for row in sheet.iter_rows(values_only=True)] == [
        ("Code", "Label", "Group", "Answers", "Earned (৳)", "Paid (৳)", "Owed (৳)", "Session"),
        (card, None, None, 1, 2, 0, 2, 1),
        (worker.line.code, "{=1+1}", "=SUM(1)", 3, 6, 1.5, 4.5, None),
        ("Total", None, None, 4, 8, 1.5, 6.5, None),
    ]
    assert (sheet["B3"].data_type, sheet["C3"].data_type) == ("s", "s")
    study.participants.update(label="Rahima")
    client.force_login(member(study, "facilitator"))
    theirs = openpyxl.load_workbook(io.BytesIO(client.get("/s/village/field/earnings.xlsx").content)).active
    assert "Rahima" not in str(list(theirs.values))
    assert client.get(PAGE + "earnings.xlsx").status_code == 403


def test_a_study_is_made_with_its_rate_or_not_at_all(db):
    with pytest.raises(UserError, match="not an amount"):
        uthan("study", "create", "paid", "--rate", "free")
    assert not Study.objects.exists()

    uthan("study", "create", "paid", "--rate", "২.৫")

    assert [(one["currency"], one["for_answer"]) for one in uthan("pay", "rate", "paid")["rates"]] == [("৳", "2.50")]


def test_commands_mark_a_payday_and_reverse_it(worker):
    payment = uthan("pay", "mark", "village", "--everyone")["payment"]
    assert uthan("pay", "mark", "village", "--everyone")["paid"] == {}
    assert uthan("earnings", "village")["people"][0]["owed"] == "0"

    assert uthan("pay", "reverse", "village", payment) == {"reversed": 1}
    assert worker.line.owed == 6


def test_a_program_can_pay_and_safely_try_again(study, worker):
    user, at = member(study, "researcher"), "/api/v1/studies/village/"
    api = APIClient(headers={"Authorization": f"Bearer {make_token(user=user, name='pay', by=user)}"})
    paying = {"code": worker.line.code, "amount": "1", "paid_before": "0"}

    first, second = (api.post(at + "payments", paying, format="json") for _ in range(2))
    api.post(at + "rates", {"for_answer": "3", "corrects": worker.rate}, format="json")

    assert (first.status_code, second.status_code) == (201, 400)
    assert [(one["earned"], one["owed"]) for one in api.get(at + "earnings").json()["results"]] == [("9.00", "8.00")]
    assert api.post(at + "payments/reverse", {"key": first.json()["key"]}, format="json").json() == {"reversed": 1}
    assert api.get(at + "payments").json()["results"][0]["reversed_at"]


def test_a_researcher_is_told_what_is_owed_before_a_withdrawal_or_a_deletion(study, worker, client):
    client.force_login(member(study, "owner"))

    assert "They are owed ৳ 6" in client.get(f"/s/village/annotators/{worker.participant.pk}/").text
    assert "still owed ৳ 6" in client.get("/s/village/delete/").text
    with pytest.raises(UserError, match="still owed ৳ 6"):
        CliRunner().invoke(delete, ["village", "--confirm", "village"], catch_exceptions=False)
    CliRunner().invoke(delete, ["village", "--confirm", "village", "--although-owed"], catch_exceptions=False)
    assert not Study.objects.exists()


@pytest.mark.parametrize("by_themselves", [True, False])
def test_the_plain_pages_show_a_persons_pay_and_how_to_claim_it(study, phone, by_themselves):
    forms = Forms(study.invites.get())
    forms.send(action="agree")
    forms.send(value="no")
    person = study.answers.get().participant
    assert "You have earned: ৳ 2" in forms.go("&stop")
    assert "৳ ২" in forms.go("&stop&lang=bn")

    page = forms.send(action="erase") if by_themselves else withdraw(participant=person, by=None) and forms.go()

    assert "still owed: ৳ 2" in page
    assert person.code in page
    assert "still owed" not in forms.go()


def test_a_program_that_withdraws_someone_is_told_what_they_are_owed(study, worker):
    api = APIClient()
    api.force_authenticate(member(study, "researcher"))

    reply = api.post(f"/api/v1/studies/village/annotators/{worker.participant.pk}/withdraw").json()

    assert (reply["answers"], reply["owed"], reply["currency"]) == (3, "6.00", "৳")


def test_the_sheet_names_someone_by_their_invites_note_until_they_withdraw(study, worker, researcher):
    def first_row():
        content = researcher.get(reverse("pay-sheet", args=["village"])).content
        return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)[1]

    study.invites.update(note="Rahima")
    assert first_row()[1] == "Rahima"
    withdraw(participant=worker.participant, by=None)
    assert "Rahima" not in first_row()


def test_a_refused_rate_leaves_no_copy_of_the_page_with_its_labels(study, worker, researcher, settings):
    study.participants.update(label="Rahima")

    page = researcher.post(PAGE, {"for_answer": "much", "csrfmiddlewaretoken": "once"})

    assert "Rahima" in page.text and not list(settings.UTHAN_CACHE.glob("replies/*"))
