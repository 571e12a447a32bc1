"""Language models that answer a prompt."""

from pathlib import Path
from typing import NamedTuple, Protocol

from mtbias.models.loading import ModelError, choose_device, load_network, load_tokenizer, resolve


class Reply(NamedTuple):
    text: str
    cut_short: bool = False  # By `max_tokens`.
    warnings: tuple[str, ...] = ()  # About settings that the model did not take.

    @property
    def whole_lines(self) -> str:
        return whole_lines(self.text) if self.cut_short else self.text

    @property
    def answer(self) -> str:
        """The text without the thinking that a reasoning model writes first; empty if it never finished thinking."""
        after = self.text.rpartition("</think>")[2].strip()
        return "" if after.startswith("<think>") else after


class Generator(Protocol):
    @property
    def signature(self) -> str: ...

    def reply(self, prompt: str, *, temperature: float, max_tokens: int, seed: int) -> str:
        """The model's answer. A last line that `max_tokens` cut short is left out."""

    def complete(self, prompt: str, *, temperature: float, max_tokens: int, seed: int) -> Reply:
        """The model's answer as it came. A temperature of 0 takes the likeliest words."""


def whole_lines(text: str) -> str:
    return text.rpartition("\n")[0]


class LocalGenerator:
    """A chat model, a plain language model, or an encoder-decoder such as Flan-T5."""

    def __init__(self, name: str | Path) -> None:
        self._model = resolve(name)
        self.signature = self._model.signature
        self._tokenizer = load_tokenizer(self._model)
        self._continues = not self._model.config.get("is_encoder_decoder")
        kind = "AutoModelForCausalLM" if self._continues else "AutoModelForSeq2SeqLM"
        self._network = load_network(self._model, kind, dtype="float32" if choose_device() == "cpu" else "auto")

    def reply(self, prompt: str, *, temperature: float, max_tokens: int, seed: int) -> str:
        return self.complete(prompt, temperature=temperature, max_tokens=max_tokens, seed=seed).whole_lines

    def complete(self, prompt: str, *, temperature: float, max_tokens: int, seed: int) -> Reply:
        import torch

        if self._tokenizer.chat_template:
            inputs = self._tokenizer.apply_chat_template(
                [{"role": "user", "content": prompt}], add_generation_prompt=True, return_tensors="pt", return_dict=True
            )
        else:
            inputs = self._tokenizer(prompt + "\n", return_tensors="pt", return_token_type_ids=False)
        start = inputs["input_ids"].shape[1] if self._continues else 1
        room = min(max_tokens, getattr(self._network.config, "max_position_embeddings", start + max_tokens) - start)
        if room < 1:
            raise ModelError(
                "The prompt is too long for {model}. Use fewer examples or shorter seeds.", model=self._model.name
            )
        torch.manual_seed(seed)
        sampling = {"temperature": temperature, "top_p": 0.95} if temperature > 0 else {}
        output = self._network.generate(
            **inputs.to(self._network.device), do_sample=bool(sampling), max_new_tokens=room, **sampling
        )[0, start:]
        return Reply(self._tokenizer.decode(output, skip_special_tokens=True), cut_short=len(output) >= room)
