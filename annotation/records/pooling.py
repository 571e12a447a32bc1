"""A study's pooled questions, and its stored answers read in their terms."""

import json
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotation.design.pooling import Pool, Version
from annotation.design.types import SPANS
from annotation.models.answers import Answer, How
from annotation.models.revisions import Revision
from annotation.models.studies import Study, designs_by_digest
from annotation.records import queries
from annotation.records.wordings import carry_spans


class Response(NamedTuple):
    item: int
    person: int
    version: int
    values: dict[str, Any]
    """Pooled, and shared between responses: never change it."""
    milliseconds: int | None
    """Time on screen, where the person was alone with the phone."""

    def to(self, asked: Any) -> Any:
        return self.values.get(asked.name)


def pool_of(study: Study) -> Pool:
    """One query, however many versions there are."""
    return _pool(tuple(queries.versions_of(study)))


@lru_cache(maxsize=64)
def _pool(rows: tuple[queries.VersionRow, ...]) -> Pool:
    designs = designs_by_digest({row.digest for row in rows})
    return Pool.of(
        Version(row.version, designs[row.digest], json.loads(row.identities), bool(row.set_aside)) for row in rows
    )


class Reading:
    """Turns stored values into today's: its names, its export values, and spans on the item's text as it is now."""

    def __init__(self, study: Study) -> None:
        self.study, self.pool = study, pool_of(study)
        self._spans = [name for name, asked in self.pool.questions.items() if asked.kind is SPANS]
        # Most answers are the same few strings, so each is parsed, and kept, once.
        self._parsed = lru_cache(maxsize=4096)(lambda version, text: self.pool.pooled(version, json.loads(text)))

    @cached_property
    def earlier_texts(self) -> dict[tuple[int, int], tuple[str, str]]:
        """By item and revision, the text then and the text now."""
        rows = Revision.objects.filter(item__study=self.study).values_list("item", "number", "text", "item__text")
        return {(item, number): (then, now) for item, number, then, now in rows}

    def values(self, item: int, version: int, revision: int, stored: str) -> dict[str, Any]:
        values = self._parsed(version, stored)
        if self._spans and (texts := self.earlier_texts.get((item, revision))):
            return values | {name: carry_spans(values[name], *texts) for name in self._spans if name in values}
        return values

    def responses(self, answers: QuerySet[Answer]) -> Iterator[Response]:
        """In order of arrival. Someone who was asked again, for a new first question, counts once for each question."""
        repeats = len({asked.identity for asked in self.pool.leaders.values()}) > 1
        said: dict[tuple[int, int], frozenset[str]] = {}
        names: Callable[[tuple[str, ...]], frozenset[str]] = cache(frozenset)
        columns = ("item", "participant", "version", "revision", Cast("values", TextField()), "how", "duration")
        for item, person, version, revision, text, how, ms in (
            answers.order_by("pk").values_list(*columns).iterator(5000)
        ):
            values = self.values(item, version, revision, text)
            if repeats:
                if before := said.get((item, person), ()):
                    values = {name: value for name, value in values.items() if name not in before}
                said[item, person] = names((*before, *values))
            yield Response(item, person, version, values, ms if how == How.ALONE else None)
