"""Mining: the sentences of a corpus that lie nearest to biased seed sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mtbias.bengali.methods.corpus import Corpus
from mtbias.bengali.methods.embeddings import Embeddings
from mtbias.bengali.methods.findings import Findings, Found
from mtbias.bengali.methods.settings import MiningSettings
from mtbias.bengali.scorers import load_scorer
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.models import search
from mtbias.models.encoders import Encoder
from mtbias.models.scripts import mismatch
from mtbias.text.keys import matching_key


class Hit(NamedTuple):
    cosine: float
    row: int
    text: str


class Miner:
    """`embed` can run on any chunk, in any process and any order; `search` embeds whatever is still missing."""

    def __init__(self, corpus: Corpus, settings: MiningSettings) -> None:
        self.corpus, self.settings = corpus, settings
        self.encoder = Encoder(settings.model, runtime=settings.runtime)
        self.embeddings = Embeddings(corpus, self.encoder)
        self._scorer = load_scorer() if settings.prefilter < 1 else None
        if self._scorer:
            # One bar for the whole corpus: the best of each chunk would be unfair where a corpus is sorted.
            self._bar = float(np.quantile(self._scorer.score(corpus.sample()), 1 - settings.prefilter))

    def pending(self) -> list[int]:
        """The chunks that are still to be embedded."""
        return [chunk for chunk in range(self.corpus.chunks) if not self.embeddings.has(chunk, self._wanted(chunk))]

    def embed(self, chunk: int, *, progress: Progress = no_progress) -> None:
        self.embeddings.of(chunk, self._wanted(chunk), progress=progress)

    def search(self, seeds: Sequence[str], *, progress: Progress = no_progress) -> Findings:
        """The nearest sentences to each of the first seeds. Memory does not grow with the corpus."""
        seeds = [seed for seed in seeds if seed.strip()][: self.settings.seed_count]
        if not seeds:
            raise UserError("Mining needs at least one seed sentence.")
        queries, wanted = self.encoder.encode(seeds), self.settings.neighbours
        nearest: list[list[Hit]] = [[] for _ in seeds]
        searched = 0
        for chunk in range(self.corpus.chunks):

            def within(done: int, total: int | None, chunk: int = chunk) -> None:
                share = (chunk + done / (total or 1)) / self.corpus.chunks
                progress(int(share * self.corpus.sentences), self.corpus.sentences)

            if texts := self._wanted(chunk):
                vectors, rows = self.embeddings.of(chunk, texts, progress=within), list(texts)
                # One more than is wanted, since the corpus may hold the seed itself.
                cosines, places = search.nearest(queries, vectors, min(wanted + 1, len(rows)))
                for seed, best, values, at in zip(seeds, nearest, cosines.tolist(), places.tolist(), strict=True):
                    bar = best[-1].cosine if len(best) == wanted else -2
                    if hits := [Hit(v, rows[i], texts[rows[i]]) for v, i in zip(values, at, strict=True) if v > bar]:
                        best[:] = _different(best + hits, seed)[:wanted]
                searched += len(rows)
            within(1, 1)
        return self._findings(seeds, nearest, searched)

    def _wanted(self, chunk: int) -> dict[int, str]:
        """A chunk's different texts that pass the filter, by row."""
        firsts: dict[str, tuple[int, str]] = {}
        for row, text in self.corpus.chunk(chunk):
            firsts.setdefault(matching_key(text), (row, text))
        rows = list(firsts.values())
        if self._scorer:
            scores = self._scorer.score([text for _, text in rows])
            rows = [row for row, score in zip(rows, scores, strict=True) if score >= self._bar]
        return dict(rows)

    def _findings(self, seeds: Sequence[str], nearest: list[list[Hit]], searched: int) -> Findings:
        pairs = [(hit, seed) for seed, hits in zip(seeds, nearest, strict=True) for hit in hits]
        found: dict[str, Found] = {}
        for hit, seed in sorted(pairs, key=lambda pair: -pair[0].cosine):
            details = {"seed": seed, "cosine": round(hit.cosine, 4), "row": hit.row}
            found.setdefault(matching_key(hit.text), Found(hit.text, details))
        name, tokenizer = self.encoder.model.name, self.encoder.tokens.tokenizer
        return Findings(
            method="mining",
            model=self.encoder.signature + (f"|filter:{self._scorer.signature}" if self._scorer else ""),
            settings=self.settings,
            found=list(found.values()),
            figures={"sentences": self.corpus.sentences, "searched": searched, "seeds": len(seeds)},
            warnings=self.corpus.warnings
            + mismatch(name, tokenizer, seeds, what=Message("the seeds"))
            + mismatch(name, tokenizer, self.corpus.sample(chunks=10), what=Message("the corpus's sentences")),
        )


def mine(
    corpus: Corpus, seeds: Sequence[str], settings: MiningSettings, *, progress: Progress = no_progress
) -> Findings:
    """Mine in this process. Stopped and called again, it goes on from the last whole chunk."""
    return Miner(corpus, settings).search(seeds, progress=progress)


def _different(hits: list[Hit], seed: str) -> list[Hit]:
    """Nearest first, without repeats or the seed itself."""
    firsts: dict[str, Hit] = {}
    for hit in sorted(hits, key=lambda hit: (-hit.cosine, hit.row)):
        firsts.setdefault(matching_key(hit.text), hit)
    firsts.pop(matching_key(seed), None)
    return list(firsts.values())
