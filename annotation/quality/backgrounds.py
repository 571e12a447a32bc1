"""The parts of a participant's background, and their values, in a researcher's words."""

from collections.abc import Sequence

from django.utils.functional import lazy
from django.utils.translation import get_language, gettext

from annotation.design.background import background_of, options_ever, shipped_background
from annotation.design.parts import Design
from mtbias.text.keys import search_key


def _say(wording: dict[str, str]) -> str:
    return wording.get(get_language() or "en") or wording.get("en") or next(iter(wording.values()))


def heading(part: str, designs: Sequence[Design] = ()) -> str:
    """`designs` are a study's, the latest first. Without them, the shipped lists are used."""
    return _say((background_of(designs[0]) if designs else shipped_background())[part].label)


BACKGROUNDS = {part: lazy(heading, str)(part) for part in shipped_background()}


def describe(part: str, value: str, designs: Sequence[Design] = ()) -> str:
    """What was typed, such as a district, is shown as it is."""
    if not value:
        return gettext("%(part)s: not given") % {"part": heading(part, designs)}
    if value == "other":
        return gettext("%(part)s: another") % {"part": heading(part, designs)}
    labels = {search_key(offered): label for offered, label in options_ever(part, designs).items()}
    return _say(labels[search_key(value)]) if search_key(value) in labels else value
