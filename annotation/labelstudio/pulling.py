"""Bringing back what was said in a study's projects."""

from django.db import transaction
from django.utils import timezone

from annotation import audit
from annotation.labelstudio.answers import Taker
from annotation.labelstudio.client import Client, connect
from annotation.labelstudio.questions import shown_fields
from annotation.labelstudio.shapes import Task
from annotation.labelstudio.taken import Taken
from annotation.models.accounts import User
from annotation.models.labelstudio import LinkedProject
from annotation.models.studies import Study
from annotation.records.shapes import parse
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import joined


def pull_study(*, study: Study, by: User | None = None, on_progress: Progress = no_progress) -> Taken:
    """From every project that the study was pushed to or imported from. One that fails does not stop the others."""
    links = list(study.label_studio_projects.exclude(number=None).order_by("pk"))
    if not links:
        raise UserError("The study has no project in Label Studio. Push it, or import a project.")
    taken, failures = Taken(), []
    with connect() as client:
        for link in links:
            try:
                _pull(client, link, taken, on_progress)
            except UserError as error:
                failures.append(error.message)
    audit.record(by=by, action="label_studio.pulled", study=study, added=taken.added, edited=taken.edited)
    if failures:
        so_far = [] if taken == Taken() else [taken.summary, *taken.warnings]
        raise UserError(joined([*dict.fromkeys(failures), *so_far]))
    return taken


def _pull(client: Client, link: LinkedProject, taken: Taken, on_progress: Progress) -> None:
    project, tasks = client.linked(link), 0
    taker = Taker(link.study, link.version, link.renamed, shown_fields(project.config), live=True, taken=taken)
    for page in client.pages(project.number, on_progress=on_progress):
        taker.take([parse(Task, task) for task in page])
        tasks += len(page)
    LinkedProject.objects.filter(pk=link.pk).update(tasks=tasks, pulled_at=timezone.now())


@transaction.atomic
def forget_project(*, study: Study, number: int, by: User | None = None) -> None:
    """Stop pulling from it. Its answers stay here and it stays there, and the next push makes a new project."""
    forgotten, _ = study.label_studio_projects.filter(number=number).delete()
    if not forgotten:
        raise UserError("The study {name} has no project {n} in Label Studio.", name=study.slug, n=number)
    audit.record(by=by, action="label_studio.forgotten", study=study, subject=f"project {number}")
