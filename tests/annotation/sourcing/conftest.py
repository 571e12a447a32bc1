import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models.jobs import Job
from annotation.models.studies import Role
from annotation.sourcing.allowed import allow_models
from tests.support.fixtures import member, run_jobs
from tests.support.small_models import encoder_folder, scratch_model_cache  # noqa: F401


@pytest.fixture
def researcher(client, study):
    client.force_login(member(study, Role.RESEARCHER))
    return client


@pytest.fixture
def model(db, encoder_folder):  # noqa: F811
    allow_models(names=[encoder_folder], by=None)
    return encoder_folder


@pytest.fixture
def send(researcher, study):
    """Fill in a method's form. The text of each `..._upload` is sent as a file."""

    def post(method, **fields):
        for name in [name for name in fields if name.endswith("_upload")]:
            ending = "csv" if fields[name].startswith("text,") else "txt"
            fields[name] = SimpleUploadedFile(f"নারী {name[:-7]}.{ending}", fields[name].encode())
        return researcher.post(f"/s/{study.slug}/find/{method}/", fields)

    return post


@pytest.fixture
def run(send):
    """Start a method from its page, let the workers finish, and return its job."""

    def finish(method, **fields):
        response = send(method, **fields)
        assert response.status_code == 302, response.context["form"].errors
        run_jobs()
        return Job.objects.filter(kind=method).latest("pk")

    return finish
