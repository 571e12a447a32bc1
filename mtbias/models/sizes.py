"""What each default model asks of a computer, to be said before anyone waits for its download."""

from typing import NamedTuple

from mtbias.messages import Message


class Size(NamedTuple):
    download_gb: float
    memory_gb: int
    """On a CPU, at its first use, rounded up. docs/methods.md says which were measured."""


SIZES = {
    "sentence-transformers/LaBSE": Size(1.9, 4),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": Size(0.5, 2),
    "google-bert/bert-base-multilingual-cased": Size(0.7, 2),
    "csebuetnlp/banglabert": Size(0.5, 2),
    "facebook/nllb-200-distilled-600M": Size(2.5, 6),
    "Qwen/Qwen3-4B-Instruct-2507": Size(8.1, 18),
}


def needs_of(name: str) -> str:
    """A sentence on a default model's download and memory; empty for any other model."""
    if not (size := SIZES.get(name.partition("@")[0])):
        return ""
    return Message(
        "{model} is a download of {download} GB, once, and needs about {memory} GB of memory to run.",
        model=name,
        download=size.download_gb,
        memory=size.memory_gb,
    )
