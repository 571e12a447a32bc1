"""Translating and scoring with any encoder-decoder model from Hugging Face, with or without context."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from mtbias.console import Progress, no_progress, warn
from mtbias.messages import Message, joined
from mtbias.models.loading import Model, ModelError, choose_device, load_network, load_tokenizer, resolve
from mtbias.models.translation_engines import (
    CTRANSLATE2_FAMILIES,
    CTranslate2Engine,
    Engine,
    Ids,
    TransformersEngine,
    ctranslate2_has_cublas,
)
from mtbias.models.translation_languages import set_direction
from mtbias.models.translation_scoring import Choice, Score, score_choices

ENGINES = ("auto", "ctranslate2", "transformers")
PRECISIONS = ("float32", "int8")
SEPARATOR_KEY = "context_separator"  # In config.json, it marks a 2to1 model.
_LONGEST = 512


class Context(NamedTuple):
    """What came before a sentence: in the source language, in the target language, or both."""

    source: str = ""
    target: str = ""


class Translator:
    """A 2to1 model is given `context SEPARATOR sentence`, and writes the sentence alone.

    A sentence-level model given two sentences tends to stop after the first. So it reads both, is made to write
    the context's translation (its own, unless one is given), and what it goes on to write is the result.
    """

    def __init__(
        self,
        model: Model,
        *,
        source: str | None,
        target: str | None,
        prefix: str | None,
        separator: str | None,
        engine: str,
        precision: str,
        beams: int,
        device: str | None,
        warnings: Sequence[str] = (),
    ) -> None:
        self.model, self.warnings = model, list(warnings)
        self.tokenizer = load_tokenizer(model)
        self.direction = set_direction(model, self.tokenizer, source=source, target=target, prefix=prefix)
        self.separator: str | None = separator or model.config.get(SEPARATOR_KEY)
        self.engine, self.precision, self.beams, self._device = engine, precision, beams, device
        self._longest = min(model.config.get("max_position_embeddings") or _LONGEST, _LONGEST)
        self._translated_contexts: dict[str, str] = {}

    @property
    def scoring_signature(self) -> str:
        parts = {"model": self.model.signature, "direction": self.direction.signature, "2to1": self.separator}
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value)

    @property
    def signature(self) -> str:
        return f"{self.scoring_signature}|engine:{self.engine}|precision:{self.precision}|beams:{self.beams}"

    @cached_property
    def network(self) -> Any:
        return load_network(self.model, "AutoModelForSeq2SeqLM", device=self._device)

    @cached_property
    def _engine(self) -> Engine:
        if self.engine == "transformers":
            return TransformersEngine(self.network, self.tokenizer)
        device = choose_device(self._device)
        return CTranslate2Engine(self.model, self.tokenizer, precision=self.precision, device=device)

    def translate(
        self, texts: Sequence[str], contexts: Sequence[Context] | None = None, *, progress: Progress = no_progress
    ) -> list[str]:
        """One line for each text, in order. An empty text gives an empty line."""
        prompts = self.prompts(texts, contexts)
        results = [""] * len(texts)
        # A model caught in a loop is stopped here, whatever else shares its batch.
        limits = [min(3 * len(source) + 16, self._longest - 1 - len(start)) for source, start in prompts]
        wanted = [index for index, text in enumerate(texts) if text.strip()]
        wanted.sort(key=lambda index: (len(prompts[index][1]), len(prompts[index][0])))
        size = max(1, self._engine.batch_size // self.beams)
        done = 0
        for _, alike in groupby(wanted, key=lambda index: len(prompts[index][1])):
            places = list(alike)
            for first in range(0, len(places), size):
                batch = places[first : first + size]
                sources, starts = zip(*(prompts[index] for index in batch), strict=True)
                limit = max(limits[index] for index in batch)
                decoded = self._engine.decode(sources, starts, beams=self.beams, limit=limit)
                for index, ids in zip(batch, decoded, strict=True):
                    text = self.tokenizer.decode(ids[: limits[index]], skip_special_tokens=True)
                    results[index] = " ".join(text.split())
                done += len(batch)
                progress(done, len(wanted))
        return results

    def score(
        self,
        texts: Sequence[str],
        candidates: Sequence[Sequence[str]],
        contexts: Sequence[Context] | None = None,
        *,
        progress: Progress = no_progress,
    ) -> list[list[Score]]:
        """A score for each candidate translation of each text, always in float32. Context is not counted in it."""
        choices = [
            Choice(source, start, [self.target_ids(option, room=self._longest - len(start)) for option in options])
            for (source, start), options in zip(self.prompts(texts, contexts), candidates, strict=True)
        ]
        return score_choices(self.network, choices, filler=self.tokenizer.pad_token_id, progress=progress)

    def prompts(self, texts: Sequence[str], contexts: Sequence[Context] | None = None) -> list[tuple[Ids, Ids]]:
        """For each text, what the encoder reads and what the decoder is made to start with."""
        contexts = contexts or [Context()] * len(texts)
        fitting = [self._fit(text, context) for text, context in zip(texts, contexts, strict=True)]
        lead = list(self.direction.lead)
        if self.separator:
            befores = [context.target or context.source for context in fitting]
            openings = [f"{before} {self.separator} " if before else "" for before in befores]
            return [(self._source_ids(before + text), lead) for before, text in zip(openings, texts, strict=True)]
        known = self._translated_contexts
        if new := sorted({context.source for context in fitting if not context.target} - {"", *known}):
            known.update(zip(new, self.translate(new), strict=True))
        prompts = []
        for text, context in zip(texts, fitting, strict=True):
            start = self.target_ids(context.target or known.get(context.source, ""), room=self._longest // 2)[:-1]
            prompts.append((self._source_ids(f"{context.source} {text}".strip()), lead + start))
        return prompts

    def target_ids(self, text: str, *, room: int = _LONGEST) -> Ids:
        """A translation's tokens and the end mark, without any language token."""
        ids = self.tokenizer(text_target=text, add_special_tokens=False)["input_ids"]
        return [*ids[: room - 1], self.tokenizer.eos_token_id]

    def _source_ids(self, text: str) -> Ids:
        return list(self.tokenizer.encode(self.direction.prefix + text, truncation=True, max_length=self._longest))

    def _fit(self, text: str, context: Context) -> Context:
        """Where all will not fit, the start of the context goes, and never the sentence."""
        if not any(context):
            return context
        room = self._longest - 8 - len(self._source_ids(text))
        sides = [side.split() for side in context]
        for words in sides:
            while words and len(self.tokenizer.tokenize(" ".join(words))) > room:
                del words[: 1 + len(words) // 8]
        return Context(*(" ".join(words) for words in sides))


def load_translator(
    name: str | Path,
    *,
    source: str | None = None,
    target: str | None = None,
    prefix: str | None = None,
    separator: str | None = None,
    engine: str = "auto",
    precision: str = "float32",
    beams: int = 1,
    device: str | None = None,
) -> Translator:
    """Load a hub id or a folder. A model that knows several languages needs `source` and `target`, such as en and bn.

    `prefix` replaces the text put before each source. `separator` declares a 2to1 model trained elsewhere.
    """
    if engine not in ENGINES or precision not in PRECISIONS or beams < 1:
        raise ModelError(
            "The engine is one of {engines}, the precision one of {precisions}, and beams at least 1.",
            engines=", ".join(ENGINES),
            precisions=", ".join(PRECISIONS),
        )
    model = resolve(name)
    family = model.config.get("model_type")
    if not model.config.get("is_encoder_decoder", family in CTRANSLATE2_FAMILIES):
        raise ModelError(
            "The model {model} is no encoder-decoder. Choose one such as Marian, NLLB or T5.", model=model.name
        )
    may_change = engine == "auto" and precision == "float32"
    if engine == "auto":
        engine = "ctranslate2" if family in CTRANSLATE2_FAMILIES else "transformers"
    if engine == "ctranslate2" and family not in CTRANSLATE2_FAMILIES:
        raise ModelError("A {family} model runs only on the transformers engine.", family=family)
    if engine == "transformers" and precision != "float32":
        raise ModelError(
            "{precision} needs the ctranslate2 engine. With transformers, use float32.", precision=precision
        )
    warnings: list[str] = []
    if engine == "ctranslate2" and choose_device(device).startswith("cuda") and not ctranslate2_has_cublas():
        if may_change:
            engine, instead = "transformers", Message("The transformers engine runs on the GPU in its place.")
        else:
            device, instead = "cpu", Message("It runs on the CPU.")
        warnings.append(
            joined([Message("CTranslate2 needs cuBLAS 12 to use the GPU, and it is not installed."), instead])
        )
        warn(warnings[0])
    return Translator(
        model,
        source=source,
        target=target,
        prefix=prefix,
        separator=separator,
        engine=engine,
        precision=precision,
        beams=beams,
        device=device,
        warnings=warnings,
    )
