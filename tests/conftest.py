import pytest
from hypothesis import settings

from tests.support.browser import *  # noqa: F403
from tests.support.fixtures import *  # noqa: F403
from tests.support.servers import home, migrated, unused_home  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Fixtures that start Chromium, or Uthan's own processes.
LONG_FIXTURES = {"playwright", "migrated", "unused_home"}
PASSED = "uthan/passed"


def pytest_addoption(parser):
    parser.addoption("--remaining", action="store_true", help="leave out the tests that passed in the last run")


def pytest_configure(config):
    config.addinivalue_line("markers", "long: the second tier; set on every test that starts a browser or a process")
    config.addinivalue_line("markers", "brief: stays in the first tier, although it starts a browser or a process")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for test in items:
        if "playwright" in test.fixturenames:
            test.add_marker("browser")
        if {"db", "transactional_db", "live_server"} & set(test.fixturenames) or test.get_closest_marker("django_db"):
            test.add_marker("database")
        if LONG_FIXTURES & set(test.fixturenames) and not test.get_closest_marker("brief"):
            test.add_marker("long")
    if config.getoption("remaining"):
        passed = set(config.cache.get(PASSED, ()))
        config.hook.pytest_deselected(items=[test for test in items if test.nodeid in passed])
        items[:] = [test for test in items if test.nodeid not in passed]


def pytest_terminal_summary(terminalreporter, config):
    def tests(outcome):
        return {report.nodeid for report in terminalreporter.stats.get(outcome, ())}

    if hasattr(config, "cache") and not hasattr(config, "workerinput"):
        config.cache.set(PASSED, sorted(tests("passed") - tests("error")))
