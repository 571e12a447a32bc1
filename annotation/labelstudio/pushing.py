"""Sending a study's items to its project. The server is asked what it has, so a push can always be repeated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from annotation import audit
from annotation.database import in_chunks
from annotation.labelstudio.client import Client, connect
from annotation.labelstudio.config import labelling_config
from annotation.labelstudio.outgoing import prediction_of, task_of
from annotation.models.accounts import User
from annotation.models.labelstudio import LinkedProject
from annotation.models.studies import Study
from annotation.quality.filters import ItemFilter, filtered_item_ids
from annotation.ranking.standings import Standings, current_standings
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message, joined

CHUNK = 500
_SHORTEST_TITLE, _LONGEST_TITLE = 3, 50
_LONGEST_MODEL_VERSION = 200


@dataclass
class Pushed:
    project: int
    url: str
    sent: int
    there_already: int
    ranked: bool

    @property
    def summary(self) -> str:
        counts = Message(
            "Items sent to project {n}: {m:,}. There already: {k:,}.", n=self.project, m=self.sent, k=self.there_already
        )
        unranked = Message("The study has no ranking yet, so they are in import order.")
        return counts if self.ranked or not self.sent else joined([counts, unranked])


def push_study(
    *,
    study: Study,
    limit: int | None = None,
    scores: bool = False,
    filters: Mapping[str, Any] | None = None,
    by: User | None = None,
    on_progress: Progress = no_progress,
) -> Pushed:
    """Send those of the `limit` best items that the project lacks. Each questionnaire has a project of its own."""
    standings = current_standings(study)
    if scores and not len(standings):
        raise UserError("The study has no scores yet. Rank it first, or push without scores.")
    servable = dict(study.items.filter(batch__complete=True, retired=False).exclude(wanted=0).values_list("pk", "key"))
    filtered = filtered_item_ids(study=study, wanted=ItemFilter.from_params(filters or {}))
    chosen = standings.sort(pk for pk in filtered if pk in servable)[:limit]
    if not chosen:
        raise UserError("There are no items to send. Import some, or choose others.")
    with connect() as client:
        link, number = _project_for(study, client)
        there = [_key(task) for page in client.pages(number, fields="id,meta") for task in page]
        known = set(there)
        lacking = [pk for pk in chosen if servable[pk] not in known]
        audit.record(by=by, action="label_studio.pushed", study=study, subject=f"project {number}", items=len(lacking))
        sent = 0
        for chunk in in_chunks(lacking, CHUNK):
            on_progress(sent, len(lacking))
            # Read only now, so that what a withdrawal has erased meanwhile is not sent.
            if tasks := _tasks(study, chunk, standings if scores else None):
                client.add_tasks(number, tasks)
            sent += len(tasks)
            LinkedProject.objects.filter(pk=link.pk).update(tasks=len(there) + sent)
        url = f"{client.address}/projects/{number}/"
    return Pushed(number, url, sent, len(chosen) - len(lacking), ranked=bool(len(standings)))


def _key(task: dict[str, Any]) -> str:
    try:
        return str(task["meta"]["uthan"]["key"])
    except (KeyError, TypeError):
        return ""


def _project_for(study: Study, client: Client) -> tuple[LinkedProject, int]:
    link, new = study.label_studio_projects.get_or_create(
        version=study.version, imported=False, defaults={"title": _title(study)}
    )
    if link.number is not None:
        return link, client.linked(link).number
    design = study.design
    found = None if new else client.find_project(title=link.title, mark=link.mark)
    project = found or client.create_project(
        title=link.title,
        description=f"From Uthan, questionnaire {study.version}. {link.mark}",
        label_config=labelling_config(design),
        expert_instruction="".join(
            f"<p>{escape(design.say(one))}</p>" for one in (design.welcome, design.warning) if one
        ),
        maximum_annotations=study.labels_per_item,
        sampling="Sequential sampling",
        show_skip_button=True,
        # A form that is filled in already would be agreed with.
        show_collab_predictions=False,
    )
    link.number, link.born = project.number, project.born
    link.save(update_fields=["number", "born"])
    return link, project.number


def _title(study: Study) -> str:
    ending = f" ({study.version})" if study.version > 1 else ""
    title = " ".join(study.title.split())
    title = title if len(title) >= _SHORTEST_TITLE else f"Uthan {title}"
    return title[: _LONGEST_TITLE - len(ending)].strip() + ending


def _tasks(study: Study, item_ids: Sequence[int], standings: Standings | None) -> list[dict[str, Any]]:
    items, design, tasks = study.items.in_bulk(item_ids), study.design, []
    for item in (items[pk] for pk in item_ids if pk in items):
        task = task_of(study, key=item.key, ident=item.ident, text=item.text, context=item.context, shown=item.shown)
        if standings is not None and (score := standings.of(item.pk)[0]) is not None:
            signature = standings.signature[:_LONGEST_MODEL_VERSION]
            task["predictions"] = [prediction_of(design, score=score, signature=signature)]
        tasks.append(task)
    return tasks
