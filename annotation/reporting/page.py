"""The written report as one page, which needs no other file and prints on A4."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from annotation import audit
from annotation.design.parts import Design
from annotation.design.phrases import language_name
from annotation.design.pooling import Asked
from annotation.exchange.releases.facts import NOT_GIVEN
from annotation.models.accounts import User
from annotation.models.people import Kind
from annotation.models.studies import Study
from annotation.quality import charts, meaning
from annotation.quality.backgrounds import BACKGROUNDS, describe, heading
from annotation.quality.figures.scope import speaks_for_text
from annotation.quality.methods import METHODS
from annotation.records.delivery import designs_of
from annotation.reporting.contents import Contents
from annotation.rounds.comparing import with_prompts
from annotation.studies.wording import unapproved_keys
from mtbias import __version__

LANGUAGES = ("bn", "en")
_FONT = Path(__file__).parent.parent / "static/phone/fonts/noto-sans-bengali.woff2"


def report_page(*, study: Study, language: str, quoted: Sequence[int] | None = None, by: User | None = None) -> str:
    contents, designs = Contents(study), list(designs_of(study).values())
    with translation.override(language):
        first, sources = contents.first, contents.by_source()
        context = {
            "study": study,
            "language": language,
            "today": timezone.localdate(),
            "font": base64.b64encode(_FONT.read_bytes()).decode(),
            "uthan": __version__,
            "contents": contents,
            "answers": len(contents.evidence.counted),
            "found_means": meaning.found_means(study) if first.found else "",
            "speaks_for": contents.prevalence and speaks_for_text(contents.prevalence["speaks_for"]),
            "questions": [_question(asked, figures, language) for asked, figures in contents.questions()],
            "who": [_part(part, groups, designs) for part, groups in contents.who().items()],
            "quotations": contents.quotations(quoted),
            "method": METHODS[contents.options.labels],
            "model_written": bool(unapproved_keys(study)),
        }
        if first.found and len(sources) > 1:
            label = _("Share of judged items")
            context["sources"] = charts.shares_chart(sources, label=label, title=_("By source"))
        if contents.second_round:
            context["compared"] = with_prompts(study, contents.second_round["questions"], language)
        page = render_to_string("workspace/reporting/report.html", context)
    audit.record(by=by, action="figures.downloaded", study=study, subject="report.html")
    return page


def _question(asked: Asked, figures: dict[str, Any], language: str) -> dict[str, Any]:
    prompt, split_half = asked.design.say(asked.question.prompt, language), figures.get("split_half")
    shown = figures | {"prompt": prompt, "verdict": meaning.agreement_verdict(figures), "split_half": split_half}
    if asked.kind.gives_labels:
        shares = [(asked.say(value, language), share) for value, share in figures["prevalence"].items()]
        shown["chart"] = charts.shares_chart(shares, label=_("Share of the answers"), title=prompt)
    return shown


def _part(part: str, groups: dict[str, int], designs: list[Design]) -> tuple[str, list[tuple[str, int]]]:
    def name(group: str) -> str:
        if group == NOT_GIVEN:
            return _("not given")
        if part in BACKGROUNDS:
            return describe(part, group, designs)
        return language_name(group) if part == "language" else str(Kind(group).label)

    others = {"language": _("Language"), "took part": _("How they took part")}
    return others.get(part) or heading(part, designs), [(name(group), size) for group, size in groups.items()]
