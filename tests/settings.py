"""The real settings, in a scratch home. Set DATABASE_URL to run the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["UTHAN_HOME"] = tempfile.mkdtemp(prefix="uthan-test-")
atexit.register(shutil.rmtree, os.environ["UTHAN_HOME"], ignore_errors=True)

from fieldstudy.settings import *  # noqa: E402, F403
from fieldstudy.settings import DATABASES, UTHAN_HOME  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because a live server's threads must meet SQLite's real locks.
    DATABASES["default"]["TEST"] = {"NAME": UTHAN_HOME / "test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
