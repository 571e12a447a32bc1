"""What a phone is told of pay. docs/sync.md describes the messages."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from annotation.design.phrases import local_digits
from annotation.models.pay import Scope
from annotation.models.people import Participant, Phone
from annotation.pay.ledger import ledger, line_of
from annotation.pay.money import ZERO, hundredths, money
from annotation.pay.rates import Tariff
from annotation.pay.sessions import FIELD


def pay_news(phone: Phone, held: str | None) -> dict[str, Any]:
    """The rate, and the balances of the phone's own people, unless it has them: `held` is the tag of what it has."""
    if held is None:
        return {}
    study, news = phone.study, dict[str, Any]()
    tariff = Tariff(study)
    if tariff.pays and not phone.revoked:
        people = study.participants.filter(session_key=phone.session_key) if phone.session_key else phone.participants
        lines = ledger(study, only=list(people.values_list("uid", flat=True)), tariff=tariff)
        rate = None if phone.session_key else tariff.latest(Scope.STUDY)
        paying = phone.session_key or (rate and (rate.for_answer or rate.for_recording))
        news["people"] = {
            line.uid: [line.code, hundredths(line.earned), hundredths(line.paid)]
            for line in lines
            if paying or line.earned or line.paid
        }
        if rate:
            news["rate"] = [rate.key, hundredths(rate.for_answer), hundredths(rate.for_recording)]
        elif phone.session_key and (rates := FIELD.sessions.rates_for(phone)):
            news["session"] = rates
        news["currency"] = lines[0].currency if lines else rate.currency if rate else ""
    elif held and phone.revoked:
        return {}
    tag = hashlib.blake2b(json.dumps(news).encode(), digest_size=4).hexdigest() if news else ""
    return {} if tag == held else {"pay": news | {"tag": tag}}


def pay_in_words(person: Participant, phrase: Callable[[str], str], language: str) -> list[str]:
    """For a browser with no JavaScript: what later/pay.js says. Nothing, in a study that does not pay."""
    line, rate = line_of(person), Tariff(person.study).latest(Scope.STUDY)
    amounts = {"pay_earned": line.earned, "pay_paid": line.paid, "pay_owed": line.owed if line.paid else ZERO}
    if person.withdrawn_at:
        amounts = {"pay_stays": line.owed}
    elif rate:
        amounts |= {"pay_each": rate.for_answer, "pay_each_recording": rate.for_recording}
    paying = any(amount > 0 for amount in amounts.values())
    said = [
        phrase(name).replace("{n}", local_digits(money(amount, line.currency), language))
        for name, amount in amounts.items()
        if amount > 0 or (paying and name == "pay_earned")
    ]
    return [*said, f"{phrase('pay_code')} {line.code}"] if said and person.withdrawn_at else said


def unclaimed(phone: Phone | None, uid: str) -> Participant | None:
    """Whoever had the turn on this phone, if they have been withdrawn since and are owed something."""
    person = phone.participants.filter(uid=uid).exclude(withdrawn_at=None).first() if phone else None
    return person if person and line_of(person).owed > 0 else None
