"""A study's kit: everything that a phone shows but the items."""

from typing import TYPE_CHECKING, Any

from django.db.models import Count, Max

from annotation.answering.bundling import client_build, fingerprint, pictures
from annotation.answering.voices import spoken_texts, voice_ids
from annotation.design.phrases import built_in_phrases, describe_language, phrases_of
from annotation.models.studies import Study

if TYPE_CHECKING:
    from annotation.design.parts import Design

# Which answers count as a find is the researchers' business, and would hint at what they hope for.
_SENT = {"languages", "welcome", "warning", "consent", "story", "practice", "questions"}


def kit_tag(study: Study) -> str:
    """Changes whenever the kit does."""
    voices = study.voices.aggregate(Max("pk"), Count("pk"))
    settings = (study.version, study.title, study.daily_cap, study.warn_offensive, study.labels_per_item)
    return fingerprint(repr((settings, voices, client_build(), built_in_phrases())))


def consent_since(study: Study) -> int:
    """The oldest version whose terms for taking part still stand. Those who agreed before it are asked again."""
    versions = list(study.questionnaires.order_by("-version").defer("content"))
    since = study.version
    for older in versions[1:]:
        now, then = versions[0].design.consent.take_part, older.design.consent.take_part
        # A new translation changes nothing for those who read another.
        if any(now[code] != then[code] for code in now.keys() & then.keys()) or not now.keys() & then.keys():
            break
        since = older.version
    return since


def warning_of(study: Study, design: "Design") -> dict[str, str] | None:
    return (design.warning or phrases_of(design)["offensive"]) if study.warn_offensive else None


def pictures_of(design: "Design") -> dict[str, str]:
    """Ours and the study's own, as markup. The design admits only base64 data, which cannot end the attribute."""
    frame = '<svg viewBox="0 0 1 1"><image width="1" height="1" href="{}"/></svg>'
    return pictures() | {name: frame.format(image) for name, image in design.pictures.items()}


def whole_kit(study: Study, design: "Design") -> dict[str, Any]:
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
    }


def first_kit(study: Study, design: "Design", language: str, script: str) -> dict[str, Any]:
    """The part of the kit that the way to the first question needs: one language, and what `script` can name."""
    kit = whole_kit(study, design)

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
    return kit | {
        "tag": "",
        "design": cut(kit["design"]),
        "phrases": {name: one(wording) for name, wording in kit["phrases"].items() if f'"{name}"' in script},
        "pictures": {name: svg for name, svg in pictures().items() if name in drawn or f'"{name}"' in script},
        "voices": {text: voice for text, voice in kit["voices"].items() if text in said},
    }
