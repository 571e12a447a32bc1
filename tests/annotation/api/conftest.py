import pytest
from rest_framework.test import APIClient

from annotation.api.tokens import make_token
from tests.support.fixtures import member


@pytest.fixture
def api_of():
    def client(user):
        return APIClient(headers={"Authorization": f"Bearer {make_token(user=user, name='test', by=user)}"})

    return client


@pytest.fixture
def api(study, api_of):
    return api_of(member(study, "researcher"))
