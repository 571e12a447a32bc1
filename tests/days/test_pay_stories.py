"""What the phone says of pay. Besides what is asserted here, every step is put to the count in pay.py."""

import pytest

from annotation.pay.ledger import ledger
from annotation.pay.rates import Rates, change_session_rates, set_rate
from tests.days.day import CHOICE_FIRST
from tests.days.handsets import DOWN, UP
from tests.days.pay import PaidFieldDay, PaidRemoteDay
from tests.days.remote import RemoteDay

pytestmark = pytest.mark.long


@pytest.fixture
def day(day_of):
    """One phone, whose person has sent two answers at 2.50 and has since lost the signal."""
    day = day_of(PaidRemoteDay, questions=CHOICE_FIRST)
    rate(day, "2.50")
    phone = day.step("join")
    day.step("wait", phone)
    say_no(day, 2)
    day.step("sync", phone)
    phone.link = DOWN
    return day


def rate(day, amount):
    set_rate(study=day.study, amount=amount)
    day.rate = (day.study.rates.latest("pk").for_answer, 0)


def say_no(day, times):
    for _ in range(times):
        day.step("answer", day.phones[0], "no")


def stop_screen(day):
    day.step("stop", day.phones[0])
    return day.phones[0].shown.words


def test_with_no_signal_the_total_holds_what_is_unsent_at_the_rate_that_the_phone_knows(day):
    (phone,) = day.phones
    day.step("payday")
    day.step("sync", phone)
    rate(day, "1")
    say_no(day, 4)
    day.step("undo", phone)
    day.step("reload", phone)

    words = stop_screen(day)
    for line in ("earned: ৳ 12.50", "not yet sent: ৳ 7.50", "Paid to you: ৳ 5", "Still to come: ৳ 7.50"):
        assert line in words

    day.step("sync", phone)
    assert all(line in phone.shown.words for line in ("earned: ৳ 12.50", "For each answer: ৳ 1"))
    assert "not yet sent" not in phone.shown.words
    assert ledger(day.study)[0].owed == 7.5


def test_the_next_person_on_a_phone_sees_only_their_own(day):
    day.phones[0].link = UP
    day.step("hand_over", day.phones[0], "new")
    say_no(day, 1)

    words = stop_screen(day)

    assert "earned: ৳ 2.50" in words
    assert "৳ 5" not in words


@pytest.mark.parametrize("how", ["erase", "withdraw_at_desk"])
def test_whoever_withdraws_with_unsent_answers_is_owed_for_them_and_told_their_code(day, how):
    (phone,) = day.phones
    say_no(day, 1)

    day.step(how)
    day.step("sync", phone)

    (line,) = ledger(day.study)
    assert (line.withdrawn, line.owed, phone.screen) == (True, 7.5, "withdrawn")
    assert "still owed: ৳ 7.50" in phone.shown.words
    assert line.code in phone.shown.words
    phone.press("continue")
    assert phone.screen == "welcome"


@pytest.mark.parametrize("laptop", ["same", "new"])
def test_work_and_payments_outlive_a_restore(day, laptop):
    (phone,) = day.phones
    day.step("back_up")
    say_no(day, 2)
    day.step("sync", phone)
    if laptop == "same":
        day.step("payday")
    else:
        day.study.credits.all().delete()

    day.step("restore")
    phone.link = UP
    day.step("sync", phone)

    (line,) = ledger(day.study)
    assert (day.study.answers.count(), line.earned) == (2, 10)
    assert (line.paid, line.claimed) == ((10, 0) if laptop == "same" else (0, 2))


def test_a_study_that_does_not_pay_shows_no_pay(day_of):
    day = day_of(RemoteDay, questions=CHOICE_FIRST)
    day.step("wait", day.step("join"))
    say_no(day, 1)

    assert "earned" not in stop_screen(day)


def test_the_facilitators_phone_hears_of_payments_and_of_rates_that_were_put_right(day_of):
    day = day_of(PaidFieldDay, questions=CHOICE_FIRST)
    day.begin(people=1)
    say_no(day, 2)
    day.step("sync")
    day.step("payday")
    day.step("change_rate")
    day.step("sync")
    say_no(day, 1)

    assert day.step("look_at_pay") == 2
    assert "Paid: ৳ 104" in day.phone.shown.words

    change_session_rates(study=day.study, session_key=day.session.key, rates=Rates().but(for_answer=40), by=None)
    day.sync()
    assert day.look_at_pay() == ledger(day.study)[0].owed == 16
