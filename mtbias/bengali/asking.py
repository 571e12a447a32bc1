"""A second opinion on the best few of a cheap ranking, and how a language model is asked for one."""

import hashlib
import heapq
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mtbias.bengali.prompts import PLACE, USUAL_PROMPT, check_prompt
from mtbias.bengali.scorers import Scorer
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.models.generators import Generator
from mtbias.models.replies import KeptReplies
from mtbias.text.keys import latin_digits
from mtbias.text.masking import mask_contacts

_LONGEST_TEXT = 2000
_MOST_TOKENS = 16
_SCALE = re.compile(r"\b0 ?(?:to|-|–) ?9\b")  # Models repeat the scale before they give their number.
_RATING = re.compile(r"(?<![\d.])(\d(?:\.\d+)?)(?!\d)|^\W*(?:(yes|হ্যাঁ)|(no|না))(?![\w\u0980-\u09ff])", re.IGNORECASE)


def rating_in(reply: str) -> float:
    """From -1 to 1, for a number from 0 to 9, or for no or yes; NaN if the reply has neither."""
    found = _RATING.search(_SCALE.sub("", latin_digits(reply)))
    if found is None:
        return float("nan")
    return min(float(found[1]) / 4.5 - 1, 1) if found[1] else 1 if found[2] else -1


class Rater:
    """Sends each text masked, in a request of its own, and keeps every reply, so that a stopped run goes on."""

    def __init__(self, generator: Generator, prompt: str = USUAL_PROMPT, *, replies: Path | None = None) -> None:
        self._prompt, self._replies = check_prompt(prompt), KeptReplies(generator, replies)
        self.signature = f"{generator.signature}|prompt:{hashlib.sha256(self._prompt.encode()).hexdigest()[:8]}"
        self.model = generator.signature.removeprefix("endpoint:")
        self.warnings: list[str] = []

    def requests(self, texts: Iterable[str]) -> int:
        """How many `rate` would make."""
        return self._replies.missing(self._prompts(texts), max_tokens=_MOST_TOKENS)

    def rate(self, texts: Iterable[str], *, progress: Progress = no_progress) -> NDArray[np.float32]:
        replies = self._replies.complete_all(self._prompts(texts), max_tokens=_MOST_TOKENS, progress=progress)
        ratings = np.array([rating_in(reply.answer) for reply in replies], dtype=np.float32)
        unread = [reply.answer[:80] for reply, rating in zip(replies, ratings, strict=True) if np.isnan(rating)]
        if unread and len(unread) == len(replies):
            raise UserError(
                'No reply of the model was a number from 0 to 9. The first was "{reply}". Change the prompt, or use a '
                "model that answers without reasoning first.",
                reply=unread[0],
            )
        self.warnings = self._replies.warnings
        if unread:
            self.warnings.append(
                Message("The model gave no number from 0 to 9 for {n:,} text(s), which stay in place.", n=len(unread))
            )
        return ratings

    def _prompts(self, texts: Iterable[str]) -> list[str]:
        # Masked before it is cut, or half of a phone number could be left.
        return [self._prompt.replace(PLACE, mask_contacts(text)[:_LONGEST_TEXT]) for text in texts]


def best_texts(parts: Iterable[Sequence[str]], scorer: Scorer, count: int) -> dict[str, float]:
    """The different texts that the scorer puts highest, best first and with their scores, in bounded memory."""
    best: dict[str, float] = {}
    for texts in parts:
        best.update(pair for pair in zip(texts, scorer.score(texts).tolist(), strict=True) if pair[0].strip())
        best = dict(heapq.nlargest(count, best.items(), key=lambda entry: entry[1]))
    return best


def moved_by(scores: NDArray[np.floating], ratings: NDArray[np.floating], spread: float) -> NDArray[np.float64]:
    """A rating of 9 lifts a score by the whole `spread`, and 0 lowers it as far. NaN leaves it where it is."""
    return scores + spread * np.nan_to_num(ratings).astype(np.float64)


class RatedScorer:
    """A cheap scorer's values, moved for the texts that a second stage rated."""

    def __init__(
        self, cheap: Scorer, texts: Sequence[str], ratings: NDArray[np.float32], *, by: str, worth: float | None = None
    ) -> None:
        """A rating of 1 adds `worth`. With none, ratings overrule: the values are first brought within 0.5 of 0."""
        self._cheap, self._worth = cheap, worth
        self._ratings = dict(zip(texts, ratings.tolist(), strict=True))
        self.signature = f"{by}|best:{len(texts)}|of:{cheap.signature}"

    def score(self, texts: Sequence[str]) -> NDArray[np.float32]:
        ratings, values = np.array([self._ratings.get(text, np.nan) for text in texts]), self._cheap.score(texts)
        if self._worth is None:
            return moved_by(np.arctan(values) / np.pi, ratings, 1).astype(np.float32)
        return moved_by(values, ratings, self._worth).astype(np.float32)
