"""Fine-tuning an encoder and a one-number head over the mean of its tokens."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save_file

from mtbias.bengali.methods.settings import TrainingSettings
from mtbias.console import Progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.models.loading import Model, ModelError, load_network
from mtbias.models.tokens import Tokens

# The attention's query and output projections, by their names in BERT, ELECTRA, RoBERTa, MPNet and DistilBERT.
_QUERY_AND_OUTPUT = r".*\.(query|query_proj|q|q_lin|q_proj|attention\.output\.dense|attn\.o|out_lin|o_proj)"


class Finetuning:
    """One training run. A regression predicts through tanh, onto [-1, 1]; a classifier predicts log odds."""

    def __init__(self, model: Model, settings: TrainingSettings, *, regression: bool) -> None:
        torch.manual_seed(settings.seed)
        self.settings, self.regression = settings, regression
        self.tokens = Tokens(model, settings.max_tokens)
        self.network = load_network(model)
        self.device = self.network.device
        if self.network.config.is_encoder_decoder:
            raise ModelError(Message("{model} writes text. Training needs an encoder such as BERT.", model=model.name))
        self.head = torch.nn.Linear(self.network.config.hidden_size, 1).to(self.device)
        # mBERT's word embeddings are half of it, and a dense gradient for each part of a batch would cost as much.
        self._words = self.network.get_input_embeddings()
        self._words.sparse = self.device.type == "cpu"
        if settings.lora_rank:
            self.network = _with_lora(self.network, model, settings)
        self.weights = [
            weight for weight in (*self.network.parameters(), *self.head.parameters()) if weight.requires_grad
        ]

    def fit(
        self, texts: Sequence[str], targets: NDArray, *, train: NDArray, dev: NDArray, progress: Progress
    ) -> dict[str, Any]:
        """Train on the rows `train`, and end with the weights of the epoch that did best on the rows `dev`."""
        ids = self.tokens.ids(texts)
        size, epochs = self.settings.batch_size, self.settings.epochs
        optimizer, schedule = self._optimizer(steps=epochs * math.ceil(len(train) / size))
        random = np.random.default_rng(self.settings.seed)
        losses: list[float] = []
        best, done = [], 0
        for epoch in range(epochs):
            self.network.train()
            order = random.permutation(train)
            for batch in np.split(order, range(size, len(order), size)):
                # A batch goes through in parts: the gradient is the same, with less padding and memory.
                for count, loss in self._losses(ids, targets, batch):
                    (loss / len(batch)).backward()
                    progress(done := done + count, epochs * len(train))
                if self._words.weight.grad is not None:
                    self._words.weight.grad = self._words.weight.grad.to_dense()
                torch.nn.utils.clip_grad_norm_(self.weights, 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
            losses.append(self.mean_loss(ids, targets, dev))
            best_epoch = int(np.argmin(losses))
            if best_epoch == epoch:
                best = [weight.detach().to("cpu", copy=True) for weight in self.weights]
            elif epoch - best_epoch == self.settings.patience:
                break
        for weight, kept in zip(self.weights, best, strict=True):
            weight.data.copy_(kept)
        return {
            "best_epoch": best_epoch + 1,
            "dev_loss": [round(loss, 4) for loss in losses],
            "device": str(self.device),
        }

    def save(self, folder: Path) -> None:
        """The whole encoder, so that the scorer needs no download wherever it is copied."""
        network = self.network.merge_and_unload() if self.settings.lora_rank else self.network
        network.save_pretrained(folder)
        self.tokens.tokenizer.save_pretrained(folder)
        save_file({name: value.cpu() for name, value in self.head.state_dict().items()}, folder / "head.safetensors")

    def _losses(self, ids: list[list[int]], targets: NDArray, rows: NDArray) -> Iterator[tuple[int, Any]]:
        """The number of rows and their summed loss, for each part of `rows`."""
        budget = 384 if self.device.type == "cpu" else 8192
        for positions, padded, mask in self.tokens.batches([ids[row] for row in rows], budget=budget):
            present = torch.from_numpy(mask).to(self.device)
            with torch.autocast(self.device.type, torch.bfloat16, enabled=_has_bfloat16(self.device.type)):
                states = self.network(input_ids=torch.from_numpy(padded).to(self.device), attention_mask=present)[0]
            mean = (states.float() * present[..., None]).sum(1) / present.sum(1, keepdim=True)
            output = self.head(mean)[:, 0]
            target = torch.tensor(targets[rows[positions]], dtype=torch.float32, device=self.device)
            if self.regression:
                yield len(positions), (output.tanh() - target).square().sum()
            else:
                yield (
                    len(positions),
                    torch.nn.functional.binary_cross_entropy_with_logits(output, target, reduction="sum"),
                )

    def mean_loss(self, ids: list[list[int]], targets: NDArray, rows: NDArray) -> float:
        self.network.eval()
        with torch.no_grad():
            loss = sum(float(part) for _, part in self._losses(ids, targets, rows)) / len(rows)
        if not math.isfinite(loss):
            raise UserError("Training broke down at the rate {rate}. Try one a tenth of that.", rate=self.settings.rate)
        return loss

    def _optimizer(self, *, steps: int) -> tuple[Any, Any]:
        from transformers import get_scheduler

        kind = torch.optim.AdamW if self.settings.optimizer == "adamw" else torch.optim.Adam
        optimizer = kind(self.weights, lr=self.settings.rate, fused=True)
        shape = "cosine" if self.settings.schedule == "cosine" else "constant_with_warmup"
        return optimizer, get_scheduler(shape, optimizer, self.settings.warmup_steps, steps)


def _with_lora(network: Any, model: Model, settings: TrainingSettings) -> Any:
    from peft import LoraConfig, get_peft_model

    config = LoraConfig(
        r=settings.lora_rank,
        lora_alpha=settings.lora_alpha,
        lora_dropout=settings.lora_dropout,
        target_modules=_QUERY_AND_OUTPUT,
    )
    try:
        return get_peft_model(network, config)
    except ValueError as error:
        raise ModelError(
            Message("{model} has no query and output layers for LoRA. Set lora_rank to 0.", model=model.name)
        ) from error


def _has_bfloat16(device: str) -> bool:
    """Only in hardware: emulated, it is far slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
