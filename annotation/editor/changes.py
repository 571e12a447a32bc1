"""What differs between two designs, for someone about to publish or reading the history."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from annotation.design.background import background_of
from annotation.design.parts import Design
from annotation.design.phrases import language_name

PARTS = {
    "languages": _("Languages"),
    "welcome": _("Welcome"),
    "warning": _("Warning of offensive text"),
    "consent": _("Consent"),
    "story": _("Story"),
    "practice": _("Practice"),
    "questions": _("Questions"),
    "found": _("What counts as a find"),
    "fits": _("What counts as a find"),
    "stereotype": _("What counts as a find"),
    "phrases": _("Phrases"),
    "pictures": _("Your own pictures"),
    "guidelines": _("Guidelines"),
    "asks_background": _("Asking for background on phones"),
    "background": _("Background"),
}
SETTINGS = {
    "type": _("Kind of question"),
    "prompt": _("Question"),
    "help": _("Help"),
    "options": _("Options"),
    "label": _("On the button"),
    "picture": _("Picture"),
    "unsure": _("Means “I can't tell”"),
    "when": _("Ask it only after these answers"),
    "question": _("Question"),
    "values": _("Answers"),
    "optional": _("May be left unanswered"),
    "voice": _("May be said aloud"),
    "take_part": _("To take part"),
    "record": _("To be recorded"),
    "publish": _("To have answers published"),
    "text": _("Text"),
    "answer": _("What most people would answer"),
    "asked": _("Asked"),
    "explanation": _("Explanation"),
}


@dataclass(frozen=True)
class Change:
    part: str
    place: str
    before: str
    after: str


def changes_between(before: Design, after: Design) -> list[Change]:
    old, new = (_flatten(_content(design)) for design in (before, after))
    paths = sorted(old | new, key=lambda path: ["format", *PARTS].index(path[0]))
    return [
        Change(str(PARTS[path[0]]), _place(path, after, before), _said(path, old, before), _said(path, new, after))
        for path in paths
        if old.get(path) != new.get(path)
    ]


def _said(path: tuple[str, ...], values: dict[tuple[str, ...], str], design: Design) -> str:
    """A list of questions or of options goes by their words, with their names in exports."""
    if path == ("questions",):
        named = [(one.prompt, one.name) for one in design.questions]
    elif path in values and path[0] == "questions" and path[2:] == ("options",):
        named = [(one.label, one.value) for one in design.by_name[path[1]].options]
    elif path in values and path[0] == "background" and path[2:] == ("options",):
        named = [(choice.label, choice.value) for choice in background_of(design)[path[1]].options]
    else:
        return values.get(path, "")
    return "\n".join(f"{design.say(wording, get_language())} ({name})" for wording, name in named)


def _place(path: tuple[str, ...], *designs: Design) -> str:
    """In the words of the editor, and of the questions and options themselves."""
    steps, said = list(path[1:]), []
    if path[0] == "questions" and steps:
        name = steps.pop(0)
        design = next(one for one in designs if name in one.by_name)
        said.append(design.say(design.by_name[name].prompt, get_language()))
        if steps[:1] == ["options"] and steps[1:]:
            options = (option for one in designs if name in one.by_name for option in one.by_name[name].options)
            said.append(design.say(next(one for one in options if one.value == steps[1]).label, get_language()))
            del steps[:2]
    if path[0] == "background" and steps:
        said.append(designs[0].say(background_of(designs[0])[steps[0]].label, get_language()))
        steps = steps[2:] if steps[1:2] == ["options"] and steps[2:] else steps[1:]
    languages = {code: language_name(code) for one in designs for code in one.languages}
    named = (str(SETTINGS.get(step) or languages.get(step) or step.replace("_", " ")) for step in steps)
    return ", ".join([*said, *named])


def changed_parts(before: Design, after: Design) -> list[str]:
    return list(dict.fromkeys(change.part for change in changes_between(before, after)))


def _content(design: Design) -> dict[str, Any]:
    digests = {name: hashlib.sha256(image.encode()).hexdigest()[:8] for name, image in design.pictures.items()}
    # All of the background, so that an edit shows as what it changes in the shipped list.
    background = [part.model_dump(mode="json") for part in background_of(design).values()]
    return design.model_dump(mode="json") | {"pictures": digests, "background": background}


def _flatten(value: Any, path: tuple[str, ...] = ()) -> dict[tuple[str, ...], str]:
    if isinstance(value, dict):
        inner = {key: one for key, one in value.items() if key not in ("name", "value") or len(path) == 1}
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        # Questions and options go by name, so that moving one is a single change.
        names = [one.get("name") or one.get("value") or str(number) for number, one in enumerate(value, 1)]
        inner = dict(zip(names, value, strict=True))
        if value[0].keys() & {"name", "value"}:
            return {path: ", ".join(names)} | _flatten_each(inner, path)
    else:
        text = ", ".join(value) if isinstance(value, list) else "✓" if value is True else str(value or "")
        return {path: text} if text else {}
    return _flatten_each(inner, path)


def _flatten_each(values: dict[str, Any], path: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    return {inner: text for key, value in values.items() for inner, text in _flatten(value, (*path, key)).items()}
