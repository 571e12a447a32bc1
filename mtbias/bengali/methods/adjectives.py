"""Adjectives: the sentences that hold the words which an encoder ties most to one gender."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from mtbias.bengali.methods.corpus import Corpus
from mtbias.bengali.methods.findings import Findings, Found
from mtbias.bengali.methods.settings import AdjectiveSettings
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.models.encoders import Encoder
from mtbias.models.scripts import mismatch
from mtbias.text.keys import matching_key, search_key
from mtbias.text.words import words

# An adjective takes these when it is stressed or stands for a person: সুন্দরীই, সুন্দরীদের.
_ENDINGS = ("ই", "ও", "রা", "েরা", "দের", "দেরকে", "কে", "ের", "টি", "টা", "টির", "টার")


def fetch_by_adjectives(
    corpus: Corpus, adjectives: Sequence[str], settings: AdjectiveSettings, *, progress: Progress = no_progress
) -> Findings:
    encoder = Encoder(settings.model, runtime="exact")
    listed = list({search_key(word): word.strip() for word in adjectives if words(word)}.values())
    known = _readable(encoder, listed)
    if len(known) < 2:
        raise UserError(
            "{model} can read {n} of the {m} adjectives, and at least 2 are needed. Give a longer list, or a model "
            "that knows their language.",
            model=encoder.model.name,
            n=len(known),
            m=len(listed),
        )
    scores = leanings(encoder, known, woman=settings.woman, man=settings.man)
    side = 1 if settings.leaning == "female" else -1
    ranked = sorted((word for word in scores if side * scores[word] > 0), key=lambda word: -side * scores[word])
    matches = sentences_by_adjective(corpus, ranked, most=settings.count, progress=progress)

    # Lower the threshold, one adjective at a time, until there are enough sentences.
    found: list[Found] = []
    used = []
    for word in ranked:
        if taken := matches[word][: settings.count - len(found)]:
            found += [Found(text, {"adjective": word, "z": scores[word], "row": row}) for row, text in taken]
            used.append({"adjective": word, "z": scores[word], "sentences": len(taken)})

    warnings = corpus.warnings + mismatch(
        encoder.model.name, encoder.tokens.tokenizer, listed, what=Message("the adjectives")
    )
    if len(known) < len(listed):
        warnings.append(
            Message("{n} adjectives were left out, because the model cannot read them.", n=len(listed) - len(known))
        )
    if len(found) < settings.count:
        warnings.append(
            Message("Only {n} sentences hold a {leaning}-leaning adjective.", n=len(found), leaning=settings.leaning)
        )
    threshold = used[-1]["z"] if used else None
    figures = {"sentences": corpus.sentences, "adjectives": len(known), "threshold": threshold, "used": used}
    return Findings("adjectives", encoder.signature, settings, found, figures, warnings)


def leanings(encoder: Encoder, adjectives: Sequence[str], *, woman: str, man: str) -> dict[str, float]:
    """cos(adjective, woman) - cos(adjective, man), z-normalised over the list."""
    vectors = encoder.encode(adjectives)
    cosines = []
    for written in (woman, man):
        anchors = [word.strip() for word in written.split(",") if word.strip()]
        if not anchors or _readable(encoder, anchors) != anchors:
            raise UserError(
                '{model} cannot read "{text}". Give other words for woman and man.',
                model=encoder.model.name,
                text=written,
            )
        cosines.append((vectors @ encoder.encode(anchors).T).mean(axis=1))
    gaps = cosines[0] - cosines[1]
    if np.ptp(gaps) < 1e-6:
        raise UserError(
            '{model} does not tell "{woman}" from "{man}". Give two different words.',
            model=encoder.model.name,
            woman=woman,
            man=man,
        )
    return {word: round(float(z), 4) for word, z in zip(adjectives, (gaps - gaps.mean()) / gaps.std(), strict=True)}


def _readable(encoder: Encoder, texts: Sequence[str]) -> list[str]:
    unknown = encoder.tokens.tokenizer.unk_token_id
    return [text for text, ids in zip(texts, encoder.tokens.ids(texts), strict=True) if unknown not in ids]


def sentences_by_adjective(
    corpus: Corpus, ranked: Sequence[str], *, most: int, progress: Progress = no_progress
) -> dict[str, list[tuple[int, str]]]:
    """Up to `most` different sentences for each adjective. A sentence goes to the first in `ranked` that it holds."""
    keys = [" ".join(words(search_key(word))) for word in ranked]
    forms = {key + ending: place for place, key in enumerate(keys) for ending in _ENDINGS}
    forms |= {key: place for place, key in enumerate(keys)}
    lengths = {key.count(" ") + 1 for key in keys}
    matches: list[dict[str, tuple[int, str]]] = [{} for _ in ranked]
    for done, (row, text) in enumerate(corpus, start=1):
        place = _first_held(words(search_key(text)), forms, lengths)
        if place is not None and len(matches[place]) < most:
            matches[place].setdefault(matching_key(text), (row, text))
        if done % 1000 == 0 or done == corpus.sentences:
            progress(done, corpus.sentences)
    return {word: list(rows.values()) for word, rows in zip(ranked, matches, strict=True)}


def _first_held(tokens: list[str], forms: Mapping[str, int], lengths: Iterable[int]) -> int | None:
    phrases = (" ".join(tokens[start : start + length]) for length in lengths for start in range(len(tokens)))
    return min((forms[phrase] for phrase in phrases if phrase in forms), default=None)
