"""Keeping each of a language model's replies on disk, so that a run that stops goes on without paying twice."""

import hashlib
import json
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from pathlib import Path
from threading import Lock

from filelock import FileLock

from mtbias.console import Progress, no_progress
from mtbias.messages import pack, unpack
from mtbias.models.endpoint import Endpoint
from mtbias.models.generators import Generator, Reply
from mtbias.models.loading import cache_folder

AT_ONCE = 4


class KeptReplies:
    """A `Generator` that asks only what it has not asked before.

    The file has a line for each reply, under a digest of the model, the prompt and the settings. It holds no prompt,
    address or key, but a reply can repeat its prompt: whoever erases the texts deletes the file.
    """

    def __init__(self, generator: Generator, path: str | Path | None = None) -> None:
        """Without a `path`, the file is the model's own in the cache folder."""
        self._generator = generator
        # Two services can give different models the same name.
        self._whose = [generator.signature, generator.url.rstrip("/") if isinstance(generator, Endpoint) else ""]
        self.path = Path(path) if path else cache_folder("replies") / f"{_digest(self._whose)}.jsonl"
        self._kept = _read(self.path)
        self._writing = Lock()
        self._warnings: dict[str, None] = {}
        self.asked = 0

    @property
    def signature(self) -> str:
        return self._generator.signature

    @property
    def warnings(self) -> list[str]:
        """Those of every reply given so far, also of the ones that an earlier run fetched."""
        return list(self._warnings)

    def missing(self, prompts: Sequence[str], *, temperature: float = 0, max_tokens: int, seed: int = 0) -> int:
        """How many requests `complete_all` would make."""
        return len({self._name(prompt, temperature, max_tokens, seed) for prompt in prompts} - self._kept.keys())

    def reply(self, prompt: str, *, temperature: float, max_tokens: int, seed: int) -> str:
        return self.complete(prompt, temperature=temperature, max_tokens=max_tokens, seed=seed).whole_lines

    def complete(self, prompt: str, *, temperature: float = 0, max_tokens: int, seed: int = 0) -> Reply:
        name = self._name(prompt, temperature, max_tokens, seed)
        if name not in self._kept:
            reply = self._generator.complete(prompt, temperature=temperature, max_tokens=max_tokens, seed=seed)
            self._keep(name, reply)
        self._warnings.update(dict.fromkeys(self._kept[name].warnings))
        return self._kept[name]

    def complete_all(
        self,
        prompts: Sequence[str],
        *,
        temperature: float = 0,
        max_tokens: int,
        seed: int = 0,
        at_once: int = AT_ONCE,
        progress: Progress = no_progress,
    ) -> list[Reply]:
        """A reply to each prompt, in order. If this fails or is stopped, calling it again asks only for the rest."""

        def ask(prompt: str) -> Reply:
            return self.complete(prompt, temperature=temperature, max_tokens=max_tokens, seed=seed)

        different = dict.fromkeys(prompts)
        new = [one for one in different if self._name(one, temperature, max_tokens, seed) not in self._kept]
        done, waiting = len(different) - len(new), iter(new)
        most = at_once if isinstance(self._generator, Endpoint) else 1
        progress(done, len(different))
        # The first goes alone, so that a wrong key or a refused setting is met once.
        with ThreadPoolExecutor(most) as pool:
            running: set[Future[Reply]] = {pool.submit(ask, prompt) for prompt in islice(waiting, 1)}
            while running:
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                for future in finished:
                    future.result()
                progress(done := done + len(finished), len(different))
                running |= {pool.submit(ask, prompt) for prompt in islice(waiting, most - len(running))}
        return [ask(prompt) for prompt in prompts]

    def forget(self) -> None:
        """Delete what is kept, so that everything is asked afresh."""
        self._kept.clear()
        self.path.unlink(missing_ok=True)

    def _name(self, prompt: str, temperature: float, max_tokens: int, seed: int) -> str:
        return _digest([*self._whose, prompt, float(temperature), max_tokens, seed])

    def _keep(self, name: str, reply: Reply) -> None:
        line = json.dumps({"request": name, **pack(reply._asdict())}, ensure_ascii=False)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Begun with a line break, so that it stands clear of a line that a crash cut short.
        with self._writing, FileLock(f"{self.path}.lock"), self.path.open("ab") as file:
            file.write(f"\n{line}".encode())
            self._kept[name] = reply
            self.asked += 1


def _read(path: Path) -> dict[str, Reply]:
    kept = {}
    for line in path.read_bytes().splitlines() if path.exists() else []:
        try:
            row = unpack(json.loads(line))
            kept[row["request"]] = Reply(row["text"], row["cut_short"], tuple(row["warnings"]))
        except (ValueError, LookupError, TypeError):
            continue  # Cut short or damaged, and so asked again.
    return kept


def _digest(parts: Sequence[object]) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
