"""The main figures of each version by itself, so that a pilot can be compared with what followed it."""

from dataclasses import asdict
from typing import Any

from annotation.models.answers import How, Outcome
from annotation.models.studies import Study
from annotation.quality.figures.evidence import Evidence, on_todays_items
from annotation.quality.figures.reliability import brief_figures
from annotation.quality.labels import aggregate
from annotation.quality.methods import MAJORITY
from annotation.records.pooling import Reading
from mtbias.statistics.intervals import proportion


def version_figures(study: Study) -> list[dict[str, Any]]:
    """The latest first; none while there is only one. Those set aside are included, and decisions are not."""
    reading = Reading(study)
    pool = reading.pool
    if len(pool.versions) < 2:
        return []
    own = on_todays_items(study).filter(status=Outcome.ANSWERED, participant__excluded=False).exclude(how=How.GROUP)
    answered = set(own.values_list("version", flat=True).distinct())
    rows = []
    for number, version in pool.versions.items():
        responses = list(reading.responses(own.filter(version=number))) if number in answered else []
        evidence, first = Evidence(study, version.design, {}, {}, responses), pool.leaders[number]
        labels = aggregate(first, evidence.answers_to(first), MAJORITY).votes().values()
        judged = [label for label in labels if first.is_definite(label)]
        asked = {one.forms[number].question.name: one for one in pool.questions.values() if number in one.forms}
        rows.append(
            {
                "version": number,
                "set_aside": version.set_aside,
                "answers": len(responses),
                "annotators": len({response.person for response in responses}),
                "judged": len(judged),
                "found": asdict(proportion(sum(map(first.is_find, judged)), len(judged))) if first.found else None,
                "questions": [brief_figures(evidence, asked[name]) for name in version.design.by_name if responses],
            }
        )
    return rows
