"""Two ways to decode with a translation model. Both take and give token ids, so they can be compared exactly."""

import ctypes
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from mtbias.errors import require_extra
from mtbias.models.loading import Model, ModelError, cache_folder, first_line, load_network
from mtbias.models.translation_languages import full_vocabulary

Ids = list[int]
CTRANSLATE2_FAMILIES = frozenset({"t5", "mt5", "umt5", "marian", "m2m_100"})


def ctranslate2_has_cublas() -> bool:
    """On a GPU it needs cuBLAS 12, and says so only at its first batch. PyTorch brings 13."""
    try:
        ctypes.CDLL("cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12", winmode=0)
    except OSError:
        return False
    return True


class Engine(Protocol):
    batch_size: int

    def decode(self, sources: Sequence[Ids], starts: Sequence[Ids], *, beams: int, limit: int) -> list[Ids]:
        """What follows each forced start: at least one token and at most `limit`. The starts are equally long."""


class CTranslate2Engine:
    batch_size = 128

    def __init__(self, model: Model, tokenizer: Any, *, precision: str, device: str) -> None:
        require_extra("models", "ctranslate2")
        import ctranslate2

        kind, _, index = device.partition(":")
        self._tokenizer = tokenizer
        self._translator = ctranslate2.Translator(
            str(_converted(model, tokenizer)),
            device="cuda" if kind == "cuda" else "cpu",
            device_index=int(index or 0),
            compute_type=precision,
        )

    def decode(self, sources: Sequence[Ids], starts: Sequence[Ids], *, beams: int, limit: int) -> list[Ids]:
        tokens = self._tokenizer.convert_ids_to_tokens
        forced = len(starts[0])
        results = self._translator.translate_batch(
            [tokens(ids) for ids in sources],
            target_prefix=[tokens(ids) for ids in starts] if forced else None,
            beam_size=beams,
            max_input_length=0,
            min_decoding_length=forced + 1,
            max_decoding_length=forced + limit,
        )
        return [self._tokenizer.convert_tokens_to_ids(result.hypotheses[0][forced:]) for result in results]


class TransformersEngine:
    batch_size = 32

    def __init__(self, network: Any, tokenizer: Any) -> None:
        self._network = network
        self._tokenizer = tokenizer

    def decode(self, sources: Sequence[Ids], starts: Sequence[Ids], *, beams: int, limit: int) -> list[Ids]:
        import torch

        network = self._network
        inputs, mask = padded(sources, self._tokenizer.pad_token_id, network.device)
        opening = torch.tensor([[start_token(network), *ids] for ids in starts], device=network.device)
        with torch.inference_mode():
            output = network.generate(
                input_ids=inputs,
                attention_mask=mask,
                decoder_input_ids=opening,
                num_beams=beams,
                do_sample=False,
                min_new_tokens=1,
                max_new_tokens=limit,
                forced_bos_token_id=None,
                forced_eos_token_id=None,
            )
        end = self._tokenizer.eos_token_id
        return [ids[: ids.index(end)] if end in ids else ids for ids in output[:, opening.shape[1] :].tolist()]


def start_token(network: Any) -> int:
    """The token that the decoder is given before any other."""
    start = network.generation_config.decoder_start_token_id
    return int(network.config.decoder_start_token_id if start is None else start)


def padded(rows: Sequence[Ids], filler: int, device: Any) -> tuple[Any, Any]:
    """A tensor of the rows, filled out on the right, and a mask of their real tokens."""
    import torch

    width = max(map(len, rows))
    ids = torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)
    lengths = torch.tensor([len(row) for row in rows], device=device)
    return ids, (torch.arange(width, device=device) < lengths[:, None]).long()


class _WithLanguages:
    """A tokenizer whose vocabulary lists its language tokens, as the converter expects."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer

    def __getattr__(self, name: str) -> Any:
        return getattr(self._tokenizer, name)

    def get_vocab(self) -> dict[str, int]:
        return full_vocabulary(self._tokenizer)


def _converted(model: Model, tokenizer: Any) -> Path:
    """The model in CTranslate2's format, made once for each revision and kept in float32."""
    import ctranslate2

    folder = cache_folder("ctranslate2", ctranslate2.__version__) / model.revision
    if folder.is_dir():
        return folder
    network = load_network(model, "AutoModelForSeq2SeqLM", device="cpu")

    class Converter(ctranslate2.converters.TransformersConverter):
        """Takes the weights from our loader, which reads safetensors only."""

        def load_model(self, *arguments: Any, **options: Any) -> Any:
            return network

        def load_tokenizer(self, *arguments: Any, **options: Any) -> Any:
            return _WithLanguages(tokenizer)

    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        try:
            made = Converter(str(model.folder)).convert(str(Path(scratch, "model")))
        except Exception as error:  # The converter reaches into each architecture and raises whatever it meets.
            raise ModelError(
                "CTranslate2 cannot convert {model}: {detail}. Use the transformers engine.",
                model=model.name,
                detail=first_line(error),
            ) from error
        try:
            os.rename(made, folder)  # noqa: PTH104 - the converter returns a string
        except OSError:
            if not folder.is_dir():  # Otherwise another process has just made the same.
                raise
    return folder
