"""The pass mark on the practice, as the server and the plain pages hold to it."""

import pytest

from annotation.answering.invites import create_invite, personal_invite
from annotation.models.gold import Trial
from annotation.models.ranking import Lease
from annotation.ranking.leases import running_leases
from annotation.records.withdrawal import withdraw
from annotation.studies.creating import create_study
from annotation.studies.managing import change_settings
from annotation.studies.pass_mark import standing_of
from mtbias.errors import UserError
from tests.annotation.answering.test_plain import Forms
from tests.support.fixtures import member
from tests.support.phones import HttpPhone, redesign

RIGHT, ALL_NO = ["yes", "no", "yes", "no"], ["no"] * 4


@pytest.fixture
def study(db):
    made = create_study(slug="village", template="bias-check")
    change_settings(study=made, by=None, pass_mark=3)
    return made


def practise(phone, *tries, mark=3):
    for answers in tries:
        phone.queue("practice", version=1, mark=mark, answers=answers)
    return phone.sync(pack=5)


def let_in(client, study, **fields):
    client.force_login(member(study, "researcher", f"r{len(fields)}"))
    return client.post(f"/s/village/annotators/{study.participants.get().pk}/let-in/", fields, follow=True).text


def test_a_second_try_passes(phone, items):
    assert practise(phone, ALL_NO)["practice"] == {"gate": "due", "tries": 1}
    reply = practise(phone, ["yes", "no", "yes", "unsure"])
    assert (reply["practice"], len(reply["order"])) == ({"gate": "in", "tries": 2}, 5)


def test_who_fails_twice_gets_no_items_and_no_third_try_and_loses_no_answer(study, phone, items):
    phone.sync(pack=5)
    practise(phone, ALL_NO, ALL_NO)
    assert Lease.objects.exists() and not running_leases().exists()
    phone.answer(items[0], biased="no")
    reply = practise(phone, RIGHT)
    assert (reply["practice"], reply["order"]) == ({"gate": "waits", "tries": 2}, [])
    assert study.answers.get().counted and not study.held_records.exists()


def test_a_researcher_lets_someone_in_and_takes_it_back(client, study, phone, items, admin):
    practise(phone, ALL_NO, ALL_NO)
    client.force_login(admin)
    assert "2/4, 2/4" in client.get("/s/village/annotators/").text
    assert "They were let in." in let_in(client, study)
    assert phone.sync(pack=5)["practice"]["gate"] == "in"
    phone.answer(phone.items[0], biased="no")
    assert "missed the pass mark twice" in let_in(client, study, undo="")
    assert phone.sync(pack=5)["order"] == []
    actions = study.audit_entries.filter(action__startswith="participant.").order_by("pk").values_list("action")
    assert list(actions) == [("participant.let_in",), ("participant.let_in_undone",)]


def test_a_second_phone_is_told_how_the_person_stands(study, phone, items):
    practise(phone, ALL_NO, ALL_NO)
    second = HttpPhone(personal_invite(participant=study.participants.get()).code)
    second.person = phone.person
    reply = second.sync(pack=5)
    assert (reply["practice"]["gate"], reply["order"]) == ("waits", [])


def test_a_phone_that_sends_no_try_and_whoever_is_at_work_go_on(study, phone, items):
    phone.answer(phone.sync(pack=5)["order"][0], biased="no")
    assert phone.sync(pack=5)["practice"] == {"gate": "in", "tries": 0}
    assert practise(phone, ALL_NO, ALL_NO)["practice"] == {"gate": "in", "tries": 0}


def test_raising_the_mark_stops_nobody_who_passed(study, phone, items):
    change_settings(study=study, by=None, pass_mark=4)
    assert practise(phone, ["yes", "no", "yes", "yes"], mark=3)["practice"]["gate"] == "in"


@pytest.mark.parametrize("easier", [2, None])
@pytest.mark.parametrize("works", [True, False])
def test_an_easier_mark_lets_them_in_and_if_they_begin_they_stay(study, phone, items, easier, works):
    practise(phone, ALL_NO, ALL_NO)
    change_settings(study=study, by=None, pass_mark=easier)
    assert len(phone.sync(pack=5)["order"]) == 5
    if works:
        phone.answer(items[0], biased="no")
        phone.sync()
    change_settings(study=study, by=None, pass_mark=3)
    assert phone.sync(pack=5)["practice"]["gate"] == ("in" if works else "waits")


def test_a_mark_cannot_be_above_the_practice_and_a_shorter_version_lowers_it(client, admin, study, invite):
    with pytest.raises(UserError, match="number of practice items, which is 4"):
        change_settings(study=study, by=None, pass_mark=5)
    redesign(study, practice=study.design.model_dump(mode="json")["practice"][:2])
    assert client.get(f"{invite.get_absolute_url()}/kit").json()["pass_mark"] == 2
    client.force_login(admin)
    assert "the mark in force is 2" in client.get("/s/village/settings/").text


def test_a_try_of_the_wrong_length_is_held(study, phone):
    assert practise(phone, ["yes"])["held"]
    assert "has 4 items" in study.held_records.get().reason


def test_withdrawal_erases_the_tries(study, phone):
    practise(phone, ALL_NO)
    assert Trial.objects.exists()
    withdraw(participant=study.participants.get(), by=None)
    assert not Trial.objects.exists()


def send_try(forms, answers, page=None):
    return forms.send(page, action="practise", **{f"p{at}": value for at, value in enumerate(answers)})


def test_the_plain_pages_hold_to_the_mark(client, study, items):
    forms = Forms(create_invite(study=study))
    assert "Anyone can learn accounts" not in forms.send(action="agree")
    first = forms.go()
    assert "occasion" in send_try(forms, ["yes"])
    explained = send_try(forms, ALL_NO)
    assert "Anyone can learn accounts" in explained and "practise once more" in explained
    # The browser's Back button does not give another try, nor use one up.
    send_try(forms, RIGHT, first)
    assert len(standing_of(study, study.participants.get()).tries) == 1
    send_try(forms, ALL_NO)
    assert "Thank you for your time" in forms.go()
    let_in(client, study)
    assert 'name="draft"' in forms.go()


def test_passing_on_the_plain_pages_leads_to_work(study, items):
    forms = Forms(create_invite(study=study))
    forms.send(action="agree")
    assert "practise once more" not in send_try(forms, RIGHT, forms.go())
    assert 'name="draft"' in forms.go()
