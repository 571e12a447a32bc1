"""Answers to an item whose words have since been edited or redacted."""

from collections.abc import Collection
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import regex
from django.utils.crypto import salted_hmac

from annotation.models.revisions import Revision
from annotation.records.queries import LockedItem
from annotation.records.shapes import AnswerRecord
from mtbias.errors import UserError
from mtbias.text.keys import search_key

Span = dict[str, Any]
BLOCK = "█"
_PIECE = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+|.", regex.DOTALL)


def pieces(text: str) -> list[str]:
    """Its words, and each character between them."""
    return _PIECE.findall(text)


def changes(then: str, now: str) -> list[tuple[str, int, int, int, int]]:
    """Like difflib's opcodes, in code points, with no word cut in two."""
    old, new = pieces(then), pieces(now)
    starts = [_starts(old), _starts(new)]
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(how, starts[0][a], starts[0][b], starts[1][c], starts[1][d]) for how, a, b, c, d in steps]


def _starts(parts: list[str]) -> list[int]:
    starts = [0]
    for part in parts:
        starts.append(starts[-1] + len(part))
    return starts


def carry_spans(spans: list[Span], then: str, now: str) -> list[Span]:
    """The same marks on the edited text. One covers what replaced its words, and goes if they were only deleted."""
    steps, places = changes(then, now), set()
    for span in spans:
        covered = []
        for how, a, b, c, d in steps:
            start, end = max(span["start"], a), min(span["end"], b)
            if start < end and c < d:
                covered += [c + start - a, c + end - a] if how == "equal" else [c, d]
        if covered and now[min(covered) : max(covered)].strip():
            places.add((min(covered), max(covered)))
    return [{"start": start, "end": end, "text": now[start:end]} for start, end in sorted(places)]


@lru_cache(maxsize=2**16)
def word_digest(word: str) -> str:
    """Keyed by the installation's secret, so that the database alone cannot be searched for a guessed name."""
    return salted_hmac("uthan.redacted", search_key(word), algorithm="sha256").hexdigest()[:20]


def block_out(value: Any, erased: Collection[str]) -> Any:
    """Text, or JSON's values, without the words that have these digests. Lengths stay, and so offsets do."""
    if isinstance(value, str):
        return "".join(_blocked(piece, erased) for piece in pieces(value))
    if isinstance(value, dict):
        return {key: block_out(inner, erased) for key, inner in value.items()}
    return [block_out(inner, erased) for inner in value] if isinstance(value, list) else value


def _blocked(word: str, erased: Collection[str]) -> str:
    """A name is known with an ending too, as in রহিমার."""
    stems = (word[:length] for length in range(len(word), max(len(word) - 5, 2), -1))
    return BLOCK * len(word) if word.strip() and any(word_digest(one) in erased for one in {word, *stems}) else word


def without_erased(values: Any, text: str, erased: Collection[str], written: Collection[str]) -> Any:
    """An answer's values once a redaction has left `text` of what it was given to. `written` names its free texts."""
    if not isinstance(values, dict):
        return values
    return {name: _written(one, erased) if name in written else _requoted(one, text) for name, one in values.items()}


def _written(value: Any, erased: Collection[str]) -> Any:
    if isinstance(value, dict) and "text" in value:
        return value | {"text": block_out(value["text"], erased)}
    return block_out(value, erased)


def _requoted(value: Any, text: str) -> Any:
    if isinstance(value, list):
        return [_requoted(one, text) for one in value]
    if isinstance(value, dict) and "text" in value and type(value.get("start")) is type(value.get("end")) is int:
        return value | {"text": text[value["start"] : value["end"]]}
    return value


def as_it_was_asked(
    item: LockedItem, answer: AnswerRecord, written: Collection[str], *, by_phone: bool
) -> tuple[int, str, dict[str, Any], Any]:
    """The revision that an answer was given to, its text, what else was shown, and the values fit to keep.

    A phone that names no revision has the item as it first came. A sheet that names none is about today's.
    """
    revision = answer.revision if by_phone or "revision" in answer.model_fields_set else item.revision
    if revision == item.revision:
        return revision, item.text, item.shown, answer.values
    since = list(Revision.objects.filter(item=item.id, number__gte=revision).order_by("number"))
    if not since:
        raise UserError("It answers an edit of the item that this server does not have.")
    erased = {digest for one in since for digest in one.erased}
    values = without_erased(answer.values, since[0].text, erased, written) if erased else answer.values
    return revision, since[0].text, since[0].shown, values
