from hypothesis import settings

from tests.support.browser import *  # noqa: F403
from tests.support.fixtures import *  # noqa: F403
from tests.support.servers import home  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
