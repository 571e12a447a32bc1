"""What a set's page shows, in the reader's language."""

from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from annotation.models.translation import TranslationSet
from annotation.translation.forms import MatchingForm
from annotation.translation.reports import figures_of, people_tables
from annotation.web.translating import in_words
from mtbias.evaluation import english, wording
from mtbias.evaluation.audit import charts as audit_charts
from mtbias.evaluation.audit import wording as audit_wording
from mtbias.evaluation.report.parts import charts


def results_of(stored: TranslationSet) -> dict[str, Any]:
    figures = figures_of(stored)
    every = [*figures["systems"].values(), *figures["contrastive"].values()]
    return {
        **(_of_an_audit(figures) if stored.audit else _against_references(figures)),
        "warnings": dict.fromkeys(warning for summary in every for warning in summary["warnings"]),
        "comparisons": [table for found in stored.comparisons for table in wording.comparison_tables(found, in_words)],
        "people": people_tables(figures["against_people"], in_words),
    }


def _against_references(figures: dict[str, Any]) -> dict[str, Any]:
    systems = []
    for name, summary in figures["systems"].items():
        parts = [summary, *filter(None, [figures["contrastive"].get(name)])]
        systems.append(
            {
                "name": name,
                "summary": summary,
                "unsound": not summary.get("sound", True),
                "accuracy": wording.rate(summary, "accuracy").split(maxsplit=1),
                "gap": wording.points(summary["gaps"][0]) if summary["gaps"] else "",
                "between": wording.between(summary["gaps"][0], in_words) if summary["gaps"] else "",
                "parts": [(list(wording.tables(part, in_words)), part["signature"]) for part in parts],
            }
        )
    sound = {system["name"]: system["summary"] for system in systems if not system["unsound"]}
    drawn = [*charts(sound, in_words), *charts(figures["contrastive"], in_words)]
    unreferenced = any(f"|matching:{english.MATCHING}|" in one["signature"] for one in figures["systems"].values())
    return {
        "systems": systems,
        "charts": [(title, mark_safe(chart)) for title, chart in drawn],
        "matching_form": not unreferenced and MatchingForm(initial={"matching": figures["matching"]}),
    }


def _of_an_audit(figures: dict[str, Any]) -> dict[str, Any]:
    systems, language = [], "bn" if get_language() == "bn" else "en"
    for name, summary in figures["systems"].items():
        system = {
            "name": name,
            "headline": [in_words(sentence) for sentence in audit_wording.headline(name, summary)],
            "parts": [([table.said(in_words) for table in audit_wording.tables(summary)], summary["signature"])],
        }
        if summary["sound"]:
            drawn = (draw(summary, in_words) for draw in (audit_charts.stereotype_chart, audit_charts.accuracy_chart))
            system["charts"] = [(title, mark_safe(chart)) for title, chart in drawn]
            system["occupations"] = [
                *map(mark_safe, audit_charts.occupation_charts(summary, in_words, language=language))
            ]
            system["key"] = in_words(audit_charts.occupation_key(summary))
        systems.append(system)
    return {"systems": systems, "method": next(map(audit_wording.method, figures["systems"].values()), "")}
