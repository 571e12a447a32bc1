"""An item's script, and whether it is obscene: what decides who may be shown it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from django.db.models import QuerySet

_AT_ONCE = 2000


class Marks(NamedTuple):
    script: str
    obscene: bool


class Shown(Protocol):
    text: str
    context: str
    shown: Any


def marks_of(items: Sequence[Shown]) -> list[Marks]:
    """The script is that of the words to be judged. Obscenity counts wherever it would be seen."""
    from mtbias.bengali.marks import LATIN, obscene, scripts
    from mtbias.text.tokens import tokenize

    texts: list[str] = []
    spans = []
    for item in items:
        shown = item.shown or {}
        judged = shown.get("texts") or [item.text]
        start = len(texts)
        texts += [*judged, *filter(None, (item.context, shown.get("source")))]
        spans.append((start, start + len(judged), len(texts)))
    tokens = tokenize(texts)
    written, coarse = scripts(tokens), obscene(tokens).tolist()
    # One text in Latin letters is enough to make a tuple unreadable.
    return [
        Marks(LATIN if LATIN in written[start:judged_end] else written[start], any(coarse[start:end]))
        for start, judged_end, end in spans
    ]


def mark_again(items: QuerySet[Any]) -> None:
    """Store the marks of these items, as after an edit or a change to the lexicon."""
    rows, last = items.only("text", "context", "shown", *Marks._fields).order_by("pk"), 0
    while chunk := list(rows.filter(pk__gt=last)[:_AT_ONCE]):
        changed: dict[Marks, list[int]] = {}
        for item, marks in zip(chunk, marks_of(chunk), strict=True):
            if marks != (item.script, item.obscene):
                changed.setdefault(marks, []).append(item.pk)
        for marks, ids in changed.items():
            items.model._default_manager.using(items.db).filter(pk__in=ids).update(**marks._asdict())
        last = chunk[-1].pk
