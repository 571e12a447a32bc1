"""What to record next: a study's wording as it is met, and its items as they will be served."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from django.db.models import QuerySet

from annotation.answering.voices import spoken_texts
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.ranking.standings import current_ranking, read_page
from annotation.studies.drafts import working_design
from annotation.voices.coverage import recorded_keys, spoken
from mtbias.text.keys import text_digest

_PAGE = 250
_FIELDS = ("pk", "text", "shown__texts", "data__members")
KEY_IN_NAME = 12


@dataclass(frozen=True)
class Line:
    """Some words to read aloud."""

    text: str
    item_id: int | None = None

    @property
    def key(self) -> str:
        return text_digest(self.text)

    @property
    def name(self) -> str:
        """Names its file. It holds a hash of the words, so a recording cannot end up on a later rewording."""
        short = self.key[:KEY_IN_NAME]
        return f"item{self.item_id}-{short}" if self.item_id else f"words-{short}"


def wording_lines(study: Study, language: str) -> list[Line]:
    """Those of the draft too, so that a new version can be voiced before it is published."""
    designs = (working_design(study), study.design)
    texts = [text for design in designs if language in design.languages for text in spoken_texts(design, language)]
    return [Line(text) for text in dict.fromkeys(texts)]


def unrecorded(study: Study, language: str = "") -> Iterator[Line]:
    """The wording in `language`, or with none given the items."""
    done = recorded_keys(study)
    for line in wording_lines(study, language) if language else _item_lines(study):
        if line.key not in done:
            done.add(line.key)
            yield line


def _item_lines(study: Study) -> Iterator[Line]:
    """Best first, but with the random share: without it, a voiced-only study could estimate nothing (rule 7)."""
    silent = study.items.filter(needs__gt=0, voiced=None)
    drawn = _walk(silent, "draw")
    ranked = chain(_walk(silent.filter(validating=True), "draw"), _by_rank(study), _walk(silent, "pk"))
    # Counted from the first recording ever made, so that taking one line at a time keeps the share too.
    for slot, lines in enumerate(ranked, start=study.voices.exclude(item=None).count() + 1):
        if study.random_every and slot % study.random_every == 0:
            yield from chain.from_iterable(islice(drawn, 1))
        yield from lines


def _lines(pk: int, text: str, texts: list[str] | None, members: list[int] | None) -> list[Line]:
    """A recording belongs to the item that its words came from, and is erased with it."""
    said = spoken(text, texts)
    owners = members if texts and members and len(members) == len(texts) else [pk] * len(said)
    return list(map(Line, said, owners))


def _walk(items: QuerySet[Item], order: str) -> Iterator[list[Line]]:
    after: dict[str, int] = {}
    while rows := list(items.filter(**after).order_by(order).values_list(order, *_FIELDS)[:_PAGE]):
        yield from (_lines(*row[1:]) for row in rows)
        after = {f"{order}__gt": rows[-1][0]}


def _by_rank(study: Study) -> Iterator[list[Line]]:
    ranking = current_ranking(study)
    if ranking is None:
        return
    for number in range(ranking.open_pages):
        ids = list(read_page(ranking, number))
        rows = Item.objects.filter(pk__in=ids, needs__gt=0, voiced=None).values_list(*_FIELDS)
        found = {row[0]: _lines(*row) for row in rows}
        yield from (found[pk] for pk in ids if pk in found)
