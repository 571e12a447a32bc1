"""One class for each type of question: what a value may be, how it votes, and what votes come to."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol

from mtbias.errors import UserError

LONGEST_TEXT = 5000
CLIP_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# No database stores these: NUL, and half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_NO_TICKS = "|"


class Asking(Protocol):
    """What a type needs to know of its question."""

    @property
    def name(self) -> str: ...
    @property
    def option_values(self) -> tuple[str, ...]: ...
    @property
    def voice(self) -> bool: ...


class Verdict(NamedTuple):
    """What an item's votes come to."""

    label: str = ""
    """Written as a vote is; empty on a tie."""
    share: float = 0.0
    disputed: bool = False


def quoted(value: Any) -> str:
    return '"' + _UNSTORABLE.sub("?", str(value)[:60]) + '"'


class Kind:
    """A type of question. A vote is a value written as one string, which is how labels are counted and stored."""

    name: str
    has_options = False
    several = False
    """Its value is a list, and an empty one is an answer."""
    ordered = False
    texts = 0
    """How many texts an item shows, if it compares them."""
    written = False
    """Answered in people's own words, which may name someone."""
    gives_labels = False
    level: str | None = None
    """What agreement is measured on."""

    @property
    def one_option(self) -> bool:
        return self.has_options and not self.several

    @property
    def one_choice(self) -> bool:
        return self.gives_labels and not self.several

    def check(self, question: Asking, value: Any, text: str, shown: dict[str, Any]) -> Any:
        """The value in its one form, or a UserError with the reason."""
        raise NotImplementedError

    def renamed(self, value: Any, names: Mapping[str, str]) -> Any:
        """The same answer, with its options under other export values."""
        return value

    def vote(self, value: Any) -> str:
        return str(value) if self.gives_labels else ""

    def value(self, vote: str) -> Any:
        """A label as exports give it."""
        return vote

    def picks(self, vote: str) -> list[str]:
        return [vote] if vote else []

    def is_find(self, vote: str, found: Collection[str]) -> bool:
        return any(pick in found for pick in self.picks(vote))

    def is_unsure(self, vote: str, unsure: Collection[str]) -> bool:
        picks = self.picks(vote)
        return bool(picks) and all(pick in unsure for pick in picks)

    def verdict(self, votes: Mapping[str, int], unsure: Collection[str], found: Collection[str]) -> Verdict:
        """ "Not sure" is counted apart, and wins only with more than half of the votes."""
        doubts = {vote: count for vote, count in votes.items() if self.is_unsure(vote, unsure)}
        definite = {vote: count for vote, count in votes.items() if vote not in doubts}
        everyone, doubting = sum(votes.values()), sum(doubts.values())
        label, backers, disputed = self._settle(definite, unsure, found) if definite else ("", 0, False)
        if 2 * doubting > everyone:
            label, backers = min(doubts, key=lambda vote: (-doubts[vote], vote)), doubting
        return Verdict(label, backers / everyone if everyone else 0.0, disputed)

    def _settle(self, votes: dict[str, int], unsure: Collection[str], found: Collection[str]) -> tuple[str, int, bool]:
        (best, backers), *rest = Counter(votes).most_common(2)
        return "" if rest and rest[0][1] == backers else best, backers, bool(rest)


class Choice(Kind):
    name, level = "choice", "nominal"
    has_options = gives_labels = True

    def check(self, question: Asking, value: Any, text: str, shown: dict[str, Any]) -> Any:
        chosen = str(value) if type(value) is int else value
        if chosen not in question.option_values:
            raise UserError(
                '{value} is not an option of "{question}", which has {known}.',
                value=quoted(value),
                question=question.name,
                known=", ".join(question.option_values),
            )
        return chosen

    def renamed(self, value: Any, names: Mapping[str, str]) -> Any:
        return names.get(value, value)


class Scale(Choice):
    name, level = "scale", "ordinal"
    ordered = True


class Multi(Choice):
    name, level = "multi", "sets"
    several = True

    def check(self, question: Asking, value: Any, text: str, shown: dict[str, Any]) -> list[str]:
        if not isinstance(value, list):
            raise UserError('"{question}" takes a list of options.', question=question.name)
        chosen = {Choice.check(self, question, one, text, shown) for one in value}
        return [one for one in question.option_values if one in chosen]

    def renamed(self, value: Any, names: Mapping[str, str]) -> list[str]:
        return [names.get(one, one) for one in value]

    def vote(self, value: Any) -> str:
        return "|".join(sorted(value)) or _NO_TICKS

    def value(self, vote: str) -> list[str]:
        return self.picks(vote)

    def picks(self, vote: str) -> list[str]:
        return [pick for pick in vote.split("|") if pick]

    def _settle(self, votes: dict[str, int], unsure: Collection[str], found: Collection[str]) -> tuple[str, int, bool]:
        """Each option is settled by itself. People dispute it if one is tied, or if they part on its being a find."""
        voters, ticks = sum(votes.values()), Counter[str]()
        for vote, count in votes.items():
            ticks.update({pick: count for pick in self.picks(vote) if pick not in unsure})
        carried = [pick for pick, count in ticks.items() if 2 * count > voters]
        tied = any(2 * count == voters for count in ticks.values())
        undecided = not carried and 2 * votes.get(_NO_TICKS, 0) <= voters
        backers = min((max(count, voters - count) for count in ticks.values()), default=voters)
        parted = len({self.is_find(vote, found) for vote in votes}) > 1
        return "" if undecided else self.vote(carried), backers, tied or undecided or parted


