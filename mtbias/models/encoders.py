"""Sentence embeddings from any encoder: exactly as published, or in int8, several times faster on a CPU."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mtbias.console import Progress, no_progress
from mtbias.models.loading import Model, ModelError, choose_device, load_network, read_json, resolve
from mtbias.models.tokens import Tokens

Vectors = NDArray[np.float32]
Forward = Callable[[NDArray[np.int64], NDArray[np.int64]], Vectors]
"""From token ids and their mask to a vector for each token."""

_SORTED_TOGETHER = 4096


class Encoder:
    """Follows a sentence-transformers model's own pooling and dense layers; of any other, it takes the mean."""

    def __init__(
        self, name: str | Path, *, runtime: str = "auto", max_tokens: int = 128, keep_in: Path | None = None
    ) -> None:
        """`keep_in` is a folder for the converted model, in place of the shared cache."""
        self.model = resolve(name)
        if self.model.config.get("is_encoder_decoder"):
            raise ModelError("{model} writes text. This needs an encoder such as LaBSE or BERT.", model=self.model.name)
        self.tokens = Tokens(self.model, max_tokens)
        self._first_token, self._dense = _read_modules(self.model)
        self.runtime, self._forward = _start(self.model, runtime, self.tokens, keep_in)
        self._budget = 512 if self.runtime == "int8" or choose_device() == "cpu" else 16_384
        self.signature = f"{self.model.signature}|{self.runtime}|tokens:{self.tokens.max_tokens}"

    def encode(self, texts: Sequence[str], *, progress: Progress = no_progress) -> Vectors:
        """A vector of length 1 for each text, in order, so that a dot product is a cosine."""
        vectors = self.pooled(texts, progress=progress)
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)

    def pooled(self, texts: Sequence[str], *, progress: Progress = no_progress) -> Vectors:
        """The vectors before they are scaled."""
        width = len(self._dense[-1][1]) if self._dense else self._hidden_size()
        vectors = np.empty((len(texts), width), dtype=np.float32)
        done = 0
        for start in range(0, len(texts), _SORTED_TOGETHER):
            ids = self.tokens.ids(texts[start : start + _SORTED_TOGETHER])
            for positions, padded, mask in self.tokens.batches(ids, budget=self._budget):
                vectors[np.add(positions, start)] = self._pool(self._forward(padded, mask), mask)
                progress(done := done + len(positions), len(texts))
        return vectors

    def _pool(self, states: Vectors, mask: NDArray[np.int64]) -> Vectors:
        shares = (mask / mask.sum(axis=1, keepdims=True)).astype(np.float32)
        vectors = states[:, 0] if self._first_token else (shares[:, None, :] @ states)[:, 0]
        for weight, bias, tanh in self._dense:
            vectors = vectors @ weight.T + bias
            vectors = np.tanh(vectors) if tanh else vectors
        return vectors

    def _hidden_size(self) -> int:
        token = np.ones((1, 1), dtype=np.int64)
        return self._forward(token, token).shape[-1]


def _start(model: Model, runtime: str, tokens: Tokens, keep_in: Path | None) -> tuple[str, Forward]:
    if runtime == "int8" or (runtime == "auto" and choose_device() == "cpu"):
        from mtbias.models import int8

        try:
            return "int8", int8.load(model, tokens, keep_in)
        except int8.Unsuitable:
            if runtime == "int8":
                raise
    return "exact", _exact(model)


def _exact(model: Model) -> Forward:
    import torch

    network = load_network(model)

    @torch.inference_mode()
    def forward(ids: NDArray[np.int64], mask: NDArray[np.int64]) -> Vectors:
        inputs = {"input_ids": torch.from_numpy(ids), "attention_mask": torch.from_numpy(mask)}
        return network(**{name: value.to(network.device) for name, value in inputs.items()})[0].cpu().numpy()

    return forward


def _read_modules(model: Model) -> tuple[bool, list[tuple[Vectors, Vectors, bool]]]:
    """Whether the first token stands for the text, and each dense layer's weight, bias and use of tanh."""
    from safetensors.numpy import load_file

    first_token, dense = False, []
    listing = model.folder / "modules.json"
    for module in read_json(listing) if listing.exists() else []:
        kind, folder = module["type"].rpartition(".")[2], model.folder / Path(module["path"]).name
        if kind == "Pooling":
            config = read_json(folder / "config.json")
            modes = {name.split("_")[2] for name, on in config.items() if name.startswith("pooling_mode_") and on}
            mode = config.get("pooling_mode") or "+".join(sorted(modes))
            if mode not in ("cls", "mean"):
                raise ModelError(
                    "{model} pools its tokens by {mode}. Choose a model that uses cls or mean.",
                    model=model.name,
                    mode=mode,
                )
            first_token = mode == "cls"
        elif kind == "Dense":
            activation = read_json(folder / "config.json")["activation_function"].rpartition(".")[2]
            if activation not in ("Tanh", "Identity") or not (folder / "model.safetensors").is_file():
                raise ModelError("{model} has a dense layer that is pickled or of an unknown kind.", model=model.name)
            layer = load_file(folder / "model.safetensors")
            weight = layer["linear.weight"]
            dense.append((weight, layer.get("linear.bias", np.zeros(len(weight), np.float32)), activation == "Tanh"))
    return first_token, dense
