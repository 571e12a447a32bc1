"""Finding the item and the person that a row names, though a spreadsheet may have turned 007 into 7."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from annotation.cards import CARD_READERS, Card, DoubtfulCode
from annotation.exchange.sheets.dates import Numbers, codes_behind, numbers_in
from annotation.models.items import Item, Origin
from annotation.models.revisions import Revision
from annotation.models.studies import Study
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.keys import latin_digits, matching_key, search_key

_SEVERAL = 0
_LONGEST_CODE = 150


def loose(name: str) -> str:
    key = search_key(name).lstrip("'")
    number = re.fullmatch(r"0*([0-9]+)(\.0)?", key)
    return number[1] if number else key


def short_hash(*parts: object) -> str:
    return hashlib.blake2b("\n".join(map(str, parts)).encode(), digest_size=16).hexdigest()


class Wording(NamedTuple):
    revision: int
    text: str
    shown: dict[str, Any]


def as_it_was_read(wordings: Sequence[Wording], *, revision: int | None = None, text: str = "") -> Wording:
    """Of an item's wordings, the one that a row names or quotes, and otherwise today's."""
    if len(wordings) == 1:
        return wordings[0]
    fitting = (one for one in wordings if one.revision == revision or matching_key(one.text) == matching_key(text))
    return next(fitting, wordings[0])


def _by_numbers(codes: Iterable[str]) -> dict[Numbers, list[str]]:
    found: dict[Numbers, list[str]] = {}
    for code in codes:
        if numbers := numbers_in(code):
            found.setdefault(numbers, []).append(code)
    return found


class Items:
    """A study's items by any of their ids. `#12` is the item numbered 12, for ids that two sources share."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._origins = Origin.objects.filter(batch__source__study=study, batch__complete=True)
        self.guesses: dict[str, str] = {}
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
        if found is None and len(meant := self._undated(ident)) == 1:
            self.guesses[ident], found = meant[0], self._exact[meant[0]]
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

    def _undated(self, ident: str) -> list[str]:
        return [one for numbers in codes_behind(ident) for one in self._numbered.get(numbers, ())]

    @cached_property
    def _numbered(self) -> dict[Numbers, list[str]]:
        return _by_numbers(self._exact)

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
    def contents(item_ids: set[int]) -> dict[int, list[Wording]]:
        """Each item's words as they are, and then as they were before each edit."""
        items = Item.objects.filter(pk__in=item_ids).values_list("pk", "revision", "text", "shown")
        edits = Revision.objects.filter(item__in=item_ids).order_by("-number")
        found: dict[int, list[Wording]] = {}
        for pk, revision, text, shown in [*items, *edits.values_list("item", "number", "text", "shown")]:
            found.setdefault(pk, []).append(Wording(revision, text, shown))
        return found


class People:
    """A study's participants by code. A code that is new gets a uid of its own, the same each time."""

    def __init__(self, study: Study) -> None:
        people = list(study.participants.order_by("-pk").values_list("code", "uid", "session_key", "withdrawn_at"))
        self._uids = {code: uid for code, uid, _, _ in people}
        self.sessions = {uid: key for _, uid, key, _ in people if key}
        self.withdrawn = {uid for _, uid, _, withdrawn_at in people if withdrawn_at}
        self.newcomers: list[str] = []
        self.guesses: dict[str, str] = {}
        """What was typed, and the code that it was taken for, where that is more than tidying."""
        self._cards = [reader(study) for reader in CARD_READERS]
        self._loose = {loose(code): uid for code, uid in self._uids.items()}
        self._numbered = _by_numbers(self._uids)
        self._enrolled = set(self._uids.values())
        self._unenrolled: dict[str, str] = {}

    def find(self, name: str, *, item: int | None = None, vouched: bool = False) -> str:
        """Raises `DoubtfulCode` for one that was probably mistyped. `item` and `vouched` are as for `Cards.read`."""
        if (uid := self._uids.get(name)) and uid not in self.sessions:
            return uid
        code = _tidy(name)
        if (uid := self._uids.get(code)) and uid not in self.sessions:
            return uid
        if not (uid or vouched) and (behind := codes_behind(code)):
            self.guesses[code] = self._undated(code, behind, item)
            return self.find(self.guesses[code], item=item)
        if card := self._card(code, item, vouched):
            if re.findall("[1-9]", card.code) != re.findall("[1-9]", code) or re.search("[OoIil|]", code):
                self.guesses[code] = card.code
            self.sessions[card.uid] = card.session_key
            return self._meet(card.uid, card.code)
        return uid or self._loose.get(loose(code)) or self._meet(f"sheet-{short_hash(loose(code))}", code)

    def known(self, name: str) -> str | None:
        """Whoever has this code already."""
        return self._loose.get(loose(latin_digits(" ".join(name.split()))))

    def enrolment(self, uid: str) -> list[dict[str, Any]]:
        """The record that gives a new person their code, the first time that it is asked for."""
        code = self._unenrolled.pop(uid, None)
        return [{"id": f"{uid}:person", "kind": "person", "person": uid, "code": code}] if code else []

    def _card(self, code: str, item: int | None, vouched: bool = False) -> Card | None:
        return next(filter(None, (cards.read(code, item=item, vouched=vouched) for cards in self._cards)), None)

    def _meet(self, uid: str, code: str) -> str:
        if uid not in self._enrolled:
            self._enrolled.add(uid)
            self._uids[code] = self._loose[loose(code)] = uid
            self._unenrolled[uid] = code
            self.newcomers.append(code)
            if numbers := numbers_in(code):
                self._numbered.setdefault(numbers, []).append(code)
        return uid

    def _undated(self, written: str, behind: list[Numbers], item: int | None) -> str:
        meant = {code for numbers in behind for code in self._numbered.get(numbers, ())}
        for numbers in behind:
            # Any date fits the short form of several cards, so only a whole code is looked for among them.
            with suppress(DoubtfulCode):
                card = self._card("-".join(map(str, numbers)), item) if len(numbers) == 3 else None
                meant |= {card.code} if card else set()
        if len(meant) != 1:
            raise DoubtfulCode(
                Message("{code} is a date, probably made of a code; format that column as text", code=written)
            )
        return meant.pop()


def _tidy(name: str) -> str:
    code = latin_digits(" ".join(name.split()))
    if not code:
        raise UserError("it names no annotator")
    if len(code) > _LONGEST_CODE or "\0" in code:
        raise UserError("its annotator's name is not text of up to {n} characters", n=_LONGEST_CODE)
    return code
