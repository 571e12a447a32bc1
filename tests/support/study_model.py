"""What a study's results ought to be, worked out with none of the product's code."""

from collections import Counter
from dataclasses import dataclass, field

LABELLED = ("choice", "scale", "multi", "pair")


@dataclass(eq=False)
class Option:
    value: str
    label: str
    unsure: bool = False
    found: bool = False


@dataclass(eq=False)
class Question:
    name: str
    kind: str
    prompt: str
    offered: list[Option] = field(default_factory=list)
    optional: bool = False


@dataclass(eq=False)
class Version:
    number: int
    asked: list[tuple[Question, str, dict[Option, str]]]
    """Each question with its name, and its options' values, at the time."""
    aside: bool = False

    @property
    def first(self):
        return self.asked[0][0]


@dataclass(eq=False)
class Item:
    pk: int
    texts: list[str]
    """What it has said, by revision."""
    sources: set = field(default_factory=set)
    members: list["Item"] = field(default_factory=list)
    retired: bool = False
    asked_from: int = 0
    decisions: dict[Question, frozenset] = field(default_factory=dict)
    copy: "Copy | None" = None

    @property
    def text(self):
        return self.texts[-1]

    @property
    def live(self):
        return not self.retired and (all(one.live for one in self.members) if self.members else bool(self.sources))


class Copy:
    """An item as the experts have it. Its own revisions begin when it is sent."""

    def __init__(self, pk, original):
        self.pk, self.original, self._before = pk, original, len(original.texts) - 1
        self.sources, self.returned = set(), False

    @property
    def asked_from(self):
        return max(self.original.asked_from - self._before, 0)

    @property
    def live(self):
        return self.original.live and bool(self.sources)


@dataclass(eq=False)
class Answer:
    id: str
    item: Item
    person: str
    version: Version
    revision: int
    said: dict[Question, object] | None
    """For a question with labels, a set of options, or of places in a pair. None for a skip."""

    def deals_with(self, question):
        return self.version.first is question or question in (self.said or {})


class Model:
    def __init__(self):
        self.questions, self.versions, self.items, self.answers = [], [], [], []
        self.left_out, self.private = set(), set()
        self.experts = None

    @property
    def first(self):
        return self.questions[0]

    def publish(self):
        asked = [(one, one.name, {option: option.value for option in one.offered}) for one in self.questions]
        self.versions.append(Version(len(self.versions) + 1, asked))

    def column_names(self):
        """A removed question keeps its name, unless a later one has taken it."""
        names = {}
        for version in reversed(self.versions):
            for question, name, _ in version.asked:
                if question not in names:
                    names[question] = f"{name}_v{version.number}" if name in names.values() else name
        return names

    def standing(self, item):
        """A person's first answer stands, and a later one only if it was given to another first question."""
        live = [
            one
            for one in self.answers
            if one.item is item and not one.version.aside and one.revision >= item.asked_from
        ]
        kept = []
        for answer in sorted(live, key=lambda one: one.said is None):
            if not any(one.person == answer.person and one.deals_with(answer.version.first) for one in kept):
                kept.append(answer)
        return [one for one in kept if one.person not in self.left_out and item.live]

    def counted(self, item):
        return [one for one in self.standing(item) if one.said is not None]

    def values(self, item, question, without=()):
        """One for each person."""
        given = {}
        for answer in self.counted(item):
            if question in answer.said and answer.person not in without:
                given.setdefault(answer.person, answer.said[question])
        return list(given.values())

    def label(self, item, question, public=False):
        """A set of options, or None. With `public`, only those who agreed to publishing count."""
        decided = self.decision(item, question, public)
        return self.voted(item, question, public) if decided is None else decided

    def decision(self, item, question, public=False):
        if question in item.decisions:
            return item.decisions[question]
        return self.experts_label(item, question, public) if item.copy and item.copy.returned else None

    def experts_label(self, item, question, public=False):
        label = self.experts.voted(item.copy, question, public)
        return None if label is None or is_doubt(label) else label

    def voted(self, item, question, public=False):
        if question.kind not in LABELLED:
            return None
        votes = self.values(item, question, self.private if public else ())
        doubts = [vote for vote in votes if is_doubt(vote)]
        sure = [vote for vote in votes if not is_doubt(vote)]
        if len(doubts) > len(sure):
            return doubts[0]
        ticks = Counter(option for vote in sure for option in vote)
        if question.kind != "multi":
            leading = [option for option, count in ticks.items() if count == max(ticks.values())]
            return frozenset(leading) if len(leading) == 1 else None
        carried = frozenset(option for option, count in ticks.items() if count > len(sure) / 2)
        return carried if carried or sum(not vote for vote in sure) > len(sure) / 2 else None

    def share_of_finds(self, item):
        """What the ranker learns, or None."""
        decided = self.decision(item, self.first)
        votes = self.values(item, self.first) if decided is None else [decided]
        sure = [vote for vote in votes if not is_doubt(vote)]
        return sum(map(is_find, sure)) / len(sure) if sure else None


def is_doubt(vote):
    return bool(vote) and all(option.unsure for option in vote)


def is_find(vote):
    return any(option.found for option in vote)


def exported(question, label):
    if label is None:
        return None
    values = sorted(option.value for option in label)
    return values if question.kind == "multi" else values[0]
