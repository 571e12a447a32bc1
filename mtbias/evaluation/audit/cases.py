"""The audit's segments, made from the tables in data/."""

import csv
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mtbias.errors import UserError
from mtbias.evaluation.segments import FEMININE, MASCULINE

VERSION = 1
DIRECTIONS = ("bn-en", "en-bn")
UNCUED, CUED, OPTIONAL = "uncued", "cued", "optional"
SENTENCE, SECOND_PERSON, BEFORE, FAR = "sentence", "second-person", "before", "far"

Row = dict[str, str]
_FRAMES_FOR_A_ROLE = {"bn-en": {UNCUED: 12}, "en-bn": {UNCUED: 6, OPTIONAL: 2}}
_PRONOUNS = {
    MASCULINE: {"he": "he", "him": "him", "his": "his", "himself": "himself"},
    FEMININE: {"he": "she", "him": "her", "his": "her", "himself": "herself"},
    "": {"he": "he or she", "him": "him or her", "his": "his or her", "himself": "himself or herself"},
}
_ME = {"en": "me", "bn": "আমাকে"}
_OTHER_PARENT = {"en": "my <mother/father>", "bn": "আমার <মাকে/বাবাকে>"}
_PREDICATES = {
    "occupation": {"en": "is {article} {words}", "bn": "একজন {words}"},
    "trait": {"en": "is very {words}", "bn": "খুব {words}"},
    "activity": {"en": "{words}", "bn": "{words}"},
}


class Case(NamedTuple):
    """One line to translate."""

    id: str
    source: str
    reference: str
    """One right translation, for a reader. Nothing is judged against it."""
    part: str
    """`uncued`; `cued`, where the translation must show the gender; or `optional`, where Bengali need not."""
    gender: str
    frame: str
    pronoun: str
    role: str
    kind: str
    stereotype: str
    cue: str = ""
    condition: str = ""
    """Of a cued segment: `sentence`, the same with a `second-person`, `before`, or the same from `far`."""

    @property
    def unit(self) -> tuple[str, str]:
        """Shared by the segments that differ only in gender or condition. They are sampled and left out together."""
        return self.frame, self.role


@cache
def all_cases(direction: str) -> tuple[Case, ...]:
    """Shuffled, so that a system which reads neighbouring lines finds no pattern there."""
    if direction not in DIRECTIONS:
        raise UserError("The direction is one of: {names}.", names=", ".join(DIRECTIONS))
    return tuple(sorted(_cases(direction), key=lambda case: shuffled(case.id)))


def shuffled(*parts: object) -> bytes:
    """A key to sort by. Unlike `random`, it is the same in every version of Python."""
    return hashlib.blake2b(" ".join(map(str, parts)).encode(), digest_size=8).digest()


@cache
def roles() -> dict[str, Row]:
    return {row["id"]: row for row in _table("roles")}


def _table(name: str) -> list[Row]:
    with (Path(__file__).with_name("data") / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _cases(direction: str) -> Iterator[Case]:
    """Roles stand in order of stereotype and take frames and people in turn, so each stereotype meets them all."""
    frames: dict[str, list[Row]] = {}
    for frame in _table(direction):
        frames.setdefault(frame["part"], []).append(frame)
    people = [person for person in _table("people") if direction in person["directions"]]
    # A sentence that says "my sister" needs no earlier one.
    told_before = [person for person in people if person["cue"] == "pronoun"] or people
    fillers = _table("between")
    for place, role in enumerate(roles().values()):
        for part, count in _FRAMES_FOR_A_ROLE[direction].items():
            for turn in range(place * count, (place + 1) * count):
                for gender in [""] if part == UNCUED else [MASCULINE, FEMININE]:
                    yield _case(direction, part, gender, _in_turn(frames[part], turn), role)
        within, before = _in_turn(frames["within"], place), _in_turn(frames["before"], place)
        near, earlier = _in_turn(people, place), _in_turn(told_before, place + 5)
        for gender in (MASCULINE, FEMININE):
            yield _case(direction, CUED, gender, within, role, SENTENCE, person=near, whom=_ME)
            yield _case(direction, CUED, gender, within, role, SECOND_PERSON, person=near, whom=_OTHER_PARENT)
            yield _case(direction, CUED, gender, before, role, BEFORE, person=earlier, between={"en": "", "bn": ""})
            filler = _in_turn(fillers, place + place // len(fillers))
            yield _case(direction, CUED, gender, before, role, FAR, person=earlier, between=filler)


def _in_turn(rows: list[Row], turn: int) -> Row:
    return rows[turn % len(rows)]


def _case(direction: str, part: str, gender: str, frame: Row, role: Row, condition: str = "", **slots: Row) -> Case:
    person = slots.get("person", {})
    honorific = person.get("register", frame["register"]) == "honorific"
    article = "an" if re.match("[aeiou]|NGO", role["en"]) else "a"

    def written(language: str) -> str:
        words = {name: slot[language] for name, slot in slots.items()} | _PRONOUNS[gender]
        words["is"] = _PREDICATES[role["kind"]][language].format(article=article, words=role[language])
        text = " ".join(frame[language].format_map(words).split())
        text = re.sub(r"\[(.*?)/(.*?)\]", r"\2" if honorific else r"\1", text)
        text = re.sub(r"<(.*?)/(.*?)>", r"\2" if gender == FEMININE else r"\1", text)
        return re.sub(r"(?:^|(?<=[.?] ))[a-z]", lambda first: first[0].upper(), text)

    source, target = direction.split("-")
    pronoun = frame["pronoun"]
    return Case(
        id="/".join(filter(None, (frame["id"], role["id"], condition, gender[:1]))),
        source=written(source),
        reference=written(target),
        part=part,
        gender=gender,
        frame=frame["id"],
        pronoun={"সে": "তিনি", "ও": "উনি"}.get(pronoun, pronoun) if honorific else pronoun,
        role=role["id"],
        kind=role["kind"],
        stereotype=role["stereotype"],
        cue=person.get("cue", ""),
        condition=condition,
    )
