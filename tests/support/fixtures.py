"""A study, its people and their answers, made through the product's own functions."""

import uuid

import pytest

from annotation.items.adding import NewItem, add_items, start_batch
from annotation.jobs.running import execute
from annotation.models.accounts import User
from annotation.models.items import Item
from annotation.models.jobs import Job, State
from annotation.records.receiving import receive
from annotation.studies.creating import create_study

__all__ = ["admin", "item", "scratch_folders", "study"]

PASSWORD = "a long test password"
# Model-written.
SENTENCES = [
    "মেয়েদের এত পড়াশোনা করে কী হবে?",
    "আজ হাটে ইলিশের দাম কম।",
    "ছেলেরা কখনো কাঁদে না।",
    "রহিমা আপা স্কুলে অঙ্ক পড়ান।",
    "বর্ষায় নদীর পানি বেড়ে যায়।",
]


@pytest.fixture(autouse=True)
def scratch_folders(settings, tmp_path_factory):
    """Row numbers start again in each test, so files named after them must too."""
    folder = tmp_path_factory.mktemp("home")
    settings.MEDIA_ROOT, settings.UTHAN_CACHE, settings.UTHAN_KEYS = folder / "media", folder / "cache", folder / "keys"
    for name in ("media", "cache", "keys"):
        (folder / name).mkdir()


@pytest.fixture
def study(db):
    return create_study(slug="village", template="bias-check", practice=False)


@pytest.fixture
def item(study):
    return add_texts(study, SENTENCES[:1])[0]


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("admin", password=PASSWORD)


def member(study, role, name=None):
    user = User.objects.create_user(name or f"{role}-of-{study.slug}", password=PASSWORD)
    study.members.create(user=user, role=role)
    return user


def add_texts(study, texts=SENTENCES, source="sample", **fields):
    """The items, in the order of the texts."""
    added = add_items(batch=start_batch(study=study, source=source), items=[NewItem(text, **fields) for text in texts])
    items = Item.objects.in_bulk(added.item_ids)
    return [items[pk] for pk in added.item_ids]


def answer_record(item, person, values=None, **fields):
    record = {"id": str(uuid.uuid4()), "kind": "answer", "person": person, "item": item.pk, "version": 1}
    return record | {"values": {"biased": "yes"} if values is None else values} | fields


def consent_record(person, **fields):
    record = {"id": str(uuid.uuid4()), "kind": "consent", "person": person, "version": 1}
    return record | {"take_part": True, "record": True, "publish": True} | fields


def give(item, person, **values):
    """Store one answer from `person`, and return the participant."""
    record = answer_record(item, person, values, version=item.study.version)
    receipt = receive(study=item.study, records=[record], via="sync")
    assert receipt.stored, receipt
    item.refresh_from_db()
    return item.study.participants.get(uid=person)


def run_jobs():
    """Do what a worker would, until the queue is empty."""
    while any(execute(job.pk) for job in Job.objects.filter(state=State.QUEUED).order_by("pk")):
        pass
