"""Starting a method, once all that can be checked without a model has been."""

from collections.abc import Mapping
from typing import Any

from django.core.files import File

from annotation import audit
from annotation.installation import current_endpoint
from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.models.jobs import Job
from annotation.models.sourcing import SourcingFile
from annotation.models.studies import Study
from annotation.sourcing.allowed import check_models
from annotation.sourcing.files import discard, keep_file, reading
from annotation.sourcing.methods import METHODS, Method
from mtbias.bengali.methods.settings import ENDPOINT
from mtbias.errors import UserError


def start_method(
    *,
    study: Study,
    method: str,
    settings: Mapping[str, Any],
    files: Mapping[str, SourcingFile | File | str],
    choices: Mapping[str, Any],
    by: User | None,
) -> Job:
    """Each of `files` is a kept file, a new upload, or `STUDY`. If the method cannot start, no upload is kept."""
    chosen = METHODS[method].settings.parse(settings).model_dump()
    check_models(method, chosen)
    if chosen.get("model") == ENDPOINT and current_endpoint() is None:
        raise UserError("No endpoint is set. Ask an admin to set one.")
    uploaded = {role: keep_file(study=study, upload=file) for role, file in files.items() if isinstance(file, File)}
    kept = {role: file for role, file in files.items() if isinstance(file, SourcingFile)}
    kept |= {role: file for role, (file, _new) in uploaded.items()}
    try:
        for role, file in kept.items():
            _check_columns(METHODS[method], role, file, choices)
    except UserError:
        for file, new in uploaded.values():
            if new:
                discard(file)
        raise
    stored = {role: kept[role].pk if role in kept else file for role, file in files.items()}
    audit.record(by=by, action="method.started", study=study, subject=method, model=chosen.get("model", ""))
    return start_job(kind=method, study=study, params={"settings": chosen, "files": stored, **choices}, by=by)


def text_column(method: Method, role: str, choices: Mapping[str, Any]) -> str | None:
    """The user names the text column of a method's main file; a corpus to search after training has its own."""
    if role == method.files[0]:
        return choices.get("text_column") or None
    return choices.get("corpus_column") or None if role == "corpus" else None


def _check_columns(method: Method, role: str, file: SourcingFile, choices: Mapping[str, Any]) -> None:
    from mtbias.text.files import open_table

    named = text_column(method, role, choices)
    others = {"labels": [choices.get("label_column") or "label"], "originals": choices.get("strata", [])}.get(role, [])
    with reading(file) as path:
        table = open_table(path, expect=[*others, named or "text"], any_size=role == "corpus")
        table.text_column(named)
        if choices.get("id_column") and role in ("corpus", "originals"):
            table.column(choices["id_column"])
        for name in others:
            table.column(name, "--label-column" if role == "labels" else "--stratum")
