"""What differs between two designs, for someone about to publish or reading the history."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.design.parts import Design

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
    "phrases": _("Phrases"),
    "pictures": _("Your own pictures"),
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
        Change(str(PARTS[path[0]]), " › ".join(path[1:]), old.get(path, ""), new.get(path, ""))
        for path in paths
        if old.get(path) != new.get(path)
    ]


def changed_parts(before: Design, after: Design) -> list[str]:
    return list(dict.fromkeys(change.part for change in changes_between(before, after)))


def _content(design: Design) -> dict[str, Any]:
    digests = {name: hashlib.sha256(image.encode()).hexdigest()[:8] for name, image in design.pictures.items()}
    return design.model_dump(mode="json") | {"pictures": digests}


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
