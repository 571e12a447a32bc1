"""The fields of each kind of record. Unknown fields are ignored, so that a newer phone can talk to an older server."""

import hashlib
import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from annotation.models.answers import How, Outcome
from mtbias.errors import UserError

ID_PATTERN = r"^[A-Za-z0-9_.:-]{1,64}$"
_DEEPEST = 32
Id = Annotated[str, StringConstraints(pattern=ID_PATTERN)]
Short = Annotated[str, StringConstraints(max_length=150)]
Language = Annotated[str, StringConstraints(max_length=12)]
Number = Annotated[int, Field(strict=True, ge=1, lt=2**63)]


def _or_none(limit: int) -> BeforeValidator:
    """A broken clock or counter is no reason to hold an answer."""
    return BeforeValidator(lambda value: int(value) if type(value) in (int, float) and 0 <= value < limit else None)


class Record(BaseModel):
    id: Id
    person: Id


class AnswerRecord(Record):
    item: Number
    version: Number
    revision: Annotated[int, Field(strict=True, ge=0, lt=2**31)] = 0
    status: Outcome = Outcome.ANSWERED
    values: Any = None
    supersedes: Id | None = None
    partial: bool = False
    """It holds the person's own words, and they left before a question that is otherwise required."""
    how: How = How.ALONE
    seq: Annotated[int | None, _or_none(2**53)] = None
    at: Annotated[int | None, _or_none(2**53)] = None
    ms: Annotated[int | None, _or_none(2**31)] = None


class PersonRecord(Record):
    code: Short = ""
    language: Language = ""
    background: Annotated[dict[Short, Short], Field(max_length=20)] = {}


class ConsentRecord(Record):
    version: Number
    take_part: bool
    record: bool | None = None
    publish: bool | None = None
    how: Literal["tap", "voice", "paper"] = "tap"
    language: Language = ""
    clip: Id | None = None
    supersedes: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.: -]{1,2000}$")] | None = None
    """One id, or several with spaces between, as the server gave them to a phone that resumed the person."""


Shape = TypeVar("Shape", bound=BaseModel)


def parse(shape: type[Shape], content: Any) -> Shape:
    try:
        return shape.model_validate(content)
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(
            "The field `{name}` is wrong: {detail}.", name=".".join(map(str, problem["loc"])), detail=problem["msg"]
        ) from None


@dataclass(slots=True)
class Incoming:
    """A record as it came, with what is needed to file it even if it is nonsense."""

    content: Any
    id: str
    kind: str
    person: str
    payload: str
    digest: str
    too_deep: bool = False

    @classmethod
    def of(cls, content: Any) -> "Incoming":
        fields = content if isinstance(content, dict) else {}
        record_id, kind, person = (_name(fields.get(key)) for key in ("id", "kind", "person"))
        try:
            payload = _as_json(content)
        except RecursionError:
            payload = ""
        too_deep = False
        # Counting brackets is far quicker than walking the record, and few have so many.
        if not payload or payload.count("[") + payload.count("{") > _DEEPEST:
            content, whole = _cut(content, _DEEPEST), payload
            payload = _as_json(content)
            too_deep = payload != whole
        digest = hashlib.blake2b(payload.encode(), digest_size=16).hexdigest()
        return cls(content, record_id, kind if "kind" in fields else "answer", person, payload, digest, too_deep)

    def check_storable(self) -> None:
        if not self.id:
            raise UserError("The record has no id of up to 64 letters, digits and hyphens.")
        if self.too_deep:
            raise UserError(
                "The record is nested more than {depth} deep. What lies deeper is left out.", depth=_DEEPEST
            )
        # Only these can mean trouble, and looking for them is far quicker than walking the record.
        if any(sign in self.payload for sign in ("\\u0000", "\\ud", "NaN", "Infinity")) and not _storable(self.content):
            raise UserError("The record holds a character that is not text, or a number that is not one.")


def _as_json(content: Any) -> str:
    return json.dumps(content, sort_keys=True, separators=(",", ":"))


def _cut(value: Any, depth: int) -> Any:
    if isinstance(value, dict):
        return {key: _cut(inner, depth - 1) for key, inner in value.items()} if depth else "..."
    if isinstance(value, list):
        return [_cut(inner, depth - 1) for inner in value] if depth else "..."
    return value


def _name(value: Any) -> str:
    sound = isinstance(value, str) and len(value) <= 64 and value.isascii() and value.isprintable()
    return value if sound else ""


def _storable(content: Any) -> bool:
    try:
        text = json.dumps(content, ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        return False
    return b"\\u0000" not in text.replace(b"\\\\", b"")
