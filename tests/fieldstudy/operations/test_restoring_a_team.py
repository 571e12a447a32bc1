"""A backup of a study with a roster, a notice, a ledger and a second round, put back in its place."""

import pytest
from click.testing import CliRunner

from annotation.answering.notices import send_notice
from annotation.answering.roster.people import remove_from_roster
from annotation.pay.ledger import ledger
from annotation.pay.rates import set_rate
from annotation.records.withdrawal import withdraw
from annotation.rounds.returning import return_labels
from annotation.rounds.sending import send_to_experts
from annotation.takeout.studies import delete_study
from fieldstudy.operations.backup import back_up
from fieldstudy.operations.commands import commands
from tests.support.fixtures import add_texts
from tests.support.phones import HttpPhone, wav
from tests.support.roster import begin, enlist
from tests.support.rounds import TwoRounds


@pytest.fixture
def backup(transactional_db, settings, django_db_blocker):
    settings.UTHAN_HOME = settings.MEDIA_ROOT.parent
    # A restore opens the backup as a second database, which Django's tests otherwise forbid.
    with django_db_blocker.unblock():
        yield settings.UTHAN_HOME / "backup.zip"


def restore(backup, *flags):
    done = CliRunner().invoke(commands, ["restore", str(backup), *flags], catch_exceptions=False)
    assert done.exit_code == 0
    return done.output


def work(phone: HttpPhone, count):
    phone.sync(pack=count)
    for item in phone.items:
        phone.answer(item, biased="no")
    phone.sync()


def test_both_rounds_come_back_linked_and_an_expert_who_left_since_stays_gone(backup):
    two = TwoRounds()
    nasrin = two.expert(0, biased="no")
    two.expert(1, "kabir", biased="no")
    return_labels(study=two.study)
    notice = send_notice(study=two.study, text={}, recording=wav(), by=None)
    back_up(path=backup)
    withdraw(participant=nasrin, by=None)
    notice.file.storage.delete(notice.file.name)

    assert "marked" not in restore(backup, "--replace")

    assert two.labels() == ["yes", "no", "yes", "no", "no"]
    two.expert(2, "kabir", biased="no")
    assert return_labels(study=two.study).items == 1
    assert two.study.notices.get().file.read() == wav()


def test_someone_who_began_after_the_backup_is_still_owed(backup, study):
    add_texts(study)
    set_rate(study=study, amount=2)
    rahima, _ = enlist(study, ("Rahima", ""), ("Mala", ""))
    back_up(path=backup)
    work(begin(rahima), 3)

    restore(backup, "--replace")

    assert [(line.number, line.owed) for line in ledger(study)] == [(rahima.pk, 6)]
    assert remove_from_roster(study=study, numbers=[rahima.pk], by=None) == 0


def test_what_is_owed_in_a_study_that_the_backup_lacks_is_not_lost_in_silence(backup, study):
    add_texts(study)
    back_up(path=backup)
    experts = send_to_experts(study=study).experts
    set_rate(study=experts, amount=10)
    work(begin(*enlist(experts, ("Nasrin", ""))), 2)

    said = restore(backup, "--replace")

    assert "The backup lacks village-experts, where people are still owed ৳ 20" in said


def test_a_new_machine_is_told_to_mark_later_payments_again(backup, study, settings):
    add_texts(study)
    set_rate(study=study, amount=2)
    work(begin(*enlist(study, ("Rahima", ""))), 1)
    notice = send_notice(study=study, text={}, recording=wav(), by=None)
    back_up(path=backup)
    delete_study(study=study, name="village", by=None)
    assert not (settings.MEDIA_ROOT / notice.file.name).exists()

    assert "village: payments marked since the backup must be marked again" in restore(backup)
