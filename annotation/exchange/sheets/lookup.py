"""Finding the item and the person that a row names, though a spreadsheet may have turned 007 into 7."""

import hashlib
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from annotation.models.items import Item, Origin
from annotation.models.people import Participant
from annotation.models.studies import Study
from mtbias.errors import UserError
from mtbias.text.keys import latin_digits, matching_key, search_key

_SEVERAL = 0
_LONGEST_CODE = 150

ANNOTATOR_FINDERS: list[Callable[[Study, str], Participant | None]] = []
"""Asked about a code that no participant has yet, such as one on a card whose phone has not synced."""


def loose(name: str) -> str:
    key = search_key(name).lstrip("'")
    number = re.fullmatch(r"0*([0-9]+)(\.0)?", key)
    return number[1] if number else key


def short_hash(*parts: object) -> str:
    return hashlib.blake2b("\n".join(map(str, parts)).encode(), digest_size=16).hexdigest()


class Items:
    """A study's items by any of their ids. `#12` is the item numbered 12, for ids that two sources share."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._origins = Origin.objects.filter(batch__source__study=study, batch__complete=True)
        self._exact: dict[str, int] = {}
        for ident, item in self._origins.values_list("ident", "item").iterator(chunk_size=5000):
            self._exact[ident] = item if self._exact.get(ident, item) == item else _SEVERAL

    def find(self, ident: str, *, source: str = "", text: str = "") -> int:
        """`source` and `text` tell apart items that have one id."""
        ident = ident.strip()
        if not ident:
            raise UserError("it names no item")
        found = self._exact.get(ident)
        if found is None and (number := re.fullmatch(r"#(\d{1,18})", ident)):
            found = self._study.items.filter(pk=int(number[1])).values_list("pk", flat=True).first()
        if found is None:
            found = self._loose.get(loose(ident))
        if found is None:
            raise UserError('the study has no item with the id "{id}"', id=ident[:60])
        if found != _SEVERAL:
            return found
        sharing = self._shared.get(ident, [])
        for fits in (
            {item for item, name, _ in sharing if name == source.strip()},
            {item for item, _, words in sharing if matching_key(words) == matching_key(text)},
        ):
            if len(fits) == 1:
                return fits.pop()
        raise UserError(
            'several items have the id "{id}"; add a column "source" that says which is meant', id=ident[:60]
        )

    @cached_property
    def _loose(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for ident, item in self._exact.items():
            key = loose(ident)
            found[key] = item if found.get(key, item) == item else _SEVERAL
        return found

    @cached_property
    def _shared(self) -> dict[str, list[tuple[int, str, str]]]:
        found: dict[str, list[tuple[int, str, str]]] = {}
        rows = self._origins.values_list("ident", "item", "batch__source__name", "item__text")
        for ident, item, source, text in rows.iterator(chunk_size=5000):
            if self._exact.get(ident) == _SEVERAL:
                found.setdefault(ident, []).append((item, source, text))
        return found

    @staticmethod
    def contents(item_ids: set[int]) -> dict[int, tuple[str, dict[str, Any]]]:
        return {
            pk: (text, shown)
            for pk, text, shown in Item.objects.filter(pk__in=item_ids).values_list("pk", "text", "shown")
        }


class People:
    """A study's participants by code. A code that is new gets a uid of its own, the same each time."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._exact = dict(study.participants.order_by("-pk").values_list("code", "uid"))
        self.sessions = dict(study.participants.exclude(session_key="").values_list("uid", "session_key"))
        self._loose = {loose(code): uid for code, uid in self._exact.items()}
        self._unenrolled: dict[str, str] = {}

    def find(self, name: str) -> str:
        if name in self._exact:
            return self._exact[name]
        code = latin_digits(" ".join(name.split()))
        if not code:
            raise UserError("it names no annotator")
        if len(code) > _LONGEST_CODE or "\0" in code:
            raise UserError("its annotator's name is not text of up to {n} characters", n=_LONGEST_CODE)
        key = loose(code)
        if key not in self._loose:
            self._loose[key] = self._new_uid(code)
        self._exact[name] = self._exact.get(code, self._loose[key])
        return self._exact[name]

    def _new_uid(self, code: str) -> str:
        for finder in ANNOTATOR_FINDERS:
            if found := finder(self._study, code):
                self.sessions[found.uid] = found.session_key
                return found.uid
        uid = f"sheet-{short_hash(loose(code))}"
        self._unenrolled[uid] = code
        return uid

    def enrolment(self, uid: str) -> list[dict[str, Any]]:
        """The record that gives a new person their code, the first time that it is asked for."""
        code = self._unenrolled.pop(uid, None)
        return [{"id": f"{uid}:person", "kind": "person", "person": uid, "code": code}] if code else []
