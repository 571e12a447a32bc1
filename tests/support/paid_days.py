"""Pay in a changing study: the steps that `Days` takes from here, and what the ledger must say after each."""

from decimal import Decimal

from annotation.pay import payments
from annotation.pay.ledger import ledger
from annotation.pay.rates import Rates, correct_rate, set_rate


class Wages:
    """Told of each record that is sent, and of nothing that is done to the study, which must not matter."""

    def __init__(self, study, chance):
        self.study, self.chance = study, chance
        self.rates, self.first_rate, self.standing, self.paid = {}, {}, {}, []
        self._change_rate()

    def name_a_rate(self, record):
        """As a phone does, which may not have heard of the latest, or of any."""
        latest = list(self.rates)[-1]
        record["rate"] = self.chance.choice([latest, None, self.chance.choice(list(self.rates))])
        self.standing.pop(record.get("supersedes"), None)
        if record["status"] == "answered":
            self.standing[record["id"]] = work = record["person"], record["item"]
            self.first_rate.setdefault(work, record["rate"] or latest)

    def step(self):
        self.chance.choice([self._change_rate, self._correct_a_rate, self._payday, self._payday, self._reverse])()

    def _amount(self):
        # Never the rate in use, which would be no change.
        return self.chance.choice(
            [one for cents in range(1, 300) if (one := Decimal(cents) / 100) not in self.rates.values()]
        )

    def _change_rate(self):
        set_rate(study=self.study, amount=(amount := self._amount()))
        self.rates[self.study.rates.latest("pk").key] = amount

    def _correct_a_rate(self):
        key = self.chance.choice(list(self.rates))
        self.rates[key] = self._amount()
        correct_rate(study=self.study, key=key, rates=Rates(for_answer=self.rates[key]), by=None)

    def _payday(self):
        owed = {person: self._earned(person) - self._paid(person) for person, _ in self.first_rate}
        key = payments.payday(study=self.study, by=None).key
        if due := {person: amount for person, amount in owed.items() if amount > 0}:
            self.paid.append((key, due))

    def _reverse(self):
        if self.paid:
            key, _ = self.paid.pop(self.chance.randrange(len(self.paid)))
            payments.reverse_payment(study=self.study, key=key, by=None)

    def _earned(self, person):
        return sum(self.rates[self.first_rate[work]] for work in set(self.standing.values()) if work[0] == person)

    def _paid(self, person):
        return sum(due.get(person, 0) for _, due in self.paid)

    def check(self):
        found = {line.uid: (line.earned, line.paid) for line in ledger(self.study)}
        people = found.keys() | {person for person, _ in self.first_rate}
        assert found == {person: (self._earned(person), self._paid(person)) for person in people}
