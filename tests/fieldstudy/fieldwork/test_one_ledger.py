"""Field work in the ledger: moves, withdrawals, paper, and what release 1.0.0 stored."""

import datetime
import sqlite3
from contextlib import closing

import pytest

from annotation.exchange.sheets.answers import import_answers
from annotation.models.pay import Scope
from annotation.pay.rates import Rates, change_rates, change_session_rates
from annotation.takeout.taking import take_out
from fieldstudy.fieldwork.attendance import withdraw_card
from fieldstudy.fieldwork.earnings import earnings_of
from fieldstudy.fieldwork.packs import deal_paper_pack, paper_hands
from mtbias.text.files import open_table
from tests.promises.surface import RELEASES
from tests.promises.test_stored import upgrade_in_place
from tests.support.field import FieldPhone, plan, upload


def rates(attending, answer):
    return Rates().but(for_attending=attending, for_answer=answer, for_recording=10)


def earned(session):
    return [line.earned for line in earnings_of(session)]


@pytest.fixture
def paying(study):
    change_rates(study=study, rates=rates(100, 2), by=None, scope=Scope.FIELD)


def test_a_phone_that_never_heard_of_a_change_is_paid_what_it_showed_until_the_session_is_put_right(
    paying, study, items
):
    phone = FieldPhone.enrolled(plan(study, date=datetime.date.today() + datetime.timedelta(days=2)))
    change_rates(study=study, rates=rates(50, 1), by=None, scope=Scope.FIELD)
    phone.walk_in()
    phone.answer(phone.items[0], biased="no")
    phone.example("লেখা")
    for record in phone.outbox:
        record["rate"] = phone.plan["rates"]["key"]

    upload(study, phone.bundle())
    assert earned(phone.session) == [104]

    change_session_rates(study=study, session_key=phone.session.key, rates=rates(70, 3), by=None)
    assert earned(phone.session) == [76]


@pytest.mark.parametrize("leaver", ["", "F1-1-01", "F1-1-02"])
@pytest.mark.parametrize("heard_first", [False, True])
def test_pay_follows_a_move_whoever_has_withdrawn_and_however_often_it_arrives(
    paying, study, session, phone, leaver, heard_first
):
    phone.walk_in()
    given, example = phone.answer(phone.items[0], biased="no"), phone.example("লেখা")
    before = phone.bundle()
    if heard_first:
        upload(study, before)
    if leaver:
        withdraw_card(session=session, code=leaver, by=None)
    phone.walk_in()
    phone.queue("answer", item=given["item"], version=1, values=given["values"], supersedes=given["id"])
    phone.queue("removal", of=example["id"], person=None)
    phone.queue("example", text="লেখা", supersedes=example["id"])

    for bundle in (phone.bundle(), before, phone.bundle()):
        upload(study, bundle)
        assert earned(session) == [100, 104]


def test_a_paper_sheet_is_paid_while_it_is_in_the_study(paying, study, session, tmp_path):
    deal_paper_pack(session=session, people=1)
    ((code, hand),) = paper_hands(session).items()
    path = tmp_path / "paper.csv"
    item = study.items.get(pk=getattr(hand[0], "pk", hand[0]))
    path.write_text(f"item,annotator,biased,take_part\n{item.ident},{code},no,yes\n")

    for _ in range(2):
        import_answers(study=study, table=open_table(path))
        assert earned(session) == [102]
        take_out(study=study, kind="answer-sheet", number=study.answer_sheets.get().pk, retire=False)
        assert sum(line.answers for line in earnings_of(session)) == 0


def test_the_rates_and_the_work_that_release_1_0_0_stored_are_in_the_ledger(home):
    upgrade_in_place(RELEASES[0], home)
    with closing(sqlite3.connect(home.path / "uthan.sqlite3")) as database, database:
        database.execute("UPDATE fieldwork_fieldstudy SET currency = '₹', for_attending = 100, for_answer = 2.5")
        given = dict(
            database.execute("""SELECT code, COUNT(DISTINCT item_id) + (
                    SELECT COUNT(*) FROM fieldwork_contribution
                    WHERE participant_id = person.id AND answer_id IS NULL AND clip = '')
                FROM annotation_participant person LEFT JOIN annotation_answer answer ON participant_id = person.id
                AND "current" AND status = 'answered' AND how <> 'group'
                WHERE person.study_id = (SELECT id FROM annotation_study WHERE slug = 'village') GROUP BY code""")
        )

    lines = home.json("earnings", "village")["people"]

    field = [line for line in lines if line["code"].startswith("F")]
    remote = [line for line in lines if line not in field]
    assert any(line["answers"] for line in field) and any(line["answers"] for line in remote)
    assert all(line["answers"] == given[line["code"]] for line in lines)
    assert all((line["currency"], float(line["owed"])) == ("₹", 100 + 2.5 * line["answers"]) for line in field)
    assert {line["earned"] for line in remote} == {"0"}
