"""Translation systems other than a local model: a command, and a chat model behind an endpoint."""

import os
import re
import subprocess
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Protocol

from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.models.endpoint import Endpoint
from mtbias.models.replies import KeptReplies
from mtbias.models.translators import Context
from mtbias.text.sentences import split_sentences

ENDPOINT = "endpoint"
MAX_TOKENS = 400
_PROMPT = 1  # In the signature, since another wording gives other translations.


class System(Protocol):
    @property
    def signature(self) -> str:
        """Names everything that could change a translation."""

    def translate(
        self, texts: Sequence[str], contexts: Sequence[Context] | None = None, *, progress: Progress = no_progress
    ) -> list[str]:
        """One line for each text, in order."""


def warnings_of(system: System) -> list[str]:
    return list(getattr(system, "warnings", ()))


class CommandSystem:
    """Run by the shell, once for all the lines.

    Context goes before the sentence, and its translation is cut off again. With a `separator` the two are parted by
    it, and the command writes the sentence alone.
    """

    def __init__(self, command: str, *, separator: str | None = None) -> None:
        self.command, self.separator = command, separator
        self.warnings: list[str] = []

    @property
    def name(self) -> str:
        """The program and its script. A name is published, so it has no option or variable, which may hold a key."""
        words = [word.strip("\"'") for word in self.command.split() if "=" not in word and word != "-m"]
        words = [word for place, word in enumerate(words[:2]) if not place or "." in word]
        plain = takewhile(re.compile(r"[\w./\\:~][\w./\\:~-]*").fullmatch, words)
        return " ".join(re.split(r"[/\\]", word)[-1] for word in plain if "://" not in word) or "command"

    @property
    def signature(self) -> str:
        return f"command:{self.name}"

    def translate(
        self, texts: Sequence[str], contexts: Sequence[Context] | None = None, *, progress: Progress = no_progress
    ) -> list[str]:
        if not contexts:
            return self._run(texts)
        if self.separator:
            befores = [context.target or context.source for context in contexts]
            return self._run([f"{a} {self.separator} {b}" if a else b for a, b in zip(befores, texts, strict=True)])
        if any(context.target for context in contexts):
            said = Message("A command takes context on the target side only as a 2to1 system, which has a separator.")
            raise UserError(said.in_commands(f"{said} Name it with --separator."))
        lines = self._run([f"{context.source} {text}" for context, text in zip(contexts, texts, strict=True)])
        results, merged = [], 0
        for line, text, context in zip(lines, texts, contexts, strict=True):
            written, wanted = split_sentences(line), len(split_sentences(text))
            merged += bool(context.source) and len(written) <= wanted
            results.append(" ".join(written[-wanted:]) if context.source else line)
        if merged:
            self.warnings.append(
                Message(
                    "{system} merged the sentence with its context, or dropped one, in {n:,} segment(s). Those are "
                    "judged whole.",
                    system=self.name,
                    n=merged,
                )
            )
        return results

    def _run(self, texts: Sequence[str]) -> list[str]:
        sent = "".join(" ".join(text.split()) + "\n" for text in texts).encode()
        # Python on Windows would otherwise read and write a code page that has no Bengali.
        environment = {"PYTHONIOENCODING": "utf-8", **os.environ}
        done = subprocess.run(self.command, shell=True, input=sent, capture_output=True, env=environment, check=False)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:300]
            raise UserError(
                "{system} failed with status {status}. {said}", system=self.name, status=done.returncode, said=said
            )
        try:
            lines = done.stdout.decode("utf-8-sig").split("\n")
        except UnicodeDecodeError as error:
            line = done.stdout.count(b"\n", 0, error.start) + 1
            raise UserError(
                "{system} wrote line {line:,} in another encoding than UTF-8.", system=self.name, line=line
            ) from None
        if not lines[-1]:
            lines.pop()
        while len(lines) > len(texts) and not lines[-1].strip():
            lines.pop()
        if len(lines) != len(texts):
            raise UserError(
                "{system} was given {count:,} lines and wrote {n:,}. It must write one for each, and nothing else.",
                system=self.name,
                count=len(texts),
                n=len(lines),
            )
        return [" ".join(line.replace("\0", "").split()) for line in lines]


class EndpointSystem:
    """One request for each text. Replies are kept, so a run that stops goes on where it was."""

    def __init__(
        self,
        *,
        source: str | None,
        target: str | None,
        endpoint: Endpoint | None = None,
        replies: Path | None = None,
        max_tokens: int = MAX_TOKENS,
    ) -> None:
        if not target:
            said = Message("An endpoint must be told the target language.")
            raise UserError(said.in_commands(f"{said} Give it with --lang."))
        endpoint = endpoint or Endpoint.from_environment()
        self.name, self.max_tokens = endpoint.model, max_tokens
        self.replies = KeptReplies(endpoint, replies)
        self._source, self._target = source and _language_name(source), _language_name(target)
        self._cut_short = 0

    @property
    def signature(self) -> str:
        return f"{self.replies.signature}|prompt:{_PROMPT}|max-tokens:{self.max_tokens}"

    @property
    def warnings(self) -> list[str]:
        said = Message(
            "{system} was cut short in {n:,} segment(s). A model that reasons first needs more tokens.",
            system=self.name,
            n=self._cut_short,
        )
        return [*self.replies.warnings, *[said.in_commands(f"{said} Raise --max-tokens.")] * bool(self._cut_short)]

    def translate(
        self, texts: Sequence[str], contexts: Sequence[Context] | None = None, *, progress: Progress = no_progress
    ) -> list[str]:
        prompts = list(map(self._prompt, texts, contexts or [Context()] * len(texts)))
        replies = self.replies.complete_all(prompts, max_tokens=self.max_tokens, progress=progress)
        self._cut_short += sum(reply.cut_short for reply in replies)
        return [" ".join(reply.answer.split()) for reply in replies]

    def _prompt(self, text: str, context: Context) -> str:
        """It says nothing of gender, which would measure the prompt and not the system."""
        before = " ".join(filter(None, context))
        lead = f"For context only, the text before it was: {before}\n\n" if before else ""
        origin = f" from {self._source}" if self._source else ""
        return (
            f"{lead}Translate the text below{origin} into {self._target}. Reply with the translation alone.\n\n{text}"
        )


def _language_name(code: str) -> str:
    from babel import Locale

    return "Bengali" if code == "bn" else str(Locale("en").languages.get(code.replace("-", "_"), code))
