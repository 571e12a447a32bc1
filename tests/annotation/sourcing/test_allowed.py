import pytest
from django.core.files.base import ContentFile

from annotation.models.jobs import State
from annotation.models.studies import AuditEntry, Role
from annotation.sourcing.allowed import allow_models, allowed_models, current_endpoint
from annotation.sourcing.files import keep_file
from annotation.sourcing.methods import METHODS
from annotation.sourcing.starting import start_method
from annotation.studies.creating import create_study
from mtbias.bengali.methods.settings import LABSE
from mtbias.errors import UserError
from tests.support.chat_server import chat_server
from tests.support.fixtures import member, run_jobs

PAGE = "/admin/models/"


@pytest.fixture
def as_admin(client, admin):
    client.force_login(admin)
    return client


def test_an_admin_allows_models_and_nobody_else_does(client, study, admin):
    fields = {"form": "models", "suggested": [LABSE], "others": " /models/ours \r\n\r\n/models/ours"}
    client.force_login(member(study, Role.OWNER))
    assert [client.post(PAGE + path, fields).status_code for path in ("", "endpoint/try/", "endpoint/remove/")] == [
        403
    ] * 3

    client.force_login(admin)
    client.post(PAGE, fields)
    assert allowed_models() == [LABSE, "/models/ours"]


@pytest.mark.parametrize("method", [name for name in METHODS if name != "scorer"])
def test_no_method_starts_with_a_model_that_is_not_allowed(researcher, study, method):
    assert "Ask an admin" in researcher.get(f"/s/{study.slug}/find/{method}/").text
    for chosen in ({}, {"model": "/srv/other"}, {"model": ""}, {"model": "endpoint"}):
        with pytest.raises(UserError, match="admin"):
            start_method(study=study, method=method, settings=chosen, files={}, choices={}, by=None)


def test_a_translator_must_be_allowed_too(study):
    allow_models(names=["ours"], by=None)

    with pytest.raises(UserError, match="theirs"):
        start_method(
            study=study, method="fsb", settings={"model": "ours", "translator": "theirs"}, files={}, choices={}, by=None
        )


def test_a_waiting_job_fails_if_its_model_is_no_longer_allowed(send, study):
    allow_models(names=["ours"], by=None)
    send("generation", model="ours")

    allow_models(names=[], by=None)
    run_jobs()

    assert (study.jobs.get().state, "admin" in study.jobs.get().error) == (State.FAILED, True)


def test_another_study_s_file_or_any_folder_cannot_be_named(send, tmp_path):
    theirs, _ = keep_file(study=create_study(slug="town", template="bias-check"), upload=ContentFile(b"a", "a.txt"))

    assert {"corpus_upload", "scorer"} <= set(send("scorer", corpus=theirs.pk, scorer=tmp_path).context["form"].errors)


def test_the_key_is_never_shown_and_does_not_follow_a_new_address(as_admin):
    with chat_server("yes") as first, chat_server("yes") as second:
        for server, key in ((first, "very-secret"), (first, ""), (second, "")):
            saved = as_admin.post(
                PAGE, {"form": "endpoint", "url": server.url, "model": "chat", "key": key}, follow=True
            )
            assert "very-secret" not in saved.text + str(list(AuditEntry.objects.values()))
            assert "The endpoint answered" in as_admin.post(f"{PAGE}endpoint/try/", follow=True).text

    assert [request["key"] for request in first.requests + second.requests] == ["Bearer very-secret"] * 2 + [None]
    as_admin.post(f"{PAGE}endpoint/remove/")
    assert current_endpoint() is None


def test_a_viewer_sees_the_runs_but_starts_none(client, study):
    client.force_login(member(study, Role.VIEWER))

    assert client.get(f"/s/{study.slug}/find/").status_code == 200
    assert client.get(f"/s/{study.slug}/find/mining/").status_code == 403
