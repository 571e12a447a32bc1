"""How each family of translation models is told which languages to use."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from mtbias.models.loading import Model, ModelError

# NLLB's ben_Beng, M2M-100's __bn__ and mBART's bn_IN; then Marian's >>ben<< and MADLAD's <2bn>.
_LANGUAGE_TOKEN = re.compile(r"([a-z]{3}_[A-Z][a-z]{3}|[a-z]{2}_[A-Z]{2})|__([a-z]{2,3})__")
_TARGET_TAG = re.compile(r">>(\w+)<<|<2(\w+)>")
_T5_TASK = re.compile(r"translation_(\w+)_to_(\w+)")


@dataclass(frozen=True)
class Direction:
    """What goes before every source as text, and before every target as token ids."""

    prefix: str = ""
    lead: tuple[int, ...] = ()
    signature: str = ""


def set_direction(
    model: Model, tokenizer: Any, *, source: str | None, target: str | None, prefix: str | None
) -> Direction:
    """Set the tokenizer's languages. Each is an ISO code such as `bn`, or the model's own, such as `ben_Beng`."""
    vocabulary = full_vocabulary(tokenizer)
    if hasattr(tokenizer, "src_lang") and (tokens := _codes(_LANGUAGE_TOKEN, vocabulary)):
        tokenizer.src_lang = _find(model, source, tokens, "source")
        tokenizer.tgt_lang = _find(model, target, tokens, "target")
        lead = tokenizer.convert_tokens_to_ids(tokens[tokenizer.tgt_lang])
        # mBART-25 starts its decoder from the language; the others put the language after the start token.
        starts_there = model.config.get("decoder_start_token_id") == lead
        return Direction(prefix or "", () if starts_there else (lead,), f"{tokenizer.src_lang}>{tokenizer.tgt_lang}")
    if prefix is None:
        tags = _codes(_TARGET_TAG, vocabulary)
        prefix = tags[_find(model, target, tags, "target")] + " " if tags else _task_prefix(model, source, target)
    return Direction(prefix, (), prefix.strip())


def full_vocabulary(tokenizer: Any) -> dict[str, int]:
    """M2M-100 may keep its languages outside its vocabulary."""
    return {**getattr(tokenizer, "lang_token_to_id", {}), **tokenizer.get_vocab()}


def _codes(pattern: re.Pattern[str], vocabulary: Iterable[str]) -> dict[str, str]:
    return {match[1] or match[2]: token for token in vocabulary if (match := pattern.fullmatch(token))}


def _find(model: Model, language: str | None, codes: dict[str, str], side: str) -> str:
    from babel.core import get_global

    if language in codes:
        return str(language)
    if language is None:
        raise ModelError(
            "The model {model} knows many languages. Name the {cause} language.", model=model.name, cause=side
        )
    aliases = get_global("language_aliases")
    bases = {code: code.partition("_")[0] for code in sorted(codes)}
    found = [code for code, base in bases.items() if language in (base, aliases.get(base))]
    if len(found) > 1:
        script = get_global("likely_subtags").get(language, "_").split("_")[1]
        found = [code for code in found if code.endswith(f"_{script}")] or found
    if len(found) != 1:
        choices = ", ".join(found or list(bases)[:8])
        raise ModelError(
            'The model {model} has no one {cause} language "{language}". Use its code: {codes}...',
            model=model.name,
            cause=side,
            language=language,
            codes=choices,
        )
    return found[0]


def _task_prefix(model: Model, source: str | None, target: str | None) -> str:
    """T5 lists the prefixes that it was trained with. A model that lists none translates one way and needs none."""
    tasks = {
        (match[1], match[2]): settings["prefix"]
        for name, settings in (model.config.get("task_specific_params") or {}).items()
        if (match := _T5_TASK.fullmatch(name)) and "prefix" in settings
    }
    if not tasks:
        return ""
    fitting = [prefix for pair, prefix in tasks.items() if source in (None, pair[0]) and target in (None, pair[1])]
    if len(fitting) != 1:
        known = ", ".join(f"{first}-{second}" for first, second in tasks)
        raise ModelError(
            "The model {model} translates {known}, and was asked for {source}-{target}. "
            "Choose one of those, or give the prefix that it was trained with.",
            model=model.name,
            known=known,
            source=source or "?",
            target=target or "?",
        )
    return str(fitting[0])
