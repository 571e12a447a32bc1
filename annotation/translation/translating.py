"""Running a model over a set, a part at a time, so that a job that is stopped goes on where it was."""

from dataclasses import replace

from annotation.models.translation import SystemOutput
from annotation.translation.sets import load_set
from mtbias.console import Progress, no_progress
from mtbias.evaluation.context.conditions import true_contexts
from mtbias.evaluation.contrastive import score_preferences, sources_of
from mtbias.models.translators import load_translator

_PART = 128


def translate_set(*, output: SystemOutput, progress: Progress = no_progress) -> None:
    test_set = load_set(output.test_set)
    side, total = output.model["context"], len(test_set.segments)
    contexts = None if side == "none" else true_contexts(test_set, side)
    translator = load_translator(output.model["name"], source=test_set.source_language, target=test_set.target_language)
    for first in range(len(output.hypotheses), total, _PART):
        progress(first, total)
        part = replace(test_set, segments=test_set.segments[first : first + _PART])
        before = contexts and contexts[first : first + _PART]
        scored = score_preferences(part, translator, contexts=before, context_name=side)
        output.hypotheses += translator.translate(sources_of(part), before)
        output.scores += scored.scores
        output.signatures = {"translation": f"{translator.signature}|context:{side}", "scores": scored.scored_by}
        output.save(update_fields=["hypotheses", "scores", "signatures"])
    progress(total, total)
