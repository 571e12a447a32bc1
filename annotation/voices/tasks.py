from typing import Any

from django.db.models import Exists, Max, OuterRef, Sum
from django.utils.translation import gettext_lazy as _

from annotation.answering.voices import delete_voices
from annotation.jobs.kinds import every, job_kind
from annotation.jobs.queueing import start_job
from annotation.jobs.running import Run
from annotation.models.media import Voice
from annotation.models.studies import Status, Study
from annotation.takeout.kinds import before_items_go
from annotation.voices.coverage import refresh_voiced
from mtbias.text.keys import search_key, text_digest

KIND = "voiced"


@job_kind(KIND, label=_("Matching recordings to new items"), lane=KIND, routine=True)
def match_recordings(run: Run) -> dict[str, Any]:
    refresh_voiced(study=run.study)
    return {}


@every(15)
def notice_new_items() -> None:
    for study in Study.objects.exclude(status=Status.CLOSED).filter(Exists(Voice.objects.filter(study=OuterRef("pk")))):
        params = study.items.aggregate(last_item=Max("pk"), edits=Sum("revision"))
        if study.jobs.filter(kind=KIND).order_by("pk").values_list("params", flat=True).last() != params:
            start_job(kind=KIND, study=study, params=params, merge=True)


@before_items_go
def delete_recordings(study: Study, item_ids: list[int]) -> None:
    """A recording passes to another item with the same words, if there is one."""
    going = set(item_ids)
    keys = dict(study.voices.filter(item__in=item_ids).values_list("key", "text"))
    for pk, text in study.items.filter(search__in=map(search_key, keys.values())).values_list("pk", "text"):
        if pk not in going and text_digest(text) in keys:
            study.voices.filter(key=text_digest(text)).update(item=pk)
    delete_voices(study.voices.filter(item__in=item_ids))
