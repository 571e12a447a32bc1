import pytest

from tests.support.rounds import TwoRounds


@pytest.fixture
def two(db):
    return TwoRounds()
