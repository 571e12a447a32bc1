"""Days of a study that pays. What each person has earned is counted here from what they did, and from nothing else."""

import re
from collections import defaultdict
from decimal import Decimal

from annotation.pay import payments
from annotation.pay.ledger import ledger
from annotation.pay.rates import Rates, change_rates
from tests.days import checks
from tests.days.courtyard import FieldDay
from tests.days.remote import RemoteDay

PAY_ODDS = {"change_rate": 2, "pay_someone": 1.5, "payday": 1, "reverse_payment": 1, "look_at_pay": 4}


def amount_after(words, text):
    found = re.search(rf"{words}: \S+ ([\d.]+)", text)
    return Decimal(found[1]) if found else Decimal(0)


class Paying:
    def __init__(self, *details, **named):
        super().__init__(*details, **named)
        self.rate = None
        """For an answer and for a recording, as the researcher last set them."""
        self.prices = defaultdict(set)
        """For each gift, the rates that it may be paid at: several only if one changed while it was under way."""
        self.priced, self.unnamed, self.in_doubt = set(), set(), set()
        self.paid, self.heard, self.stopped_phones = [], set(), set()
        self.compared = 0

    # The researcher

    def change_rate(self):
        self.rate = tuple(Decimal(self.chance.randint(1, 500)) / 100 for _ in range(2))
        change_rates(study=self.study, rates=Rates("৳", Decimal(70), *self.rate), by=None)

    def pay_someone(self):
        if owed := [line for line in ledger(self.study) if line.owed >= 1]:
            line = self.chance.choice(owed)
            self._note(payments.pay_person(study=self.study, code=line.code, amount=1, by=None), {line.uid: 1})

    def payday(self):
        dues = [payments.Due.of(line) for line in ledger(self.study) if line.owed > 0]
        self._note(payments.mark_paid(study=self.study, dues=dues, by=None), {due.uid: due.amount for due in dues})
        assert not payments.mark_paid(study=self.study, dues=dues, by=None).paid, "paid twice"

    def _note(self, marked, amounts):
        self.paid += [(marked.key, amounts)] if amounts else []
        self.heard.clear()

    def reverse_payment(self):
        if self.paid:
            key, _ = self.paid.pop(self.chance.randrange(len(self.paid)))
            payments.reverse_payment(study=self.study, key=key, by=None)
            self.heard.clear()

    # What is owed

    def paid_to(self, human):
        return sum(amounts.get(human.uid, 0) for _, amounts in self.paid)

    def earned_by(self, human):
        """The least and the most. They differ only by what was under way, or was given on two phones."""
        worth, certain = defaultdict(list), set()
        for gift in (gift for gift in self.gifts if gift.human is human):
            doubt = gift.open or gift in self.in_doubt
            if doubt or (gift.values and not gift.skipped):
                rates = {rate for one in self.gifts if self._shares_rate(one, gift) for rate in self.prices[one]}
                spoken = (0, 1) if doubt else (bool(gift.voice),)
                worth[gift.item] += [answer + recording * count for answer, recording in rates for count in spoken]
                certain |= set() if doubt else {gift.item}
        least = sum(min(worth[item]) for item in certain)
        return self.ATTENDING + least, self.ATTENDING + sum(map(max, worth.values()))

    @staticmethod
    def _shares_rate(one, gift):
        return one.item == gift.item and one.human is gift.human

    def faults(self):
        self.heard |= self.just_synced
        server = checks.Server()
        if any(phone not in self.heard for phone, _, _ in self.quoted):
            self.quoted = []
        return super().faults() + list(self._ledger_faults(server))

    def _ledger_faults(self, server):
        lines = {line.uid: line for line in ledger(self.study)}
        for human in self.humans:
            line, (least, most) = lines.get(human.uid), self.earned_by(human)
            if (line.paid if line else 0) != self.paid_to(human):
                yield f"wrong payments: {line}, where {self.paid_to(human)} was handed over"
            if not all(self.is_home(phone, server) for phone in human.numbers):
                continue
            # What a revoked phone sends is paid only if a researcher accepts it.
            if human.left and self.stopped_phones & human.numbers.keys():
                continue
            self.compared += least == most > self.ATTENDING
            if not least <= (line.earned if line else 0) <= most:
                yield f"wrong earnings: {line}, where the work comes to between {least} and {most}"

    def _gift_on(self, phone):
        # Before the tap, whose own sync may bring a new rate.
        if (gift := super()._gift_on(phone)) not in self.priced:
            self.prices[gift].add(self._rate_on(phone, gift))
        return gift

    def _notice(self, phone, latest=None):
        for gift in (gift for gift in self.gifts if gift.phone is phone):
            if gift.human.left and gift.open:
                self.in_doubt.add(gift)
            if gift not in self.priced:
                self.prices[gift].add(self._rate_on(phone, gift))
        result = super()._notice(phone, latest)
        self.priced |= {gift for gift in self.gifts if gift.values and not gift.open and gift not in self.unnamed}
        return result


class PaidRemoteDay(Paying, RemoteDay):
    ODDS = RemoteDay.ODDS | PAY_ODDS
    USUAL = (*RemoteDay.USUAL, "change_rate", "look_at_pay")
    ATTENDING = 0

    def begin(self):
        self.change_rate()
        super().begin()

    def revoke(self, phone=None):
        phone = self._any_phone(phone)
        self.stopped_phones.add(phone)
        super().revoke(phone)

    def _rate_on(self, phone, gift):
        """What the phone shows for an answer. One that shows none is paid the rate of whenever its answer arrives."""
        pay = (getattr(phone.shown, "state", None) or {}).get("pay", {})
        if gift not in self.unnamed and pay.get("rate"):
            return tuple(Decimal(amount) / 100 for amount in pay["rates"][pay["rate"]])
        self.unnamed.add(gift)
        return self.rate

    def look_at_pay(self, phone=None):
        """Returns what the phone says that they have earned."""
        phone = self._any_phone(phone)
        if self.chance.random() < 0.5:
            self.sync(phone)
        if not (self._reach_item(phone) and self.stop(phone) and (human := self.holders.get(phone))):
            return None
        self._deliver_late_reply(phone)
        server, words = checks.Server(), phone.shown.words
        if human.left or phone.screen != "stop" or not phone.stored["state"].get("pay", {}).get("rate"):
            return None
        earned, (least, most) = amount_after("You have earned", words), self.earned_by(human)
        theirs = {gift for gift in self.gifts if gift.human is human}
        if len(human.numbers) == 1 and not (server.payloads or self.restores or theirs & self.unnamed):
            assert least <= earned <= most, f"the phone says {earned}, for work worth {least} to {most}"
        if not any(record.get("person") == human.uid for record in phone.stored["outbox"]):
            assert "not yet sent" not in words
        if phone in self.just_synced and self.is_home(phone, server) and phone not in self.stopped_phones:
            line = next(line for line in ledger(self.study) if line.uid == human.uid)
            assert (earned, amount_after("Paid to you", words)) == (line.earned, line.paid), words
        return earned


class PaidFieldDay(Paying, FieldDay):
    ODDS = FieldDay.ODDS | PAY_ODDS
    USUAL = (*FieldDay.USUAL, "payday", "look_at_pay")
    ATTENDING = 100

    def revoke(self):
        self.stopped_phones.add(self.phone)
        super().revoke()

    def _rate_on(self, phone, gift):
        """The session has begun, whatever the study's rate becomes."""
        return Decimal(2), Decimal(5)
