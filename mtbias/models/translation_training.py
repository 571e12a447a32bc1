"""Fine-tuning a sentence-level model into a 2to1 model: context and sentence in, the sentence alone out."""

import json
import math
import random
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.models.translation_engines import Ids, padded, start_token
from mtbias.models.translators import SEPARATOR_KEY, Context, Translator

_IGNORED = -100  # The label that torch leaves out of the loss.


class Example(NamedTuple):
    context: Context
    source: str
    target: str


@dataclass(frozen=True)
class Recipe:
    epochs: int = 3
    learning_rate: float = 3e-4
    batch_size: int = 8
    bfloat16: bool = False  # Mixed precision: about twice as fast where the processor has it.
    seed: int = 0


def train_2to1(
    translator: Translator,
    examples: Sequence[Example],
    *,
    folder: Path,
    recipe: Recipe,
    data: str,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Train `translator` further, save it in the new `folder`, and return the record that is saved with it."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError("{folder} already exists. Name a new folder for the model.", folder=folder)
    if not any(any(example.context) for example in examples):
        raise UserError("{data} has no segment with context, so a model could not learn to use any.", data=data)
    folder.resolve().parent.mkdir(parents=True, exist_ok=True)
    record = {"format": 1, "base": translator.model.signature, "data": data, "examples": len(examples)}
    # Every model has an end mark, and a new token would have to be learned from nothing.
    translator.separator = translator.separator or translator.tokenizer.eos_token
    prompts = translator.prompts([example.source for example in examples], [example.context for example in examples])
    pairs = [
        (source, lead + translator.target_ids(example.target))
        for (source, lead), example in zip(prompts, examples, strict=True)
    ]
    record |= {**asdict(recipe), "loss_by_epoch": _fit(translator, pairs, recipe, progress)}
    setattr(translator.network.config, SEPARATOR_KEY, translator.separator)
    with tempfile.TemporaryDirectory(dir=folder.resolve().parent) as scratch:
        made = Path(scratch, "model")
        translator.network.save_pretrained(made)
        translator.tokenizer.save_pretrained(made)
        (made / "training.json").write_text(json.dumps(record, indent=2), encoding="utf-8")
        if folder.exists():
            folder.rmdir()
        made.rename(folder)
    return record


def _fit(translator: Translator, pairs: list[tuple[Ids, Ids]], recipe: Recipe, progress: Progress) -> list[float]:
    import torch

    torch.manual_seed(recipe.seed)
    shuffler = random.Random(recipe.seed)
    network, filler = translator.network, translator.tokenizer.pad_token_id
    steps = recipe.epochs * math.ceil(len(pairs) / recipe.batch_size)
    warm = max(1, steps // 10)
    optimizer = torch.optim.AdamW(network.parameters(), lr=recipe.learning_rate, weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / warm, 1 - step / steps))
    network.train()
    losses = []
    for epoch in range(recipe.epochs):
        batches = _batches(pairs, recipe.batch_size, shuffler)
        total = 0.0
        for step, batch in enumerate(batches, 1):
            sources, mask = padded([source for source, _ in batch], filler, network.device)
            given, _ = padded([[start_token(network), *target[:-1]] for _, target in batch], filler, network.device)
            labels, _ = padded([target for _, target in batch], _IGNORED, network.device)
            with torch.autocast(network.device.type, dtype=torch.bfloat16, enabled=recipe.bfloat16):
                loss = network(input_ids=sources, attention_mask=mask, decoder_input_ids=given, labels=labels).loss
            if not math.isfinite(loss.item()):
                raise UserError("Training diverged, and nothing was saved. Lower the learning rate.")
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            total += loss.item()
            progress(epoch * len(batches) + step, steps)
        losses.append(total / len(batches))
    network.eval()
    return losses


def _batches(pairs: list[tuple[Ids, Ids]], size: int, shuffler: random.Random) -> list[list[tuple[Ids, Ids]]]:
    """Batches of roughly like length, which differ from one epoch to the next."""
    ordered = sorted(pairs, key=lambda pair: (len(pair[0]) + len(pair[1])) * shuffler.uniform(0.85, 1.15))
    batches = [ordered[first : first + size] for first in range(0, len(ordered), size)]
    shuffler.shuffle(batches)
    return batches
