"""Texts as token ids, in batches of similar length, so that little of a batch is padding."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mtbias.models.loading import Model, load_tokenizer
from mtbias.text.keys import fold_variants

_MOST_CHARACTERS_IN_A_TOKEN = 32


class Tokens:
    def __init__(self, model: Model, max_tokens: int) -> None:
        self.tokenizer = load_tokenizer(model)
        # RoBERTa and its kin keep two of their positions for padding.
        self.max_tokens = min(max_tokens, (model.config.get("max_position_embeddings") or 514) - 2)
        self._padding = self.tokenizer.pad_token_id or 0

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        """At least one id for each text. A long text is cut before it is read, so a huge one costs nothing."""
        if not texts:
            return []
        longest = self.max_tokens * _MOST_CHARACTERS_IN_A_TOKEN
        # Half a surrogate pair, which JSON can carry, would stop the tokenizer.
        cleaned = [fold_variants(text[:longest].encode("utf-8", "replace").decode("utf-8")) for text in texts]
        encoded = self.tokenizer(
            cleaned,
            truncation=True,
            max_length=self.max_tokens,
            return_attention_mask=False,
            return_token_type_ids=False,
        )
        return [row or [self._padding] for row in encoded["input_ids"]]

    def batches(
        self, ids: Sequence[list[int]], *, budget: int
    ) -> Iterator[tuple[list[int], NDArray[np.int64], NDArray[np.int64]]]:
        """Positions in `ids`, their padded ids and the mask, about `budget` tokens at a time, longest first."""
        order = sorted(range(len(ids)), key=lambda position: -len(ids[position]))
        start = 0
        while start < len(order):
            width = len(ids[order[start]])
            positions = order[start : start + max(1, budget // width)]
            padded = np.full((len(positions), width), self._padding, dtype=np.int64)
            mask = np.zeros_like(padded)
            for row, position in enumerate(positions):
                padded[row, : len(ids[position])] = ids[position]
                mask[row, : len(ids[position])] = 1
            yield positions, padded, mask
            start += len(positions)
