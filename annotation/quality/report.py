"""A study's figures as one object: what `uthan report` prints and the API returns."""

from collections.abc import Callable
from typing import Any, NamedTuple

from annotation.models.quality import Snapshot
from annotation.models.studies import Study
from annotation.quality.meaning import found_means
from annotation.quality.methods import MAJORITY, check_method
from annotation.quality.progress import progress_of
from annotation.quality.snapshots import fresh_snapshot
from mtbias import __version__
from mtbias.console import Progress, no_progress

FORMAT = 1
PARTS = ("summary", "annotators", "groups", "scores")
"""What a report reads of a snapshot."""


class Section(NamedTuple):
    figures: Callable[[Study], Any]
    """None for a study that has no such part."""
    lines: Callable[[Any], list[str]]


SECTIONS: dict[str, Section] = {}


def add_section(name: str, *, figures: Callable[[Study], Any], lines: Callable[[Any], list[str]]) -> None:
    """Register a feature's own part of the report, and how a terminal shows it."""
    SECTIONS[name] = Section(figures, lines)


def study_report(*, study: Study, labels: str = MAJORITY, on_progress: Progress = no_progress) -> dict[str, Any]:
    """Up to date; for a large study whose answers have changed, that takes some seconds."""
    check_method(labels)
    return report_of(study, fresh_snapshot(study, on_progress), labels)


def report_of(study: Study, snapshot: Snapshot, labels: str) -> dict[str, Any]:
    people = study.participants.filter(withdrawn_at=None).order_by("code")
    annotators = [
        {"annotator": code, "left_out": excluded, "last_sync": synced_at and synced_at.isoformat(), **figures}
        for pk, code, excluded, synced_at in people.values_list("pk", "code", "excluded", "synced_at")
        if (figures := snapshot.annotators.get(str(pk)))
    ]
    return {
        "format": FORMAT,
        "study": study.slug,
        "simulated": study.simulated,
        "computed_at": snapshot.computed_at.isoformat(),
        "progress": progress_of(study),
        **headline(study, snapshot.summary, labels),
        "annotators": annotators,
        "groups": snapshot.groups,
        "best_worst_scores": snapshot.scores,
        **{name: section.figures(study) for name, section in SECTIONS.items()},
    }


def headline(study: Study, summary: dict[str, Any], labels: str) -> dict[str, Any]:
    """The part of the report that the study page shows."""
    return {
        "signature": f"uthan:{__version__}|questionnaire:{study.version}|labels:{labels}|seed:{study.seed}"
        "|intervals:95%,wilson,bayesian-bootstrap",
        "found_means": found_means(study),
        "counts": summary["counts"],
        "questions": {name: summary["questions"][name] for name in summary["order"]},
        "versions": summary["versions"],
        **summary["findings"][labels],
    }
