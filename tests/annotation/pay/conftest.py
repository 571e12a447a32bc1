import pytest

from annotation.answering.invites import create_invite, personal_invite
from annotation.pay.ledger import ledger
from annotation.pay.rates import set_rate
from tests.support.fixtures import add_texts, member
from tests.support.phones import HttpPhone, numbered_texts


class PaidPhone(HttpPhone):
    """Names the rate that it last heard of."""

    def __init__(self, study, person=None):
        self.study, self.rate, self.seq = study, None, 0
        known = person and study.participants.get(uid=person)
        super().__init__((personal_invite(participant=known) if known else create_invite(study=study)).code)
        self.person = person or self.enrol()
        self.hear()

    def hear(self):
        news = self.sync(news=True, pay="").get("pay", {})
        self.rate = news.get("rate", [None])[0]
        return news

    def queue(self, kind, **fields):
        self.seq += 1
        return super().queue(kind, **({"rate": self.rate} if kind == "answer" else {}) | {"seq": self.seq} | fields)

    def say(self, *items, **fields):
        fields = {"version": 1, "values": {"biased": "no"}} | fields
        return [self.queue("answer", item=item.pk, **fields) for item in items][-1]

    def undo(self, record):
        return self.queue("answer", item=record["item"], version=1, status="retracted", supersedes=record["id"])

    @property
    def participant(self):
        return self.study.participants.get(uid=self.person)

    @property
    def line(self):
        return next(line for line in ledger(self.study) if line.uid == self.person)


@pytest.fixture
def items(study):
    return add_texts(study, numbered_texts(12))


@pytest.fixture
def phone_of(study):
    return lambda person=None: PaidPhone(study, person)


@pytest.fixture
def phone(study, items, phone_of):
    """In a study that pays 2 for an answer."""
    set_rate(study=study, amount=2)
    return phone_of()


@pytest.fixture
def researcher(client, study):
    client.force_login(member(study, "researcher"))
    return client
