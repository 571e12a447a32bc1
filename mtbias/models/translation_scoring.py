"""The log-probability that a translation model gives to translations that it did not make."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mtbias.console import Progress, no_progress
from mtbias.models.translation_engines import Ids, padded, start_token

_TOKENS_IN_A_BATCH = 1024  # On a CPU, larger batches only spend longer on padding and on memory.


class Score(NamedTuple):
    """A translation's summed natural log-probability, and its length in the model's tokens with the end mark."""

    total: float
    tokens: int


class Choice(NamedTuple):
    """A source, the forced start of its translation, and the continuations to score."""

    source: Ids
    start: Ids
    candidates: Sequence[Ids]


def score_choices(
    network: Any, choices: Sequence[Choice], *, filler: int, progress: Progress = no_progress
) -> list[list[Score]]:
    import torch

    scores: list[list[Score]] = [[] for _ in choices]
    done = 0
    with torch.inference_mode():
        for batch in _batches(choices):
            found = iter(_score_batch(network, [choices[index] for index in batch], filler))
            for index in batch:
                scores[index] = [next(found) for _ in choices[index].candidates]
            done += len(batch)
            progress(done, len(choices))
    return scores


def _batches(choices: Sequence[Choice]) -> Iterator[list[int]]:
    """Places of choices of like length, so that little is padding."""
    widths = [len(choice.start) + max(map(len, choice.candidates)) for choice in choices]
    batch: list[int] = []
    rows = 0
    for index in sorted(range(len(choices)), key=widths.__getitem__):
        rows += len(choices[index].candidates)
        if batch and rows * widths[index] > _TOKENS_IN_A_BATCH:
            yield batch
            batch, rows = [], len(choices[index].candidates)
        batch.append(index)
    if batch:
        yield batch


def _score_batch(network: Any, choices: Sequence[Choice], filler: int) -> list[Score]:
    import torch
    from transformers.modeling_outputs import BaseModelOutput

    device = network.device
    sources, mask = padded([choice.source for choice in choices], filler, device)
    # A source is encoded once for all of its candidates.
    encoded = network.get_encoder()(input_ids=sources, attention_mask=mask).last_hidden_state
    rows = [(place, choice.start, ids) for place, choice in enumerate(choices) for ids in choice.candidates]
    owners = torch.tensor([place for place, _, _ in rows], device=device)
    opening = start_token(network)
    given, _ = padded([[opening, *start, *ids[:-1]] for _, start, ids in rows], filler, device)
    logits = network(
        encoder_outputs=BaseModelOutput(last_hidden_state=encoded[owners]),
        attention_mask=mask[owners],
        decoder_input_ids=given,
        use_cache=False,
    ).logits
    scores = []
    for row, (_, start, ids) in zip(logits, rows, strict=True):
        wanted = torch.tensor(ids, device=device)
        loss = torch.nn.functional.cross_entropy(row[len(start) : len(start) + len(ids)], wanted, reduction="sum")
        scores.append(Score(-loss.item(), len(ids)))
    return scores
