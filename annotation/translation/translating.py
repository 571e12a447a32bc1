"""Running a model or the endpoint over a set, a part at a time, so that a job that is stopped goes on where it was."""

import shutil
from dataclasses import replace
from pathlib import Path

from django.conf import settings

from annotation.installation import check_model_allowed, current_endpoint
from annotation.models.translation import SystemOutput, TranslationSet
from annotation.translation.sets import load_set
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.evaluation.context.conditions import true_contexts
from mtbias.evaluation.contrastive import score_preferences
from mtbias.evaluation.systems import ENDPOINT, EndpointSystem, System, warnings_of
from mtbias.messages import pack
from mtbias.models.translators import Translator, load_translator

_PART = 128


def translate_set(*, output: SystemOutput, progress: Progress = no_progress) -> None:
    stored, side = output.test_set, output.model["context"]
    sources, test_set = stored.segments["source"], None if stored.audit else load_set(stored)
    contexts = true_contexts(test_set, side) if test_set and side != "none" else None
    system = _open(output.model["name"], stored)

    def advance(done: int, total: int | None) -> None:
        progress(len(output.hypotheses) + done, stored.size)

    for first in range(len(output.hypotheses), stored.size, _PART):
        advance(0, None)
        part = slice(first, first + _PART)
        before = contexts and contexts[part]
        output.hypotheses += system.translate(sources[part], before, progress=advance)
        output.signatures = {"translation": f"{system.signature}|context:{side}", "warnings": pack(warnings_of(system))}
        if test_set and test_set.has_references and isinstance(system, Translator):
            segments = replace(test_set, segments=test_set.segments[part])
            scored = score_preferences(segments, system, contexts=before, context_name=side)
            output.scores += scored.scores
            output.signatures["scores"] = scored.scored_by
        output.save(update_fields=["hypotheses", "scores", "signatures"])
    forget_replies(stored.study_id)
    progress(stored.size, stored.size)


def forget_replies(study_id: int) -> None:
    """The endpoint's replies are kept only until they are in the database."""
    shutil.rmtree(_replies_folder(study_id), ignore_errors=True)


def _replies_folder(study_id: int) -> Path:
    return Path(settings.UTHAN_CACHE) / "mt-replies" / str(study_id)


def _open(name: str, stored: TranslationSet) -> System:
    """An admin may have withdrawn either since the job was queued."""
    source, target = stored.source_language or None, stored.target_language or None
    if name != ENDPOINT:
        check_model_allowed(name)
        return load_translator(name, source=source, target=target)
    if not (endpoint := current_endpoint()):
        raise UserError("No endpoint is set. Ask an admin to set one, or name a local model.")
    replies = _replies_folder(stored.study_id) / "replies.jsonl"
    return EndpointSystem(source=source, target=target, endpoint=endpoint, replies=replies)
