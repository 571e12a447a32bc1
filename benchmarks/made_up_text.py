"""Any amount of text in the likeness of a real corpus."""

import random
from collections.abc import Iterator, Sequence

NEW_WORD_EVERY = 20


def endless(sentences: Sequence[str], seed: int = 0) -> Iterator[str]:
    """Sentences of the corpus's lengths and words, no two alike.

    One word in twenty is spliced from two others, so the vocabulary keeps growing as a real one does. A repeated file
    would flatter a scorer that analyses each distinct word once.
    """
    dice = random.Random(seed)
    lengths = [len(sentence.split()) for sentence in sentences if sentence.strip()]
    words = [word for sentence in sentences for word in sentence.split()]
    while True:
        drawn = dice.choices(words, k=dice.choice(lengths))
        for at, word in enumerate(drawn):
            if dice.random() < 1 / NEW_WORD_EVERY:
                other = dice.choice(words)
                drawn[at] = word[: len(word) // 2 + 1] + other[len(other) // 2 :]
        yield " ".join(drawn)
