"""The Celery application that workers run: `celery -A fieldstudy.celery worker`."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fieldstudy.settings")
django.setup()

from annotation.jobs.broker import app  # noqa: E402

__all__ = ["app"]
