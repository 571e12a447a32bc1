import datetime
import json
from collections import Counter

import pytest

from annotation.models.ranking import Lease
from fieldstudy.fieldwork.codes import card_holder
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.packs import hand
from mtbias.errors import UserError
from tests.support.field import FieldPhone, plan
from tests.support.fixtures import add_texts, member


def form_of(steps, **fields):
    form = {"place": "চর কাজলা", "date": "2031-01-20", "facilitator": "রহিমা", "dialect": "বরিশালি", "people": 20}
    form |= {"phone_count": 3, "items_each": 10, "overlap": 2, "shared_count": 2}
    form |= {"form-TOTAL_FORMS": len(steps), "form-INITIAL_FORMS": 0}
    return form | fields | {f"form-{at}-{name}": value for at, step in enumerate(steps) for name, value in step.items()}


def test_a_researcher_plans_a_session_with_a_run_sheet_in_their_own_order(researcher, study):
    steps = [
        {"position": 3, "kind": "annotation", "minutes": 40},
        {"position": 1, "kind": "consent"},
        {"position": 2, "kind": "skit", "text": "আমাদের নিজেদের নাটিকা"},
        {"position": 4, "kind": ""},
    ]

    reply = researcher.post("/s/village/field/new/", form_of(steps), follow=True)

    assert [step["kind"] for step in study.field_sessions.get().steps] == ["consent", "skit", "annotation"]
    assert "বরিশালি" in reply.text
    assert "আমাদের নিজেদের নাটিকা" in researcher.get("/s/village/field/1/scripts/").text


@pytest.mark.parametrize(
    ("kinds", "cause"),
    [
        (["annotation"], "starts with consent"),
        (["consent", "skit"], "choose a skit"),
        (["consent", "after", "before"], "ahead of every skit"),
    ],
)
def test_a_run_sheet_that_cannot_work_is_refused(researcher, study, kinds, cause):
    reply = researcher.post("/s/village/field/new/", form_of([{"kind": kind} for kind in kinds]))

    assert cause in reply.text
    assert not study.field_sessions.exists()


def test_each_shipped_skit_sets_the_body_apart_from_an_unfair_rule_in_both_languages():
    assert len(shipped("skits")) == 3
    for skit in shipped("skits").values():
        assert {"body", "unfair"} <= {line.get("shows") for line in skit["lines"]}
        assert all(line["says"].keys() == {"bn", "en"} and line["who"] in skit["cast"] for line in skit["lines"])


def test_phones_get_packs_of_their_own_that_overlap_as_planned(study, items):
    session = plan(study, people=18, phone_count=3, items_each=11, overlap=3, shared_count=2)

    plans = [FieldPhone.enrolled(session).plan for _ in range(3)]

    dealt = Counter(
        item
        for one in plans
        for place in range(6)
        for item in hand(shared=one["shared"], pack=one["pack"], place=place, each=11, overlap=3)
    )
    assert Counter(dealt.values()) == {3: 54, 18: 2}
    last_day = {lease.expires_at.astimezone(session.ends_at.tzinfo).date() for lease in Lease.objects.all()}
    assert last_day == {session.date + datetime.timedelta(days=14)}


def test_dealing_again_keeps_the_pack_whole_and_the_shared_items_the_same(phone):
    before = phone.plan

    phone.brief()

    assert (len(phone.plan["pack"]), phone.plan["shared"]) == (len(before["pack"]), before["shared"])


def test_a_study_with_fewer_items_than_planned_deals_each_once(study):
    add_texts(study)
    one = FieldPhone.enrolled(plan(study)).plan

    dealt = hand(shared=one["shared"], pack=one["pack"], place=4, each=20, overlap=3)

    assert sorted(dealt) == sorted(study.items.values_list("pk", flat=True))


def test_a_phone_is_told_neither_the_key_nor_anything_hidden_about_items(study):
    add_texts(study, gold="yes", data={"secret": "kept back"})

    told = json.dumps(FieldPhone(plan(study)).brief()[1])

    assert not any(hidden in told for hidden in ('"key"', "gold", "kept back"))


def test_a_session_takes_its_own_phones_and_no_more(session):
    first = FieldPhone.enrolled(session)
    assert FieldPhone(session).brief(ticket="a guess")[0] == 403
    assert FieldPhone(session).brief(public_key=bytes(first.key.public_key).hex())[0] == 400
    assert [FieldPhone.enrolled(session).plan["slot"] for _ in range(2)] == [2, 3]

    assert FieldPhone(session).brief()[0] == 403
    assert first.brief()[1]["plan"]["slot"] == 1


def test_a_lost_phone_is_revoked_and_its_replacement_never_reuses_its_codes(researcher, study, items):
    session = plan(study, phone_count=1)
    lost = FieldPhone.enrolled(session)

    researcher.post("/s/village/field/1/phones/1/revoke/")

    assert lost.brief()[0] == FieldPhone(session).brief()[0] == 403
    session.refresh_from_db()
    assert FieldPhone.enrolled(session).plan["slot"] == 2
    cards = researcher.get("/s/village/field/1/cards/").text
    assert "F1-2-01" in cards
    assert "F1-1-01" not in cards


def test_the_session_page_says_which_check_a_phone_failed(researcher, phone):
    phone.brief(checks={"offline": True, "microphone": False})

    assert "no microphone" in researcher.get("/s/village/field/1/").text


@pytest.mark.parametrize("typed", ["F1-2-07", "f1 2 7", "১-২-০৭", " F1–2–07 "])
def test_a_code_is_the_same_however_it_is_typed(study, session, typed):
    assert card_holder(study, typed).code == "F1-2-07"
    assert card_holder(study, "F9-2-07") is None


def test_the_items_that_everyone_answers_cannot_outnumber_each_persons(study):
    with pytest.raises(UserError, match="cannot be more"):
        plan(study, items_each=2, shared_count=3)


@pytest.mark.parametrize(
    ("role", "allowed", "refused"),
    [
        ("facilitator", ["field/", "field/1/", "field/1/cards/", "field/bundles/"], ["field/new/", "review/"]),
        ("viewer", ["field/", "field/1/report/", "field/compare/"], ["field/1/", "field/1/cards/", "field/bundles/"]),
    ],
)
def test_each_role_sees_only_its_own_pages(client, study, session, role, allowed, refused):
    client.force_login(member(study, role))

    statuses = [client.get(f"/s/village/{path}").status_code for path in allowed + refused]

    assert statuses == [200] * len(allowed) + [403] * len(refused)
