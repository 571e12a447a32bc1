from pathlib import Path
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.jobs.kinds import every, job_kind
from annotation.jobs.running import Run
from annotation.models.studies import Study
from annotation.takeout.kinds import files_of_a_study
from fieldstudy.fieldwork.bundles.uploads import ABANDONED_AFTER, discard_idle, resume_begun
from mtbias.errors import UserError


@job_kind("unpack-bundle", label=_("Unpacking a bundle"), lane="bundles")
def unpack_bundle(run: Run) -> dict[str, Any]:
    from fieldstudy.fieldwork.bundles.unpacking import receipt_line, unpack

    if not (bundle := run.study.bundles.filter(pk=run.params["bundle"]).first()):
        raise UserError("The server no longer has this upload. Send the bundle again.")
    run.study.bundles.filter(pk=bundle.pk).update(job=run.job)  # A command's job is not yet on it.
    receipt = unpack(bundle=bundle, on_progress=run.progress)
    return receipt | {"summary": receipt_line(receipt), "next": reverse("bundles", args=[run.study.slug])}


@every(300)
def finish_bundles() -> None:
    resume_begun()


@every(3600)
def clear_abandoned_uploads() -> None:
    discard_idle(idle=ABANDONED_AFTER)


@files_of_a_study
def bundle_files(study: Study) -> list[Path]:
    return [bundle.path for bundle in study.bundles.all()]
