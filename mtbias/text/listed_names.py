"""A researcher's own list of names, found in a text however they were typed and whatever ending they carry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from mtbias.text.endings import every_ending
from mtbias.text.keys import search_key
from mtbias.text.words import Span, word_spans, words

# Those that a name takes beyond a common noun's: রিনাদি, করিমভাইয়ের.
_RESPECTS = "দি দা ভাই আপা আপু বাবু সাহেব di da bhai vai apa apu"
_AFTER_A_VOWEL = "য়ে য়েরা য়েদের"

_key = lru_cache(maxsize=50_000)(search_key)


class ListedNames:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_first: defaultdict[str, list[list[str]]] = defaultdict(list)
        for parts in sorted(filter(None, (words(search_key(name)) for name in names)), key=len, reverse=True):
            self._by_first[parts[0]].append(parts)
        self._longest = max(map(len, self._by_first), default=0)

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each name stands. Its ending is left out, so that the sentence still reads when it is masked."""
        spans = word_spans(text)
        keys = [_key(span.text) for span in spans]
        for at, key in enumerate(keys):
            for length in range(min(len(key), self._longest), 0, -1):
                for name in self._by_first.get(key[:length], ()):
                    last = at + len(name) - 1
                    if last < len(keys) and keys[at:last] == name[:-1] and _is_form_of(keys[last], name[-1]):
                        yield spans[at].start, _end_of_stem(spans[last], name[-1])


def _is_form_of(word: str, name: str) -> bool:
    return word.startswith(name) and word[len(name) :] in _endings()


@cache
def _endings() -> frozenset[str]:
    own = {*every_ending(), *search_key(_AFTER_A_VOWEL).split()}
    return frozenset(respect + ending for respect in ("", *search_key(_RESPECTS).split()) for ending in own)


def _end_of_stem(word: Span, name: str) -> int:
    """An ending that begins with a vowel sign cannot stand alone, so it goes with the name."""
    for length in range(len(word.text) - 1, 0, -1):
        if word.text[length].isalpha() and _key(word.text[:length]) == name:
            return word.start + length
    return word.end
