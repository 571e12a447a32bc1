import pytest

from annotation.answering.invites import create_invite
from tests.support.browser import PHONE
from tests.support.fixtures import add_texts
from tests.support.network import Network
from tests.support.phones import HttpPhone, numbered_texts


@pytest.fixture
def invite(study):
    return create_invite(study=study)


@pytest.fixture
def phone(invite):
    """Has joined, and holds one person who has consented."""
    joined = HttpPhone(invite.code)
    joined.enrol()
    joined.sync()
    return joined


@pytest.fixture
def items(study):
    return add_texts(study, numbered_texts(30))


@pytest.fixture
def network(live_server):
    with Network(live_server.url) as between:
        yield between


@pytest.fixture
def link(network, invite):
    return network.url + invite.get_absolute_url()


@pytest.fixture
def screen(new_page):
    """A browser of a small phone's size."""
    return new_page(**PHONE)
