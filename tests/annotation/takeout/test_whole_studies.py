"""Archiving a study, and deleting one."""

import pytest
from django.apps import apps

from annotation.models.jobs import State
from annotation.models.studies import AuditEntry, Study
from annotation.models.translation import Derivation
from annotation.studies.creating import create_study
from annotation.takeout.studies import delete_study
from mtbias.errors import UserError
from tests.support.fixtures import add_texts, give, member
from tests.support.workspace import full_workspace

# These belong to the installation.
OUTLIVE_A_STUDY = {"ApiToken", "AuditEntry", "ContentType", "Permission", "ResetLink", "Session", "Setting", "User"}


def files_in(settings):
    found = (path for folder in (settings.MEDIA_ROOT, settings.UTHAN_CACHE) for path in folder.rglob("*"))
    return {path for path in found if path.is_file() and path.suffix != ".lock" and path.parent.name != "locks"}


@pytest.mark.long
def test_deleting_every_study_leaves_no_row_and_no_file(admin, settings, django_capture_on_commit_callbacks):
    full_workspace(admin)
    assert len(files_in(settings)) > 8

    with django_capture_on_commit_callbacks(execute=True):
        for study in Study.objects.order_by("-pk"):
            delete_study(study=study, name=study.title, by=admin)

    left = {model.__name__: model.objects.count() for model in apps.get_models() if model.objects.exists()}
    assert {name: count for name, count in left.items() if name not in OUTLIVE_A_STUDY} == {"Invitation": 1}
    assert files_in(settings) == set()


def test_only_its_name_deletes_a_study_and_others_are_untouched(client, study, item):
    other = create_study(slug="other", template="bias-check")
    for one in (item, add_texts(other)[0]):
        give(one, "a", biased="no")
    client.force_login(member(study, "owner"))

    assert "nothing was deleted" in client.post("/s/village/delete/", {"name": "other"}).text
    assert "is deleted" in client.post("/s/village/delete/", {"name": " Village "}, follow=True).text

    assert (Study.objects.get(), other.items.count(), other.answers.count()) == (other, 5, 1)
    assert AuditEntry.objects.get(action="study.deleted").details == {"items": 1, "answers": 1}


def test_a_study_that_is_at_work_or_was_built_on_is_not_deleted(study, item):
    job = study.jobs.create(kind="rank", state=State.RUNNING)
    with pytest.raises(UserError, match="is running"):
        delete_study(study=study, name="village", by=None)

    job.delete()
    later = create_study(slug="later", template="bias-check", title="The next step")
    Derivation.objects.create(parent=item, item=add_texts(later)[0])
    with pytest.raises(UserError, match="The next step"):
        delete_study(study=study, name="village", by=None)


def test_an_archived_study_is_closed_and_listed_apart_until_it_is_opened(client, study):
    client.force_login(member(study, "owner"))

    client.post("/s/village/archive/")

    study.refresh_from_db()
    lists = [[card["study"] for card in client.get(address).context["cards"]] for address in ("/", "/?archived")]
    assert (study.status, lists) == ("closed", [[], [study]])
    client.post("/s/village/status/", {"status": "open"})
    assert len(client.get("/").context["cards"]) == 1
