from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.database import in_chunks
from annotation.jobs.kinds import job_kind
from annotation.jobs.running import Run
from annotation.records.counting import recount


@job_kind("recount", label=gettext_lazy("Counting labels again"), lane="recount")
def recount_labels(run: Run) -> dict[str, Any]:
    """An item's label is that of the first question, so it changes when a new version begins with another."""
    answered = list(run.study.items.filter(seen__gt=0).order_by("pk").values_list("pk", flat=True))
    done = 0
    for chunk in in_chunks(answered):
        recount(study=run.study, item_ids=chunk)
        done += len(chunk)
        run.progress(done, len(answered))
    return {"summary": _("The labels follow the new first question.")}
