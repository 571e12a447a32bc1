"""Whether a model's vocabulary covers the script that some texts are written in."""

from collections.abc import Sequence
from typing import Any

import regex

from mtbias.messages import Message

# With fewer vocabulary entries than this, a model spells the script out letter by letter and has learnt little of it.
_ENOUGH = {"Bengali": 300, "Latin": 5000, "Han": 1000, "Devanagari": 300, "Arabic": 300, "Cyrillic": 300}


def main_script(texts: Sequence[str]) -> str | None:
    """The script of most letters in a sample of the texts."""
    sample = " ".join(text[:500] for text in texts[:: max(1, len(texts) // 200)])
    counts = {script: len(regex.findall(rf"\p{{{script}}}", sample)) for script in _ENOUGH}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def knows_script(tokenizer: Any, script: str | None) -> bool:
    if script is None:
        return True
    entries = list(tokenizer.get_vocab())
    if "Ġthe" in entries:  # A vocabulary of bytes, written in stand-in letters.
        entries = [tokenizer.convert_tokens_to_string([entry]) for entry in entries]
    letter = regex.compile(rf"\p{{{script}}}")
    return sum(1 for entry in entries if letter.search(entry)) >= _ENOUGH[script]


def mismatch(name: str, tokenizer: Any, texts: Sequence[str], *, what: str) -> list[str]:
    """A warning, if the model hardly knows the script of these texts."""
    script = main_script(texts)
    if knows_script(tokenizer, script):
        return []
    return [
        Message(
            "{model} knows few words in {script} script, in which {cause} are written, so its results will be poor. "
            "Choose a multilingual model, or translate them first.",
            model=name,
            script=script,
            cause=what,
        )
    ]
