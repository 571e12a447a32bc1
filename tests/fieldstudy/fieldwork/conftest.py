import pytest

from tests.support.field import FieldPhone, plan
from tests.support.fixtures import add_texts, member


@pytest.fixture
def items(study):
    return add_texts(study, [f"বাক্য নম্বর {number}" for number in range(150)])


@pytest.fixture
def session(study, items):
    return plan(study)


@pytest.fixture
def phone(session):
    return FieldPhone.enrolled(session)


@pytest.fixture
def researcher(client, study):
    client.force_login(member(study, "researcher"))
    return client
