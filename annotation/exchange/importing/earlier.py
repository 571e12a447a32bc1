"""How the rows of a file stand to the items that a study has already: by their ids, and by their gold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from annotation.database import in_chunks
from annotation.items.adding import NewItem
from annotation.models.items import Origin
from annotation.models.studies import Study
from mtbias.messages import Message

_EXAMPLES = 5


class Earlier:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._other_texts: list[str] = []
        self._other_gold: list[int | None] = []
        self._gained_gold = 0

    @cached_property
    def by_id(self) -> dict[str, list[tuple[int, str, int]]]:
        """The number, key and source of each item that has an id. The import under way is not among them."""
        origins = Origin.objects.filter(batch__source__study=self._study, batch__complete=True, taken_out=False)
        found = defaultdict(list)
        for ident, pk, key, source in origins.values_list("ident", "item", "item__key", "batch__source").iterator(5000):
            found[ident].append((pk, key, source))
        return found

    def compare(self, rows: Sequence[NewItem]) -> None:
        """Call it before the rows are added."""
        for row in rows:
            if row.ident and (holders := self.by_id.get(row.ident)) and row.key() not in (one[1] for one in holders):
                self._other_texts.append(row.ident)
        golden = [(row.key(), row) for row in rows if row.gold]
        gold: dict[str, str] = {}
        for chunk in in_chunks([key for key, _ in golden]):
            # One that was taken out takes this row's gold in place of its own.
            gold.update(self._study.items.filter(key__in=chunk, origins__taken_out=False).values_list("key", "gold"))
        for key, row in golden:
            self._gained_gold += gold.get(key) == ""
            gold[key] = gold.get(key) or row.gold
            if gold[key] != row.gold:
                self._other_gold.append(row.row)

    def warnings(self) -> Iterator[Message]:
        if ids := self._other_texts:
            said = Message(
                "The study has {n:,} of these ids with another text: {ids}. Each text is an item of its own. To change "
                "the earlier items instead, import the file with “Change the items that have these ids” ticked.",
                n=len(ids),
                ids=_some(ids),
            )
            yield said.in_commands(said.replace("“Change the items that have these ids” ticked", "--update"))
        if self._gained_gold:
            yield Message("Repeated texts that had no gold answer, and take this file's: {n:,}.", n=self._gained_gold)
        if rows := self._other_gold:
            yield Message(
                "In {n:,} row(s) the gold answer differs from the one that the text has already, which stands: {rows}.",
                n=len(rows),
                rows=_some(rows),
            )


def _some(values: Sequence[object]) -> str:
    return ", ".join(str(value)[:40] for value in values[:_EXAMPLES]) + (", ..." if len(values) > _EXAMPLES else "")
