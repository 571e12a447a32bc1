"""All of a study's figures, in one pass."""

from collections import Counter
from typing import Any

from annotation.design.types import BEST_WORST
from annotation.models.answers import Outcome
from annotation.models.studies import Study
from annotation.quality.figures.annotators import annotator_figures
from annotation.quality.figures.evidence import gather
from annotation.quality.figures.findings import Findings
from annotation.quality.figures.groups import group_figures
from annotation.quality.figures.reliability import best_worst, question_figures
from annotation.quality.figures.versions import version_figures
from annotation.quality.labels import aggregate
from annotation.quality.methods import DAWID_SKENE, MAJORITY
from mtbias.console import Progress, no_progress

_STEPS = 5


def compute(study: Study, on_progress: Progress = no_progress) -> dict[str, Any]:
    """The parts of a `Snapshot`."""
    on_progress(0, _STEPS)
    evidence = gather(study)
    people = list(study.participants.values_list("pk", "code", "background"))
    left_out = set(study.participants.filter(excluded=True).values_list("pk", flat=True))
    codes = {pk: code for pk, code, _ in people}
    on_progress(1, _STEPS)

    questions, scores = {}, {}
    for name, asked in evidence.questions.items():
        questions[name] = question_figures(evidence, asked, codes=codes)
        if asked.kind is BEST_WORST:
            questions[name]["split_half"], scores[name] = best_worst(evidence, asked)
            questions[name]["texts_scored"] = len(scores[name])
    on_progress(2, _STEPS)

    modelled = aggregate(evidence.first, evidence.answers_to(evidence.first), DAWID_SKENE)
    modelled.decisions = {pk: item.decision for pk, item in evidence.items.items() if item.decision}
    voted = {pk: item.label for pk, item in evidence.items.items() if item.label}
    findings = Findings(evidence)
    by_method = {
        MAJORITY: findings.under(MAJORITY, voted),
        DAWID_SKENE: findings.under(DAWID_SKENE, modelled.votes()),
    }
    on_progress(3, _STEPS)

    annotators = annotator_figures(evidence)
    on_progress(4, _STEPS)
    groups = group_figures(evidence, {pk: background for pk, _, background in people})
    on_progress(_STEPS, _STEPS)

    passed: Counter[str] = Counter()
    for (person, outcome), count in evidence.passed.items():
        passed[outcome] += 0 if person in left_out else count
    working = {response.person for response in evidence.counted}
    counts = {
        "annotators": len(working),
        "flagged_annotators": sum(bool(annotators[person]["flags"]) for person in working),
        "answers": len(evidence.counted),
        "skipped": passed[Outcome.SKIPPED],
        "not_understood": passed[Outcome.UNCLEAR],
        "group_answers": sum(count for person, count in evidence.by_groups.items() if person not in left_out),
        "answers_left_out": len(evidence.left_out),
        "decisions": len(modelled.decisions),
    }
    # Lists keep their order in PostgreSQL's JSON; objects do not.
    summary: dict[str, Any] = {
        "counts": counts,
        "order": list(questions),
        "questions": questions,
        "findings": by_method,
    }
    summary["versions"] = version_figures(study)
    return {
        "summary": summary,
        # None marks a participant who only stands for a group, and is no annotator.
        "annotators": {str(person): annotators.get(person) for person in (*annotators, *evidence.by_groups)},
        "groups": groups,
        "labels": modelled.pack(),
        "scores": scores,
    }
