"""Reading the codes on typed-up sheets. A slip of the finger must not make a new person, who would be paid."""

import re

from annotation.cards import Card, DoubtfulCode
from annotation.models.studies import Study
from fieldstudy.fieldwork.codes import PAPER, card_of, cards_on, code_of
from fieldstudy.fieldwork.models.sessions import FieldPhone, FieldSession
from mtbias.messages import Message
from mtbias.text.keys import latin_digits

_LOOK_ALIKES = str.maketrans("OoIil|", "001111")
_PART = r"[0-9OoIil|]{1,6}"
_TYPED = re.compile(rf"(?P<letter>[Ff]|এফ)?[\W_]{{0,2}}(?P<parts>{_PART}(?:[^\w|]{{1,3}}{_PART}|_{_PART}){{0,2}})\W?")


class PrintedCards:
    def __init__(self, study: Study) -> None:
        self._sessions = {session.number: session for session in study.field_sessions.all()}
        holders = FieldPhone.objects.filter(session__study=study).select_related("session")
        self._holders = {(holder.session.number, holder.slot): holder for holder in holders}
        self._packs = {place: {*one.items, *one.session.shared_items} for place, one in self._holders.items()}
        self._known = dict(study.participants.exclude(session_key="").values_list("code", "uid"))

    def read(self, typed: str, *, item: int | None = None, vouched: bool = False) -> Card | None:
        found = _TYPED.fullmatch(latin_digits(typed).strip())
        if not (self._sessions and found and re.search("[0-9]", found["parts"])):
            return None
        numbers = [int(part) for part in re.findall("[0-9]+", found["parts"].translate(_LOOK_ALIKES))]
        if len(numbers) == 3 and (session := self._sessions.get(numbers[0])):
            card = self._card(session, *numbers[1:])
            if not vouched and (doubt := self._doubt(session, *numbers[1:], item=item)):
                raise DoubtfulCode(doubt, self._known.get(card.code, ""))
            return card
        if vouched:
            return None
        if len(numbers) == 3 and found["letter"]:
            raise DoubtfulCode(Message("{code} names a field session that this study does not have", code=typed))
        return self._shortened(typed, numbers, item, lettered=bool(found["letter"]))

    def _shortened(self, typed: str, numbers: list[int], item: int | None, *, lettered: bool) -> Card | None:
        """The large print on a card has no session in it, and a typist may leave out a dash."""
        if lettered:
            digits = re.sub("[^0-9]", "", latin_digits(typed).translate(_LOOK_ALIKES))
            meant = [(*place, int(digits[-2:])) for place in self._holders if "{}{}".format(*place) == digits[:-2]]
        else:
            meant = [(*place, numbers[1]) for place in self._holders if len(numbers) == 2 and place[1] == numbers[0]]
        if not meant and not (lettered and len(numbers) == 2):
            return None
        fitting = [one for one in meant if not self._doubt(self._sessions[one[0]], *one[1:], item=item)]
        if len(fitting) > 1:
            fitting = [one for one in fitting if item in self._packs[one[:2]]]
        if len(fitting) != 1:
            raise DoubtfulCode(Message("{code} is not the whole code of one card, which is like F3-0-07", code=typed))
        number, slot, person = fitting[0]
        return self._card(self._sessions[number], slot, person)

    def _card(self, session: FieldSession, slot: int, person: int) -> Card:
        card = card_of(session, code_of(session, slot, person))
        return card._replace(uid=self._known.get(card.code, card.uid))

    def _doubt(self, session: FieldSession, slot: int, person: int, *, item: int | None) -> Message | None:
        code, place = code_of(session, slot, person), (session.number, slot)
        known, holder = code in self._known, self._holders.get(place)
        if not known and not (holder and 1 <= person <= cards_on(session, holder)):
            return Message("no card has the code {code}", code=code)
        if slot == PAPER or item is None:
            return None
        if item in self._packs.get((session.number, PAPER), ()):
            return Message("{code} is a phone's card, but the item was dealt on paper", code=code)
        if not known and item not in self._packs[place]:
            return Message("nothing has come from the card {code}, and its phone was not dealt the item", code=code)
        return None
