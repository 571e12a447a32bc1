"""Each edit takes a design and returns a new, valid one, or says what else in the design stands in its way."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import get_language

from annotation.design.background import shipped_background
from annotation.design.parts import MARKS, Design, check_design
from annotation.design.types import KINDS
from mtbias.errors import UserError

Data = dict[str, Any]
LISTS = ("story", "practice", "questions")


def replace(design: Design, **parts: Any) -> Design:
    return _settle(design.model_dump(mode="json") | parts)


def put(design: Design, part: str, place: int | None, entry: Data) -> Design:
    """Replace the entry at `place` in one of `LISTS`, or with None add it at the end."""
    data = design.model_dump(mode="json")
    _put(data[part], place, entry)
    return _settle(data)


def _put(entries: list[Data], place: int | None, entry: Data) -> None:
    if place is None:
        entries.append(entry)
    else:
        entries[place] = entry


def move(design: Design, part: str, place: int, step: int) -> Design:
    data = design.model_dump(mode="json")
    data[part].insert(max(place + step, 0), data[part].pop(place))
    return _settle(data, first_was=design.questions[0].name)


def remove(design: Design, part: str, place: int) -> Design:
    data = design.model_dump(mode="json")
    del data[part][place]
    if not data["questions"]:
        raise UserError("A study needs at least one question.")
    return _settle(data, first_was=design.questions[0].name)


def put_question(design: Design, place: int | None, question: Data, renamed: Mapping[str, str]) -> Design:
    """What refers to the question follows its new name, and its options' `renamed` values."""
    data = design.model_dump(mode="json")
    if place is not None:
        conditions = [*(data[mark] for mark in MARKS), *(one["when"] for one in data["questions"])]
        for condition in conditions:
            if condition and condition["question"] == design.questions[place].name:
                condition["question"] = question["name"]
                condition["values"] = [renamed.get(value, value) for value in condition["values"]]
    if place == 0:
        data["found"] = [renamed.get(value, value) for value in data["found"]]
        for example in data["practice"]:
            example["answer"] = renamed.get(example["answer"], example["answer"])
    _put(data["questions"], place, question)
    return _settle(data)


def put_background(design: Design, part: Data) -> Design:
    """A design holds only the background questions that differ from the shipped ones."""
    edited = {one.name: one.model_dump(mode="json") for one in design.background} | {part["name"]: part}
    shipped = {name: one.model_dump(mode="json") for name, one in shipped_background().items()}
    return replace(design, background=[one for name, one in (shipped | edited).items() if one != shipped[name]])


def set_languages(design: Design, languages: Sequence[str]) -> Design:
    """Wording in a language that is dropped goes too: left unseen, it would come back out of date."""
    dropped = set(design.languages) - set(languages)

    def prune(value: Any) -> Any:
        if isinstance(value, list):
            return [prune(inner) for inner in value]
        if not isinstance(value, dict):
            return value
        return {key: prune(inner) for key, inner in value.items() if key not in dropped} or value

    data = prune(design.model_dump(mode="json"))
    phrases = {name: wording for name, wording in data["phrases"].items() if wording.keys() - dropped}
    return _settle(data | {"languages": list(languages), "phrases": phrases})


def _pictured(data: Data) -> list[Data]:
    return [*data["story"], *(option for question in data["questions"] for option in question["options"])]


def for_forms(design: Design) -> Data:
    """The design's content, with each of its own pictures in the place where it is used."""
    data = design.model_dump(mode="json")
    for entry in _pictured(data):
        entry["picture"] = design.pictures.get(entry["picture"], entry["picture"])
    return data


def _gather_pictures(data: Data) -> None:
    """Give each new picture a name, and forget those that nothing shows any longer."""
    names = {image: name for name, image in data["pictures"].items()}
    for entry in _pictured(data):
        if (image := entry["picture"] or "").startswith("data:"):
            entry["picture"] = names.setdefault(image, f"own_{hashlib.sha256(image.encode()).hexdigest()[:8]}")
            data["pictures"][entry["picture"]] = image
    shown = {entry["picture"] for entry in _pictured(data)}
    data["pictures"] = {name: image for name, image in data["pictures"].items() if name in shown}


def _settle(data: Data, first_was: str = "") -> Design:
    """Drop what only describes options that are gone, and refuse to strand a follow-up or a practice item."""
    options: dict[str, set[str]] = {}
    for question in data["questions"]:
        if (when := question["when"]) and not options.get(when["question"], set()).issuperset(when["values"]):
            raise UserError(
                "“{follower}” is asked only after an answer to an earlier question. Change or remove it first.",
                follower=question["prompt"].get(get_language()) or next(iter(question["prompt"].values())),
            )
        options[question["name"]] = {option["value"] for option in question["options"]}
    first = data["questions"][0]
    # Another question's "yes" means something else.
    offered = options[first["name"]] if first_was in ("", first["name"]) else set()
    if any(example["answer"] not in offered or KINDS[first["type"]].several for example in data["practice"]):
        raise UserError("The practice items are answers to the first question. Change or remove them first.")
    data["found"] = [value for value in data["found"] if value in offered]
    for mark in MARKS:
        if condition := data[mark]:
            condition["values"] = [one for one in condition["values"] if one in options.get(condition["question"], ())]
            data[mark] = condition if condition["values"] else None
    _gather_pictures(data)
    return check_design(data)
