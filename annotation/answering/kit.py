"""A study's kit: everything that a phone shows but the items."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from django.db.models import Count, Max

from annotation.answering.bundling import client_build, fingerprint, pictures
from annotation.answering.voices import spoken_texts, voice_ids
from annotation.design.background import background_for_phones
from annotation.design.phrases import built_in_phrases, describe_language, phrases_of
from annotation.models.studies import Study
from annotation.ranking.limits import offered
from annotation.records.consent import same_terms
from annotation.records.delivery import designs_of
from annotation.records.news import items_stamp
from annotation.studies.pass_mark import mark_in

if TYPE_CHECKING:
    from annotation.design.parts import Design

# Which answers count as a find is the researchers' business, and would hint at what they hope for.
_SENT = {"languages", "welcome", "warning", "consent", "story", "practice", "questions"}
_NOT_YET = {"help", "more", "phone", "preview", "speak", "story", "who"}


def tags_of(study: Study) -> tuple[str, str]:
    """One that changes whenever the kit does, and one whenever an item that a phone may hold does, or its voice."""
    voices = study.voices.aggregate(last=Max("pk"), count=Count("pk"))
    settings = (study.version, study.title, study.daily_cap, study.warn_offensive, study.labels_per_item)
    stamp = items_stamp(study)
    items = fingerprint(repr((stamp, voices)))[:8] if stamp or voices["count"] else ""
    return fingerprint(repr((settings, study.pass_mark, offered(study), voices, client_build(), _phrases_tag()))), items


def kit_tag(study: Study) -> str:
    return tags_of(study)[0]


@cache
def _phrases_tag() -> str:
    return fingerprint(repr(built_in_phrases()))


def consent_since(study: Study) -> int:
    """The oldest version whose terms for taking part still stand. Those who agreed before it are asked again."""
    designs = designs_of(study)
    since = study.version
    for version in (one for one in designs if one < study.version):
        if not same_terms(designs[study.version], designs[version]):
            break
        since = version
    return since


def warning_of(study: Study, design: "Design") -> dict[str, str] | None:
    return (design.warning or phrases_of(design)["offensive"]) if study.warn_offensive else None


def pictures_of(design: "Design") -> dict[str, str]:
    """Ours and the study's own, as markup. The design admits only base64 data, which cannot end the attribute."""
    frame = '<svg viewBox="0 0 1 1"><image width="1" height="1" href="{}"/></svg>'
    return pictures() | {name: frame.format(image) for name, image in design.pictures.items()}


def whole_kit(study: Study, design: "Design") -> dict[str, Any]:
    background = background_for_phones(design) if design.asks_background else None
    later = {"guidelines": design.guidelines, "background": background}
    return _main_kit(study, design) | {name: part for name, part in later.items() if part}


def _main_kit(study: Study, design: "Design") -> dict[str, Any]:
    sent = design.model_dump(mode="json", include=_SENT, exclude_none=True) | {"warning": warning_of(study, design)}
    texts = [text for language in design.languages for text in spoken_texts(design, language)]
    return {
        "tag": kit_tag(study),
        "title": study.title,
        "version": study.version,
        "consent_since": consent_since(study),
        "daily_cap": study.daily_cap,
        "labels_per_item": study.labels_per_item,
        "design": sent,
        "languages": {code: describe_language(code) for code in design.languages},
        "phrases": phrases_of(design),
        "pictures": pictures_of(design),
        "voices": voice_ids(study, texts),
    } | {name: some for name, some in (("limits", offered(study)), ("pass_mark", mark_in(study, design))) if some}


def first_kit(study: Study, design: "Design", language: str, script: str) -> dict[str, Any]:
    """The part of the kit that the way to the first question needs: one language, and what `script` can name."""
    kit = _main_kit(study, design)

    def one(wording: dict[str, str]) -> dict[str, str]:
        code = design.language_of(wording, language)
        return {code: wording[code]}

    def cut(part: Any, name: str = "") -> Any:
        if isinstance(part, list):
            return [cut(each) for each in part]
        if not isinstance(part, dict):
            return part
        return one(part) if name not in ("", "consent", "when") else {key: cut(part[key], key) for key in part}

    drawn = {scene.picture for scene in design.story} | {option.picture for option in design.questions[0].options}
    said = spoken_texts(design, language)
    # The script has these words for other ends, or shows them only once the whole kit has come.
    named = set(re.findall(r'"(\w+)"', script)) - _NOT_YET
    return kit | {
        "tag": "",
        "design": cut(kit["design"]),
        "phrases": {name: one(wording) for name, wording in kit["phrases"].items() if name in named},
        "pictures": {name: svg for name, svg in pictures().items() if name in drawn or name in named},
        "voices": {text: voice for text, voice in kit["voices"].items() if text in said},
    }
