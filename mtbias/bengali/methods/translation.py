"""Translation: a sample of a labelled foreign set, put into Bengali with each original kept."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mtbias.bengali.methods.findings import Findings, Found
from mtbias.bengali.methods.settings import TranslationSettings
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.models.scripts import main_script
from mtbias.text.files import open_table
from mtbias.text.keys import matching_key

_SCRIPTS = {"bn": "Bengali", "en": "Latin", "zh": "Han", "hi": "Devanagari", "ar": "Arabic"}


@dataclass(frozen=True)
class Original:
    text: str
    row: int
    stratum: str = ""


def read_originals(
    path: str | Path, *, strata: Sequence[str] = (), text_column: str | None = None, name: str | None = None
) -> list[Original]:
    """A file's different texts. A text's stratum is its values in the columns `strata`."""
    table = open_table(path, name=name, expect=strata)
    text_at, columns = table.text_column(text_column), [table.column(stratum, "--stratum") for stratum in strata]
    originals: dict[str, Original] = {}
    for row in table.sound_rows():
        if key := matching_key(text := row.text(text_at)):
            stratum = ", ".join(f"{table.columns[column]}={row.text(column).strip()}" for column in columns)
            originals.setdefault(key, Original(text, row.number, stratum))
    if not originals:
        raise table.error(Message('there is no text in the column "{name}".', name=table.columns[text_at]))
    return list(originals.values())


def translate_sample(
    originals: Sequence[Original], settings: TranslationSettings, *, progress: Progress = no_progress
) -> Findings:
    strata: dict[str, list[Original]] = {}
    for original in originals:
        strata.setdefault(original.stratum, []).append(original)
    if len(strata) > settings.count:
        raise UserError(
            "There are {n:,} strata for {m:,} sentences. Ask for more sentences, or use a column with fewer values.",
            n=len(strata),
            m=settings.count,
        )
    shares = allocate({name: len(rows) for name, rows in strata.items()}, settings.count, settings.allocation)
    draw = random.Random(settings.seed)
    sample = [original for name in sorted(strata) for original in draw.sample(strata[name], shares[name])]
    draw.shuffle(sample)  # Or annotators would meet one stratum after another.
    texts = [original.text for original in sample]
    translations, signature = translate_all(
        texts, settings.model, source=settings.source_language, target=settings.target_language, progress=progress
    )
    found = [
        Found(text, {"original": original.text, "stratum": original.stratum, "row": original.row})
        for original, text in zip(sample, translations, strict=True)
        if text.strip()
    ]
    warnings = wrong_script(texts, settings.source_language, what=Message("The originals"))
    warnings += wrong_script(translations, settings.target_language, what=Message("The translations"))
    if empty := len(sample) - len(found):
        warnings.append(Message("{n} translations came out empty and were left out.", n=empty))
    sizes = {name or "all": {"size": len(strata[name]), "sampled": shares[name]} for name in sorted(strata)}
    return Findings("translation", signature, settings, found, {"sentences": len(originals), "strata": sizes}, warnings)


def allocate(sizes: Mapping[str, int], count: int, allocation: str) -> dict[str, int]:
    """How many to draw from each stratum. What a small one cannot give goes to the others."""
    weights = {name: size if allocation == "proportional" else 1 for name, size in sizes.items()}
    shares = dict.fromkeys(sorted(sizes), 0)
    for _ in range(min(count, sum(sizes.values()))):
        unfilled = (name for name, share in shares.items() if share < sizes[name])
        shares[min(unfilled, key=lambda name: (shares[name] + 0.5) / weights[name])] += 1
    return shares


def translate_all(
    texts: Sequence[str], model: str, *, source: str, target: str, progress: Progress = no_progress
) -> tuple[list[str], str]:
    """The translations, and the translator's signature."""
    from mtbias.models.translators import load_translator

    translator = load_translator(model, source=source, target=target)
    return translator.translate(texts, progress=progress), translator.signature


def wrong_script(texts: Sequence[str], language: str, *, what: str) -> list[str]:
    expected, found = _SCRIPTS.get(language[:2].lower()), main_script(texts)
    if expected and found and expected != found:
        return [
            Message(
                '{cause} are mostly in {script} script, not that of "{language}". Check the languages and the model.',
                cause=what,
                script=found,
                language=language,
            )
        ]
    return []
