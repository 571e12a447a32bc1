"""Jobs that talk to Label Studio. Each reads the address and token when it runs, so no job's row holds them."""

from dataclasses import asdict
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.exchange.uploads import find_upload
from annotation.jobs.kinds import job_kind
from annotation.jobs.running import Run
from annotation.ranking.jobs import request_ranking

LANE = "label-studio"
PUSH, PULL, IMPORT = KINDS = ("label-studio-push", "label-studio-pull", "label-studio-import")


def _next(run: Run) -> dict[str, str]:
    return {"next": reverse("label-studio", args=[run.study.slug])}


@job_kind(PUSH, label=_("Sending items to Label Studio"), lane=LANE)
def push(run: Run) -> dict[str, Any]:
    """Takes `limit`, `scores` and `filters`."""
    from annotation.labelstudio.pushing import push_study

    pushed = push_study(study=run.study, by=run.job.by, on_progress=run.progress, **run.params)
    return asdict(pushed) | {"summary": pushed.summary} | _next(run)


@job_kind(PULL, label=_("Fetching answers from Label Studio"), lane=LANE)
def pull(run: Run) -> dict[str, Any]:
    from annotation.labelstudio.pulling import pull_study

    return pull_study(study=run.study, by=run.job.by, on_progress=run.progress).as_json() | _next(run)


@job_kind(IMPORT, label=_("Importing from Label Studio"), lane=LANE)
def take_in(run: Run) -> dict[str, Any]:
    """Takes `options`, and either `project` or else `upload` (its token) and `config`."""
    from annotation.labelstudio.importing import Options, import_export, import_project

    common: dict[str, Any] = {"study": run.study, "by": run.job.by, "on_progress": run.progress}
    options = Options(**run.params["options"])
    if "result" not in run.state:
        if "upload" in run.params:
            upload = find_upload(study=run.study, token=run.params["upload"])
            file: dict[str, Any] = {"path": upload.folder / "file", "name": upload.name, "config": run.params["config"]}
            run.checkpoint(result=import_export(options=options, **file, **common))
            upload.remove()
        else:
            run.checkpoint(result=import_project(number=run.params["project"], options=options, **common))
    if run.state["result"]["items"]["added"]:
        request_ranking(study=run.study, by=run.job.by)
    return {**run.state["result"], **_next(run)}
