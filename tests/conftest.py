import pytest
from hypothesis import settings

from tests.support.browser import *  # noqa: F403
from tests.support.fixtures import *  # noqa: F403
from tests.support.servers import home  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if "playwright" in test.fixturenames:
            test.add_marker("browser")
        if {"db", "transactional_db", "live_server"} & set(test.fixturenames) or test.get_closest_marker("django_db"):
            test.add_marker("database")
