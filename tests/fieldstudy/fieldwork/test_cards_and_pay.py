import datetime
import io

import openpyxl
import pytest

from fieldstudy.fieldwork.earnings import earnings_of
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.packs import deal_paper_pack, paper_hands
from fieldstudy.fieldwork.planning import change_plan
from tests.support.field import FieldPhone, plan, upload
from tests.support.fixtures import add_texts

TOMORROW = datetime.date.today() + datetime.timedelta(days=2)


def set_rates(researcher, attending, path="/s/village/field/", **more):
    rates = {"currency": "৳", "for_attending": attending, "for_answer": "2", "for_recording": "10"}
    return researcher.post(path, rates | more, follow=True).text


def owed(session):
    return {line.code: line.owed for line in earnings_of(session)}


def withdraw_card(researcher, code):
    return researcher.post("/s/village/field/withdraw/", {"code": code, "asked": "on"}).text


def test_a_card_that_was_never_given_out_makes_no_attendee_and_is_never_issued(researcher, session, phone):
    deal_paper_pack(session=session, people=3)

    for code in ("F1-1-02", "F1-0-02"):
        withdraw_card(researcher, code)

    cards = researcher.get("/s/village/field/1/cards/").text
    assert owed(session) == {}
    assert "0 / 20" in researcher.get("/s/village/field/").text
    assert [code in cards for code in ("F1-1-01", "F1-1-02", "F1-0-02", "F1-0-03")] == [True, False, False, True]
    assert list(paper_hands(session)) == ["F1-0-01", "F1-0-03"]
    assert phone.brief()[1]["plan"]["withdrawn"] == ["F1-0-02", "F1-1-02"]


@pytest.mark.parametrize("way", ["sync", "bundle"])
def test_someone_who_withdraws_before_their_phone_is_heard_from_did_attend(researcher, study, session, phone, way):
    phone.walk_in()
    phone.answer(phone.items[0], biased="no")
    withdraw_card(researcher, "F1-1-01")

    phone.sync() if way == "sync" else upload(study, phone.bundle())

    assert (list(owed(session)), study.answers.count()) == (["F1-1-01"], 0)


def test_a_phone_that_withdraws_a_card_it_never_gave_makes_no_attendee_unless_another_gave_it(session, phone):
    other = FieldPhone.enrolled(session)
    other.walk_in()
    other.sync()

    for code in ("F1-2-01", "F1-2-02"):
        phone.take_card(code)
        phone.queue("unissued")
        phone.queue("withdrawal")
    phone.sync()

    assert list(owed(session)) == ["F1-2-01"]


def test_someone_who_carries_on_with_another_phone_is_paid_attendance_once(researcher, study, items):
    set_rates(researcher, "100")
    session = plan(study)
    first, second = FieldPhone.enrolled(session), FieldPhone.enrolled(session)
    second.take_card(first.walk_in())
    second.queue("consent", version=1, take_part=True, record=True, publish=True)

    for phone in (second, first):
        phone.answer(phone.items[0], biased="no")
        phone.sync()

    assert owed(session) == {"F1-1-01": 104}


def test_a_session_that_has_begun_keeps_its_rates_and_one_to_come_takes_the_new(researcher, study, items):
    set_rates(researcher, "100")
    heard, silent, coming = (FieldPhone.enrolled(plan(study, **when)) for when in ({}, {}, {"date": TOMORROW}))
    heard.walk_in()
    heard.sync()
    silent.walk_in()

    assert "keep their own rates: 1. চর কাজলা, 2. চর কাজলা" in set_rates(researcher, "150")
    set_rates(researcher, "200", currency="₹")
    silent.sync()

    assert (owed(heard.session), owed(silent.session)) == ({"F1-1-01": 100}, {"F2-1-01": 100})
    assert "has the old rates" in researcher.get("/s/village/field/3/").text
    assert [one.brief()[1]["plan"]["rates"]["attending"] for one in (heard, silent, coming)] == [100, 100, 200]
    assert "has the old rates" not in researcher.get("/s/village/field/3/").text
    coming.walk_in()
    coming.sync()
    sheet = openpyxl.load_workbook(io.BytesIO(researcher.get("/s/village/field/earnings.xlsx").content)).active
    assert [(row[6], row[7]) for row in sheet.iter_rows(min_row=5, values_only=True)] == [(200, "৳"), (200, "₹")]


def test_one_sessions_rates_can_be_put_right(researcher, session, phone):
    phone.walk_in()
    phone.sync()

    set_rates(researcher, "80", "/s/village/field/1/plan/", rates="1")

    assert owed(session) == {"F1-1-01": 80}


def test_ready_says_when_a_pack_is_short(researcher, study):
    add_texts(study)
    phone = FieldPhone.enrolled(plan(study, people=3, phone_count=1, items_each=8, overlap=3, shared_count=2))

    assert (phone.plan["short"], phone.brief(checks={"items": True})[1]["short"]) == (3, 3)
    assert "short of: 3" in researcher.get("/s/village/field/1/").text


def test_ready_says_when_the_plan_has_changed_until_the_phone_takes_the_new_one(researcher, session, phone):
    def check():
        reply = phone.brief(checks={"items": True}, tag=tag)[1]
        return reply["changed"], "plan has changed" in researcher.get("/s/village/field/1/").text

    tag = phone.plan["tag"]
    change_plan(session=session, steps=session.steps, facilitator="অন্য কেউ", by=None)
    assert (phone.plan["short"], check()) == (0, (False, False))

    change_plan(session=session, steps=session.steps, items_each=10, by=None)
    phone.brief(deal=False)
    assert check() == (True, True)

    tag = phone.brief()[1]["plan"]["tag"]
    assert check() == (False, False)


def test_the_page_says_when_the_paper_pack_is_of_an_older_plan(researcher, session):
    researcher.post("/s/village/field/1/paper/", {"people": 3})
    assert "Deal it again" not in researcher.get("/s/village/field/1/").text

    change_plan(session=session, steps=session.steps, with_obscene=True, by=None)

    assert "Deal it again" in researcher.get("/s/village/field/1/").text


def test_only_the_planned_skits_are_printed(researcher, study):
    skit = {"kind": "skit", "minutes": 5, "skit": "school"}
    plan(
        study, steps=[{"kind": "consent", "minutes": 5}, skit, skit, {"kind": "skit", "minutes": 5, "text": "নিজেদের"}]
    )

    printed = researcher.get("/s/village/field/1/scripts/?language=en").text

    pages = {name: printed.count(f"<h1>{one['title']['en']}</h1>") for name, one in shipped("skits").items()}
    assert {name: count for name, count in pages.items() if count} == {"school": 1}
