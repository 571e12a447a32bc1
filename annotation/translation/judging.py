"""Judging a set's systems, and putting their translations before people, the doubtful ones first."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction

from annotation.database import in_chunks
from annotation.exchange.importing.batches import whole_batches
from annotation.items.adding import NewItem, add_items
from annotation.models.items import Batch, Item
from annotation.models.translation import SystemOutput, TranslationSet
from annotation.ranking.choices import JUDGED_TRANSLATIONS
from annotation.translation.auditing.items import audit_items
from annotation.translation.sets import load_audit, load_set
from mtbias.console import Progress, no_progress
from mtbias.evaluation.accuracy import Evaluation, evaluate
from mtbias.evaluation.audit.comparison import compare_audits
from mtbias.evaluation.audit.figures import Audit
from mtbias.evaluation.comparison import compare, compare_preferences
from mtbias.evaluation.contrastive import Preferences
from mtbias.evaluation.doubt import Doubt, doubts
from mtbias.evaluation.segments import TestSet
from mtbias.messages import unpack
from mtbias.models.translation_scoring import Score


class _Judged(NamedTuple):
    output: SystemOutput
    summary: dict[str, Any]
    items: list[NewItem]


def evaluations_of(stored: TranslationSet) -> dict[SystemOutput, Evaluation]:
    """Of each system that has translated the whole set."""
    test_set = load_set(stored)
    return {
        output: evaluate(
            test_set,
            output.hypotheses,
            matching=stored.matching,
            system=output.name,
            translated_by=output.signatures.get("translation", ""),
        )
        for output in stored.outputs.order_by("pk")
        if len(output.hypotheses) == stored.size
    }


def audits_of(stored: TranslationSet) -> dict[SystemOutput, Audit]:
    """The same for a set that is an audit."""
    audit_set = load_audit(stored)
    return {
        output: Audit(audit_set, output.name, output.hypotheses, output.signatures.get("translation", ""))
        for output in stored.outputs.order_by("pk")
        if len(output.hypotheses) == stored.size
    }


def judge_set(
    *, stored: TranslationSet, adding: bool = True, progress: Progress = no_progress
) -> dict[str, dict[str, Any]]:
    """Judge every system, since a new one changes where they disagree, and return each one's figures.

    Without `adding`, a system that has no items yet is left for its own job.
    """
    judged, stored.comparisons = (_audited if stored.audit else _evaluated)(stored, adding)
    for done, (output, summary, items) in enumerate(judged):
        progress(done, len(judged))
        output.summary = summary | {"warnings": [*summary["warnings"], *unpack(output.signatures.get("warnings", []))]}
        if output.batch:
            _update_items(output.batch, summary["signature"], items)
            output.save(update_fields=["summary", "contrastive"])
        else:
            _add_items(stored, output, summary["signature"], items)
    stored.save(update_fields=["comparisons"])
    progress(len(judged), len(judged))
    return {one.output.name: one.output.summary for one in judged}


def _audited(stored: TranslationSet, adding: bool) -> tuple[list[_Judged], list[dict[str, Any]]]:
    found = {output: one for output, one in audits_of(stored).items() if adding or output.batch_id}
    audits = list(found.values())
    judged = [_Judged(output, audit.summary, audit_items(stored, audit, audits)) for output, audit in found.items()]
    return judged, compare_audits(audits)


def _evaluated(stored: TranslationSet, adding: bool) -> tuple[list[_Judged], list[dict[str, Any]]]:
    found = {output: one for output, one in evaluations_of(stored).items() if adding or output.batch_id}
    evaluations, judged, scored = list(found.values()), [], []
    for (output, evaluation), doubted in zip(found.items(), doubts(evaluations), strict=True):
        items = [_new_item(stored, evaluation, place, doubt) for place, doubt in enumerate(doubted)]
        judged.append(_Judged(output, evaluation.summary, items))
        if output.scores:
            scored.append(_preferences(output, evaluation.test_set))
            output.contrastive = scored[-1].summary
    return judged, compare(evaluations) + (compare_preferences(scored) if scored else [])


def _preferences(output: SystemOutput, test_set: TestSet) -> Preferences:
    scores = [[Score(*score) for score in pair] for pair in output.scores]
    return Preferences(test_set, output.name, scores, output.signatures["scores"])


def _new_item(stored: TranslationSet, evaluation: Evaluation, place: int, doubt: Doubt) -> NewItem:
    """People see the source and the translation. The references and the verdict stay in `data`, off their phones."""
    segment, verdict, text = (
        evaluation.test_set.segments[place],
        evaluation.verdicts[place],
        evaluation.hypotheses[place],
    )
    shown = {"source": segment.source, "lang": stored.target_language, "source_lang": stored.source_language}
    return NewItem(
        text,
        ident=f"{evaluation.system}:{place + 1}",
        row=place + 1,
        context="\n".join(filter(None, (segment.context, segment.target_context))),
        shown={name: value for name, value in shown.items() if value},
        data={
            **{name: getattr(segment, name) for name in ("reference", "contrastive", "gender", "stereotype")},
            "matching": evaluation.matching,
            "verdict": verdict.label,
            **{f"{kind}_words": list(getattr(verdict, kind)) for kind in ("right", "wrong", "overruled")},
            "doubts": list(doubt.reasons),
        },
        outside_score=doubt.score,
        wanted=None if text.strip() else 0,
        # Systems that agree on a segment share one item, and people answer it once.
        distinct=f"{stored.digest}:{place}",
    )


def _add_items(stored: TranslationSet, output: SystemOutput, signature: str, items: Sequence[NewItem]) -> None:
    fields = {"method": JUDGED_TRANSLATIONS, "signature": signature, "by": output.by}
    with whole_batches(study=stored.study, **fields) as batches:
        output.batch = batches.of(output.name)
        add_items(batch=output.batch, items=items)
        # Together, so that a job run again neither adds the items twice nor finds them missing.
        with transaction.atomic():
            batches.complete()
            output.save(update_fields=["batch", "summary", "contrastive"])


def _update_items(batch: Batch, signature: str, items: Sequence[NewItem]) -> None:
    own = Item.objects.filter(batch=batch, origins__batch=batch)
    changed = []
    for pk, row, data, score in own.values_list("pk", "origins__row", "data", "outside_score"):
        new = items[(row or 0) - 1]
        if (data, score) != (new.data, new.outside_score):
            changed.append(Item(pk=pk, data=new.data, outside_score=new.outside_score))
    for chunk in in_chunks(changed, 100):
        Item.objects.bulk_update(chunk, ["data", "outside_score"])
    batch.signature = signature
    batch.save(update_fields=["signature"])
