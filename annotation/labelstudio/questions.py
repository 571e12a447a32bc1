"""Someone else's project as a design: from its labelling config, or failing that from what its annotations say."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from annotation.design.parts import MARKS, Design, check_design
from annotation.design.types import CHOICE, MULTI, SCALE, SPANS, TEXT, Kind
from annotation.labelstudio.results import of_a_span, question_name
from annotation.labelstudio.shapes import Task
from mtbias.errors import UserError
from mtbias.messages import Message

BY_ADDRESS = Message(
    "The project's tasks hold the addresses of files, and not their texts. Put each text in its task's data, and "
    "export again."
)
_STARS = 5
_MOST_OPTIONS = 100
# By the name of the tag, in small letters, which is also a result's `type`. The first question gives an item's label.
_TYPES = {"choices": CHOICE, "rating": SCALE, "labels": SPANS, "textarea": TEXT}
# A choice made of each span marks it as a label does. Stars or words for each span have no place in a design.
_OF_EACH_SPAN = {"choices": SPANS, "labels": SPANS}


@dataclass
class Control:
    kind: Kind
    prompt: str
    options: dict[str, str] = field(default_factory=dict)
    """What a result says, and what was shown for it."""
    several: bool = False

    def rate_up_to(self, stars: int) -> None:
        self.options |= {str(star): str(star) for star in range(1, min(stars, _MOST_OPTIONS) + 1)}


def _tags(config: str) -> list[Element]:
    # Entities are declared only in a doctype, and a few of them can stand for gigabytes.
    if "<!DOCTYPE" in config:
        raise UserError("The labelling config has a DOCTYPE, which Label Studio never writes.")
    try:
        return list(fromstring(config.strip("\ufeff \r\n\t")).iter()) if config.strip() else []
    except ParseError as error:
        raise UserError("The labelling config is not readable as XML ({detail}).", detail=error) from None


def shown_fields(config: str) -> list[str]:
    """The fields of `data` that are shown as text, first those that are asked about."""
    tags = _tags(config)
    asked = {tag.get("toName") for tag in tags}
    texts = [tag for tag in tags if tag.tag.lower() in ("text", "hypertext") and tag.get("value", "").startswith("$")]
    if any(tag.get("valueType", "").lower() == "url" for tag in texts if tag.get("name") in asked):
        raise UserError(BY_ADDRESS)
    return [tag.attrib["value"][1:] for tag in sorted(texts, key=lambda tag: tag.get("name") not in asked)]


def controls_in_config(config: str) -> dict[str, Control]:
    controls, header = {}, ""
    for tag in _tags(config):
        if tag.tag.lower() == "header" and "$" not in tag.get("value", "$"):
            header = header or tag.attrib["value"].strip()
        elif tag.tag.lower() in _TYPES and (name := tag.get("name")):
            kind = (_OF_EACH_SPAN if tag.get("perRegion", "").lower() == "true" else _TYPES).get(tag.tag.lower())
            if kind is None:
                continue
            control = Control(kind, header or name, several=tag.get("choice") == "multiple")
            for option in tag.iter():
                if option.tag.lower() in ("choice", "label") and (shown := option.get("value", "").strip()):
                    control.options[option.get("alias") or shown] = shown
            if control.kind is SCALE:
                stars = tag.get("maxRating", "")
                control.rate_up_to(int(stars) if stars.isdecimal() else _STARS)
            controls[name], header = control, ""
    return controls


def controls_in_use(tasks: Iterable[Task]) -> dict[str, Control]:
    """Options that nobody chose cannot be known this way."""
    controls: dict[str, Control] = {}
    for results in (annotation.result for task in tasks for annotation in task.annotations):
        for result in results if isinstance(results, list) else ():
            with suppress(AttributeError, KeyError, TypeError, ValueError, OverflowError):
                name, value = str(result["from_name"]), result["value"]
                control = controls.setdefault(
                    name, Control((_OF_EACH_SPAN if of_a_span(value) else _TYPES)[result["type"]], name)
                )
                said = [str(one) for one in value.get("choices") or value.get("labels") or ()]
                control.options |= {one: one for one in said if one.strip()}
                control.several |= len(said) > 1
                if control.kind is SCALE:
                    control.rate_up_to(max(_STARS, int(value["rating"])))
    return controls


def with_questions(design: Design, controls: dict[str, Control]) -> Design:
    """`design` with these in place of its own questions. All are optional, as they are in Label Studio."""
    order, language = list(_TYPES.values()), design.languages[0]
    ordered = sorted(controls.items(), key=lambda named: (order.index(named[1].kind), named[1].several))
    questions = [one for name, control in ordered for one in _questions(question_name(name), control, language)]
    if not questions:
        raise UserError("The project has no choices, ratings, labelled spans or text areas to take as questions.")
    emptied: dict[str, Any] = {"story": [], "practice": [], "found": []} | dict.fromkeys(MARKS)
    return check_design(design.model_dump(mode="json") | emptied | {"questions": questions})


def _questions(name: str, control: Control, language: str) -> list[dict[str, Any]]:
    question = {"name": name, "type": control.kind.name, "prompt": {language: control.prompt}, "optional": True}
    if control.kind is SPANS and len(control.options) > 1:
        return [
            question | {"name": f"{name}_{place}", "prompt": {language: label}}
            for place, label in enumerate(control.options, 1)
        ]
    if not control.kind.has_options:
        return [question]
    if not 2 <= len(control.options) <= _MOST_OPTIONS:
        raise UserError(
            '"{name}" must have 2 to {n} options; found {m}. With a file, give the project\'s labelling config as '
            "well.",
            name=control.prompt[:60],
            n=_MOST_OPTIONS,
            m=len(control.options),
        )
    values = [re.sub(r"[\s|,;]+", "-", said.strip())[:40] for said in control.options]
    if len(set(values)) < len(values):
        values = [f"{value[:36]}-{place}" for place, value in enumerate(values, 1)]
    labels = zip(values, control.options.values(), strict=True)
    options = [{"value": value, "label": {language: shown}} for value, shown in labels]
    return [question | {"type": (MULTI if control.several else control.kind).name, "options": options}]
