"""Fieldwork that goes on after an older backup has been restored."""

import json

import pytest
from click.testing import CliRunner
from django.db import transaction

from annotation.answering.strays import admit_stray, proof_of_joining
from annotation.held.resolving import accept
from annotation.numbering import VERSIONS, lay_floors, next_number, series_of
from fieldstudy.fieldwork.codes import card_secret
from fieldstudy.fieldwork.commands import commands
from tests.support.field import FieldPhone, plan, upload
from tests.support.phones import redesign, wav


@pytest.fixture
def lost(study):
    """Does something that the study then knows nothing of, as if a backup made before it had been restored."""

    def lost(work, *, replaced=False):
        with transaction.atomic():
            result = work()
            known = series_of(study) if replaced else {}
            transaction.set_rollback(True)
        study.refresh_from_db()
        lay_floors(study=study, replaced=known)
        return result

    return lost


def a_day(session):
    phone = FieldPhone.enrolled(session)
    phone.walk_in()
    phone.answer(phone.items[0], biased="no")
    phone.example(audio=wav())
    return phone


def test_no_slot_session_or_version_is_given_twice(researcher, study, session, phone, lost):
    lost(lambda: (FieldPhone.enrolled(session), plan(study), redesign(study, welcome={"en": "Lost"})))

    cards = researcher.get("/s/village/field/1/cards/").text
    assert (FieldPhone.enrolled(session).plan["slot"], plan(study).number) == (41, 101)
    assert ("F1-41-01" in cards, "F1-2-01" in cards) == (True, False)
    assert next_number(study=study, series=VERSIONS, last=study.version) == 101


def test_numbers_that_the_replaced_data_gave_after_an_earlier_restore_are_passed_too(study, session, lost):
    def restored_and_used():
        lay_floors(study=study, replaced={})
        return plan(study).number

    assert (lost(restored_and_used, replaced=True), plan(study).number) == (101, 201)


@pytest.mark.parametrize("first_session", [True, False])
def test_a_bundle_from_a_session_that_was_lost_is_held_until_its_phone_is_trusted(
    researcher, study, items, lost, first_session
):
    number = 1 if first_session else plan(study).number + 1
    content = lost(lambda: a_day(plan(study)).bundle())

    for _ in range(2):
        receipt = upload(study, content).receipt
    assert (receipt["session"], receipt["answers"], receipt["held"], study.held_records.count()) == (number, 0, 4, 4)
    assert "lost when a backup was restored" in researcher.get("/s/village/field/bundles/").text
    assert FieldPhone(study.field_sessions.get(number=number)).brief()[0] == 403

    researcher.post(f"/s/village/field/{number}/phones/1/revoke/", {"restore": "1"})
    receipt = upload(study, content).receipt
    assert (receipt["answers"], receipt["clips"]) == (1, 1)
    assert study.answers.get().participant.code == f"F{number}-1-01"


def test_a_phone_that_enrolled_after_the_backup_keeps_its_session_and_its_slot(study, session, phone, lost, tmp_path):
    stranger = lost(lambda: a_day(session))
    (path := tmp_path / "day.uthan").write_bytes(stranger.bundle())

    done = CliRunner().invoke(commands, ["import-bundle", str(path), "--json"], catch_exceptions=False)
    for held in study.held_records.order_by("pk"):
        accept(held=held, by=None)

    assert [json.loads(done.stdout)[name] for name in ("session", "phone", "held")] == [1, 2, 4]
    assert (session.participants.get().code, study.answers.count(), study.contributions.count()) == ("F1-2-01", 1, 1)
    assert stranger.brief(deal=False)[1]["plan"]["slot"] == 2


def test_a_withdrawal_by_card_erases_what_is_held_from_a_lost_session_and_what_comes_later(
    researcher, study, items, lost
):
    def two_phones():
        session = plan(study)
        return [a_day(session).bundle() for _ in range(2)]

    first, second = lost(two_phones)
    upload(study, first)
    for code in ("F1-1-01", "F1-2-01"):
        researcher.post("/s/village/field/withdraw/", {"code": code, "asked": "on"})
    upload(study, second)

    assert not study.held_records.exists()


def test_a_phone_that_syncs_brings_its_lost_session_back_and_its_cards_still_withdraw(researcher, study, items, lost):
    def day():
        phone = a_day(plan(study))
        proof = proof_of_joining(phone.session.phones.get().phone)
        return phone, proof, card_secret(phone.session, "F1-1-01")

    phone, proof, secret = lost(day)

    assert admit_stray(token=phone.token, proof=proof)
    phone.sync()
    assert (study.field_sessions.get().number, study.held_records.count()) == (1, 4)
    assert "was lost when a backup" in researcher.get("/s/village/field/1/").text
    researcher.post(f"/card/{study.pk}/F1-1-01/{secret}")
    assert not study.held_records.exists()
