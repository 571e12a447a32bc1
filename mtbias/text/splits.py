"""Train, dev and test splits in which no text has a near-copy or a counterfactual twin on another side."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from mtbias.text.keys import search_key
from mtbias.text.near_copies import near_copy_groups
from mtbias.text.words import words

TRAIN, DEV, TEST = SPLITS = ("train", "dev", "test")

# What a counterfactual changes. A word too many here only makes a group a little larger.
_GENDERED = re.compile(
    search_key(
        "(মেয়ে|ছেলে|নারী|পুরুষ|মহিলা|ভদ্রমহিলা|ভদ্রলোক|লোক|স্ত্রী|স্বামী|বউ|বোন|ভাই|বাবা|মায়ে|আম্ম|আব্ব|কন্যা|পুত্র|বালক|বালিকা|ছাত্র|শিক্ষক"
        "|শিক্ষিকা|দাদ|দিদি|নানা|নানি|চাচ|কাক|মাম|খাল|ফুপ|শ্বশুর|শাশুড়ি|হিজড়া|নায়ক|নায়িকা|অভিনেত|তরুণ|যুবক|যুবতী|কিশোর|বৃদ্ধ"
        "|meye|chele|nari|purush|mohila|bou|bhai|vai|baba|लड़क|औरत|आदमी|महिला|पुरुष|पति|पत्नी|बेट).*"
        "|মা|মাকে|আপা|বর|ma|bon|he|she|him|his|hers?|himself|herself|mrs?|ms|miss|sir|madam|lady|ladies|.*m[ae]n"
        "|(boy|girl|male|female|(grand|step)?(father|mother|son|daughter)|brother|sister|husband|uncle|aunt|nephew"
        "|niece|king|queen|actor|actress|waiter|waitress|dad|mum|mom)(s|'s|friends?)?|wife|wives"
    )
)


def related_groups(texts: Sequence[Sequence[str]], links: Sequence[Iterable[Hashable]] = ()) -> list[int]:
    """For each item, the index of the first item of its group.

    An item has one or more `texts`. Two items are related if they share one of their `links`, or if a text of one is
    nearly a text of the other, with or without a change of gender.
    """
    owners = [item for item, own in enumerate(texts) for _ in own]
    flat = [text for own in texts for text in own]
    parents = list(range(len(texts)))

    def root(item: int) -> int:
        while parents[item] != item:
            parents[item] = parents[parents[item]]
            item = parents[item]
        return item

    def join(one: int, other: int) -> None:
        first, second = sorted((root(one), root(other)))
        parents[second] = first

    for version in (flat, [_without_gender(text) for text in flat]):
        for place, first in enumerate(near_copy_groups(version)):
            join(owners[place], owners[first])
    holders: dict[Hashable, int] = {}
    for item, own_links in enumerate(links):
        for link in own_links:
            join(item, holders.setdefault(link, item))
    return [root(item) for item in range(len(texts))]


def assign_splits(keys: Sequence[str], groups: Sequence[int], *, seed: int, dev: float, test: float) -> list[str]:
    """Each item's split. Groups are lined up by a hash of their `keys`; test takes from one end and dev from the other.

    So as a dataset grows under one seed, what was in test stays there, but for a few groups at the edge.
    """
    sizes = Counter(groups)
    names: defaultdict[int, bytes] = defaultdict(lambda: b"\xff")
    for key, group in zip(keys, groups, strict=True):
        names[group] = min(names[group], key.encode())
    line = sorted(sizes, key=lambda group: hashlib.blake2b(b"%d:%s" % (seed, names[group])).digest())
    sides: dict[int, str] = {}
    for name, share, order in ((TEST, test, line), (DEV, dev, line[::-1])):
        room = max(round(share * len(keys)), 1) if share else 0
        for group in order:
            if group not in sides and sizes[group] <= room and len(sides) < len(sizes) - 1:
                sides[group], room = name, room - sizes[group]
    return [sides.get(group, TRAIN) for group in groups]


def _without_gender(text: str) -> str:
    return " ".join("someone" if _GENDERED.fullmatch(word) else word for word in words(search_key(text)))