class Pair(Kind):
    name, level = "pair", "nominal"
    texts = 2
    gives_labels = True

    def check(self, question: Asking, value: Any, text: str, shown: dict[str, Any]) -> int:
        return _place(question, value, shown)


class BestWorst(Kind):
    name, level = "best_worst", "best and worst"
    texts = 4

    def check(self, question: Asking, value: Any, text: str, shown: dict[str, Any]) -> dict[str, int]:
        if not isinstance(value, dict) or value.keys() != {"best", "worst"}:
            raise UserError('"{question}" takes a best and a worst.', question=question.name)
        best, worst = (_place(question, value[end], shown) for end in ("best", "worst"))
        if best == worst:
            raise UserError('"{question}": one text cannot be both best and worst.', question=question.name)
        return {"best": best, "worst": worst}


def _place(question: Asking, value: Any, shown: dict[str, Any]) -> int:
    count = len(shown.get("texts") or ())
    if type(value) is not int or not 0 <= value < count:
        raise UserError(
            '"{question}": {value} is not the place, from 0, of one of the {n} texts.',
            question=question.name,
            value=quoted(value),
            n=count,
        )
    return value


class Spans(Kind):
    name, level = "spans", "words"
    several = True

    def check(self, question: Asking, value: Any, text: str, shown: dict[str, Any]) -> list[dict[str, Any]]:
        if not isinstance(value, list):
            raise UserError('"{question}" takes a list of spans.', question=question.name)
        places = {self._place(question.name, span, text) for span in value}
        return [{"start": start, "end": end, "text": text[start:end]} for start, end in sorted(places)]

    def _place(self, name: str, span: Any, text: str) -> tuple[int, int]:
        if not isinstance(span, dict) or span.keys() != {"start", "end", "text"}:
            raise UserError('"{question}": a span has a start, an end and the text between them.', question=name)
        start, end = span["start"], span["end"]
        if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
            raise UserError(
                '"{question}": a span lies outside the item, which has {n} code points.', question=name, n=len(text)
            )
        if text[start:end] != span["text"]:
            raise UserError(
                '"{question}": [{start}, {end}) is {there}, not {given}.',
                question=name,
                start=start,
                end=end,
                there=quoted(text[start:end]),
                given=quoted(span["text"]),
            )
        return start, end


class Correct(Kind):
    name = "correct"
    written = True

    def check(self, question: Asking, value: Any, text: str, shown: dict[str, Any]) -> Any:
        if not isinstance(value, str) or not value.strip():
            raise UserError('"{question}" takes some text.', question=question.name)
        # A correction may be as long as what it corrects.
        if len(value) > LONGEST_TEXT + len(text):
            raise UserError('"{question}" is longer than {n:,} characters.', question=question.name, n=LONGEST_TEXT)
        if _UNSTORABLE.search(value):
            raise UserError('"{question}" has a character that is not text.', question=question.name)
        return value


class Text(Correct):
    name = "text"

    def check(self, question: Asking, value: Any, text: str, shown: dict[str, Any]) -> str | dict[str, str]:
        if not isinstance(value, dict):
            return super().check(question, value, text, shown)
        clip, words = value.get("clip"), value.get("text")
        if not value.keys() <= {"clip", "text"} or not isinstance(clip, str) or not CLIP_ID.fullmatch(clip):
            raise UserError('"{question}" takes some text, or the id of a clip.', question=question.name)
        if not question.voice:
            raise UserError('"{question}" takes no recording.', question=question.name)
        return {"clip": clip, "text": super().check(question, words, text, shown) if words else ""}


CHOICE, MULTI, SCALE, BEST_WORST, PAIR = Choice(), Multi(), Scale(), BestWorst(), Pair()
SPANS, TEXT, CORRECT = Spans(), Text(), Correct()
KINDS = {kind.name: kind for kind in (CHOICE, MULTI, SCALE, BEST_WORST, PAIR, SPANS, TEXT, CORRECT)}
