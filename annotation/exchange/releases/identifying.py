"""The items of a coming release that seem to identify someone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from annotation.database import in_chunks
from annotation.exchange.importing.names import listed_names
from annotation.exchange.releases.options import Options
from annotation.exchange.releases.publishable import publishable_texts
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.tuples.making import METHOD as TUPLES
from mtbias.messages import Message
from mtbias.text.personal import find_details, is_contact


@dataclass(frozen=True)
class Suspect:
    item: Item
    details: list[str]
    """The words that were found, wherever in the item they are."""


def suspects_in(study: Study, options: Options) -> list[Suspect]:
    """Only what a release with these options would hold is looked at. A tuple's texts stand for it."""
    shown = sorted({text for texts in publishable_texts(study, leave_out=options.leave_out).values() for text in texts})
    names, suspects = listed_names(study), []
    for chunk in in_chunks(shown):
        items = study.items.filter(pk__in=chunk).exclude(batch__method=TUPLES).order_by("pk")
        for item in items.only("study", "ident", "text", "context", "shown", "data"):
            texts = _strings([item.text, item.context, item.shown, item.data if options.extra_data else None])
            found = [text[one.start : one.end] for text in texts for one in find_details(text, names)]
            if details := list(dict.fromkeys([*found, *filter(is_contact, [item.ident])])):
                suspects.append(Suspect(item, details))
    return suspects


def warning_about(suspects: list[Suspect]) -> Message | None:
    if not suspects:
        return None
    said = Message("Personal details seem to be in {n:,} item(s). Look at them before you share it.", n=len(suspects))
    numbers = ", ".join(str(one.item.pk) for one in suspects[:20]) + (", ..." if len(suspects) > 20 else "")
    return said.in_commands(
        f"{said} Their numbers: {numbers}. `uthan item redact` erases words, and recalls the release. "
        "Names in running text are not found."
    )


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
