import pytest
from django.db import connection

from tests.days.handsets import Node


@pytest.fixture(scope="module")
def _nodes():
    started = []
    yield started
    for node in started:
        node.close()


@pytest.fixture
def node(_nodes, transactional_db, settings, django_db_blocker):
    """One process for many days, since the client runs much faster once it is warm."""
    settings.UTHAN_HOME = settings.MEDIA_ROOT.parent
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=OFF")
    if not _nodes or _nodes[-1].process.poll() is not None:
        _nodes[:] = [Node()]
    # A restore opens the backup as a second database, which Django's tests otherwise forbid.
    with django_db_blocker.unblock():
        yield _nodes[-1]


@pytest.fixture
def day_of(node):
    """Makes a day of the given kind."""
    days = []

    def make(kind, **options):
        days.append(kind(node, **options))
        return days[-1]

    yield make
    for day in days if node.process.poll() is None else ():
        day.close()
