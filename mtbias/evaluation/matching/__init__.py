"""The rules for deciding a translation's gender from its two references. A new rule is one line in MATCHINGS."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from mtbias.errors import UserError
from mtbias.evaluation.matching import aligned, bags, words
from mtbias.evaluation.matching.verdicts import Mark, Verdict, Words


@dataclass(frozen=True)
class Matching:
    words: Callable[[str], list[str]]
    spans: Callable[[str], Iterator[tuple[int, int, str]]]
    decide: Callable[[Words, Words, Words], Verdict]
    locate: Callable[[Words, Words, Words], dict[int, str]]

    def judge(self, hypothesis: str, reference: str, contrastive: str) -> Verdict:
        cut = self.words
        return self.decide(cut(hypothesis), cut(reference), cut(contrastive))

    def marks(self, text: str, reference: str, contrastive: str) -> list[Mark]:
        """Where the deciding words stand in `text`, as it was written."""
        spans = list(self.spans(text))
        kinds = self.locate([word for _, _, word in spans], self.words(reference), self.words(contrastive))
        return sorted({Mark(spans[place][0], spans[place][1], kind) for place, kind in kinds.items()})


MATCHINGS = {
    "official": Matching(words.official_words, words.official_spans, bags.judge, bags.locate),
    "unicode": Matching(words.unicode_words, words.unicode_spans, bags.judge, bags.locate),
    "aligned": Matching(words.unicode_words, words.unicode_spans, aligned.judge, aligned.locate),
}


def find_matching(name: str) -> Matching:
    if name not in MATCHINGS:
        raise UserError(
            'There is no matching "{name}". Choose from: {matchings}.', name=name, matchings=", ".join(MATCHINGS)
        )
    return MATCHINGS[name]
