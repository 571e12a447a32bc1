"""A set's results: as figures, as tables in the reader's language, and as one HTML file."""

from typing import Any

from annotation.models.translation import TranslationSet
from annotation.translation.judging import audits_of, evaluations_of
from annotation.translation.people import against_people
from annotation.translation.sets import judged_outputs
from annotation.web.translating import in_words as say
from mtbias.errors import UserError
from mtbias.evaluation import wording
from mtbias.evaluation.audit.page import audit_page
from mtbias.evaluation.doubt import DOUBTS
from mtbias.evaluation.report.page import evaluation_page
from mtbias.messages import Message

__all__ = ["DOUBTS", "figures_of", "people_tables", "report_html", "say"]


def figures_of(stored: TranslationSet) -> dict[str, Any]:
    outputs = list(judged_outputs(stored))
    return {
        "name": stored.name,
        "matching": stored.matching,
        "systems": {output.name: output.summary for output in outputs},
        "contrastive": {output.name: output.contrastive for output in outputs if output.contrastive},
        "comparisons": stored.comparisons,
        "against_people": against_people(stored),
    }


def people_tables(samples: dict[str, Any], say: wording.Say = str) -> list[wording.Table]:
    tables = []
    for name, found in samples.items():
        n = next(iter(found.values()))["n"]
        title = Message(
            "On the random sample alone ({n:,})" if name == "random" else "On every labelled item ({n:,})", n=n
        )
        tables.append(wording.detection_table(title, found, say))
    return tables


def report_html(stored: TranslationSet) -> str:
    judged: list[Any] = list((audits_of if stored.audit else evaluations_of)(stored).values())
    if not judged:
        raise UserError("No system's translations of {name} have been judged yet.", name=stored.name)
    figures = figures_of(stored)
    more = {f"{name}: contrastive": list(wording.tables(found)) for name, found in figures["contrastive"].items()}
    if figures["against_people"]:
        more["The evaluator against people"] = people_tables(figures["against_people"])
    return (audit_page if stored.audit else evaluation_page)(judged, stored.comparisons, more=more)
