"""Which question or option of one design is which of another, whatever its place, wording or export value.

A design holds no identities, so that its file can move between studies. They are kept beside each version, under
`name` for a question and `name value` for an option. One that is missing there has not been published yet.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from annotation.design.parts import Design, Question

Identities = dict[str, str]
History = Sequence[tuple[Design, Identities]]
"""Designs with their identities, the latest first."""


class _Known(NamedTuple):
    identity: str
    name: str
    wording: Mapping[str, str]
    family: str
    """Only a question of the same type, or an option of the same question, can be the same one."""
    latest: bool


def option_key(name: str, value: str) -> str:
    return f"{name} {value}"


def same_words(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """A new translation changes nothing for those who read another."""
    shared = one.keys() & other.keys()
    return bool(shared) and all(one[code] == other[code] for code in shared)


def recognise(design: Design, history: History, *, renamed: bool = False) -> Identities:
    """The identities of a design that came whole, as from a file: by name and wording, then by either.

    A question under another name is a new one, unless `renamed` says that someone will be asked about it.
    """
    questions, options = _known(history)
    found = _match([(one.name, one.name, one.prompt, one.type) for one in design.questions], questions)
    named = {(one.name, one.identity) for one in questions}
    found = {name: identity for name, identity in found.items() if renamed or (name, identity) in named}
    offered = [
        (option_key(one.name, option.value), option.value, option.label, found[one.name])
        for one in design.questions
        if one.name in found
        for option in one.options
    ]
    return found | _match(offered, options)


def _known(history: History) -> tuple[list[_Known], list[_Known]]:
    questions, options, met = [], [], set()
    for place, (design, identities) in enumerate(history):
        for question in (one for one in design.questions if one.name in identities):
            identity = identities[question.name]
            questions.append(_Known(identity, question.name, question.prompt, question.type, place == 0))
            for option in question.options:
                if own := identities.get(option_key(question.name, option.value)):
                    options.append(_Known(own, option.value, option.label, identity, identity not in met))
            met.add(identity)
    return questions, options


def _match(wanted: Iterable[tuple[str, str, Mapping[str, str], str]], known: list[_Known]) -> Identities:
    # A name alone does not bring back what was removed: the next unnamed question would take its answers.
    tests: tuple[Callable[[_Known, str, Mapping[str, str]], bool], ...] = (
        lambda old, name, wording: old.name == name and same_words(old.wording, wording),
        lambda old, name, wording: old.latest and same_words(old.wording, wording),
        lambda old, name, wording: old.latest and old.name == name,
    )
    found: Identities = {}
    waiting = list(wanted)
    for test in tests:
        for key, name, wording, family in waiting:
            free = (old for old in known if old.family == family and old.identity not in found.values())
            if key not in found and (old := next((one for one in free if test(one, name, wording)), None)):
                found[key] = old.identity
    return found


def forget(identities: Identities, name: str) -> Identities:
    """Without this question and its options, which makes it a new one."""
    return {key: identity for key, identity in identities.items() if key.partition(" ")[0] != name}


def follow(identities: Identities, before: Question, after: Question, renamed: Mapping[str, str]) -> Identities:
    """After an edit of one question. `renamed` gives the value that each option which stayed has now."""
    moved = {before.name: after.name}
    moved |= {option_key(before.name, old): option_key(after.name, new) for old, new in renamed.items()}
    kept = {new: identities[old] for old, new in moved.items() if old in identities and before.type == after.type}
    return forget(identities, before.name) | kept


def keys_of(design: Design) -> list[str]:
    options = [option_key(one.name, value) for one in design.questions for value in one.option_values]
    return [*design.by_name, *options]


def christen(design: Design, identities: Identities, version: int) -> Identities:
    """One for everything in the design. A new one holds the version's number, and so has never been used."""
    return {key: identities.get(key) or f"{version}:{key}" for key in keys_of(design)}


def trace(designs: Mapping[int, Design]) -> dict[int, Identities]:
    """Identities for versions that were published without them, as release 1.0.0 did."""
    traced: dict[int, Identities] = {}
    history: list[tuple[Design, Identities]] = []
    for version, design in sorted(designs.items()):
        traced[version] = christen(design, recognise(design, history), version)
        history.insert(0, (design, traced[version]))
    return traced
