"""mtbias mine, translate-sample, pick, adjectives and generate. Each writes JSONL that `uthan import` reads."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

import click

from mtbias import console
from mtbias.atomic import replacing
from mtbias.bengali.methods.corpus import Corpus, prepare_corpus
from mtbias.bengali.methods.findings import Findings
from mtbias.bengali.methods.seeds import read_seeds, shipped_adjectives, shipped_seeds
from mtbias.bengali.methods.settings import (
    ENDPOINT,
    AdjectiveSettings,
    GenerationSettings,
    MiningSettings,
    PickSettings,
    Settings,
    TranslationSettings,
)
from mtbias.bengali.options import alone_option, scorer_for, second_stage_options, split_option
from mtbias.bengali.scorers import DEFAULT
from mtbias.models.loading import cache_folder
from mtbias.text.files import open_table, read_texts
from mtbias.text.files.pieces import read_pieces

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_CORPUS = click.Path(exists=True, path_type=Path)
_text_column = click.option("--text-column", help="The column that holds the text.")
_seeds = click.option("--seeds", type=_FILE, help="Biased sentences, with or without a score. [default: shipped]")
_store = click.option("--store", type=click.Path(file_okay=False, path_type=Path), help="Where the corpus is kept.")


def _method(name: str, settings: type[Settings]) -> Callable[[Callable[..., None]], click.Command]:
    """A command with an option for each setting, an output file and --json."""

    def decorate(function: Callable[..., None]) -> click.Command:
        command = click.command(name)(console.json_option(function))
        for key, field in settings.model_fields.items():
            kind = click.Choice(choices) if (choices := get_args(field.annotation)) else field.annotation
            flag, default = f"--{key.replace('_', '-')}", field.default
            option = click.Option(
                [flag], type=kind, default=default, show_default=default != "", help=field.description
            )
            command.params.append(option)
        return click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="JSONL.")(command)

    return decorate


@_method("mine", MiningSettings)
@click.argument("corpus", type=_CORPUS)
@_seeds
@_text_column
@split_option
@_store
def mine(
    corpus: Path,
    seeds: Path | None,
    text_column: str | None,
    split: str | None,
    store: Path | None,
    output: Path,
    as_json: bool,
    **values: Any,
) -> None:
    """Find the sentences of CORPUS nearest to biased seeds. Run it again to resume, or to ask with other seeds."""
    from mtbias.bengali.methods import mining

    settings, sentences = MiningSettings.parse(values), read_seeds(seeds) if seeds else shipped_seeds()
    with _reporting(output, as_json) as (report, progress):
        chunks = _corpus(corpus, store, text_column, split, progress)
        report(_placed(mining.mine(chunks, sentences, settings, progress=progress), corpus, text_column, split))


@_method("translate-sample", TranslationSettings)
@click.argument("file", type=_FILE)
@click.option("--stratum", "strata", multiple=True, help="A column to sample by; may be repeated.")
@_text_column
def translate_sample(
    file: Path, strata: tuple[str, ...], text_column: str | None, output: Path, as_json: bool, **values: Any
) -> None:
    """Translate a sample of a labelled foreign FILE, keeping each original."""
    from mtbias.bengali.methods import translation

    settings = TranslationSettings.parse(values)
    with _reporting(output, as_json) as (report, progress):
        originals = translation.read_originals(file, strata=strata, text_column=text_column)
        report(translation.translate_sample(originals, settings, progress=progress))


@_method("pick", PickSettings)
@click.argument("corpus", type=_CORPUS)
@click.option("--scorer", default=DEFAULT, show_default=True, help="A scorer's name, or a folder from `mtbias train`.")
@_text_column
@split_option
@_store
@alone_option
@second_stage_options
def pick(
    corpus: Path,
    scorer: str,
    text_column: str | None,
    split: str | None,
    store: Path | None,
    output: Path,
    as_json: bool,
    **values: Any,
) -> None:
    """Take the sentences of CORPUS that a scorer puts highest."""
    from mtbias.bengali.methods.picking import pick_highest

    settings = PickSettings.parse({name: values.pop(name, None) for name in PickSettings.model_fields})
    with _reporting(output, as_json) as (report, progress):
        chunks = _corpus(corpus, store, text_column, split, progress)
        findings = pick_highest(chunks, scorer_for(scorer, chunks.parts, **values), settings, progress=progress)
        report(_placed(findings, corpus, text_column, split))


@_method("adjectives", AdjectiveSettings)
@click.argument("corpus", type=_CORPUS)
@click.option("--adjectives", "listed", type=_FILE, help="One on a line. [default: shipped]")
@_text_column
@split_option
@_store
def adjectives(
    corpus: Path,
    listed: Path | None,
    text_column: str | None,
    split: str | None,
    store: Path | None,
    output: Path,
    as_json: bool,
    **values: Any,
) -> None:
    """Fetch the sentences of CORPUS that hold the most female-leaning adjectives."""
    from mtbias.bengali.methods.adjectives import fetch_by_adjectives

    settings, words = AdjectiveSettings.parse(values), read_texts(listed) if listed else shipped_adjectives()
    with _reporting(output, as_json) as (report, progress):
        chunks = _corpus(corpus, store, text_column, split, progress)
        report(_placed(fetch_by_adjectives(chunks, words, settings, progress=progress), corpus, text_column, split))


@_method("generate", GenerationSettings)
@_seeds
def generate(seeds: Path | None, output: Path, as_json: bool, **values: Any) -> None:
    """Have a language model write sentences like the seeds.

    With `--model endpoint`, it asks MTBIAS_ENDPOINT_URL for MTBIAS_ENDPOINT_MODEL, with MTBIAS_ENDPOINT_KEY.
    """
    from mtbias.bengali.methods import generation
    from mtbias.models.endpoint import Endpoint

    settings = GenerationSettings.parse(values)
    sentences = read_seeds(seeds) if seeds else shipped_seeds(settings.language)
    endpoint = Endpoint.from_environment() if settings.model == ENDPOINT else None
    with _reporting(output, as_json) as (report, progress):
        report(generation.generate(sentences, settings, endpoint=endpoint, progress=progress))


def _corpus(
    path: Path, store: Path | None, text_column: str | None, split: str | None, progress: console.Progress
) -> Corpus:
    store = store or cache_folder("corpora")
    return prepare_corpus(path, store=store, text_column=text_column, split=split, progress=progress)


def _placed(findings: Findings, path: Path, text_column: str | None, split: str | None) -> Findings:
    """Give each piece of a split corpus its row, its document, its place there, and the piece before it."""
    if split and (waiting := {one.details["row"]: one.details for one in findings.found}):
        table = open_table(path, expect=[text_column] if text_column else [], any_size=True)
        for piece in read_pieces(table, table.text_column(text_column), split):
            if details := waiting.pop(piece.number, None):
                details.update(row=piece.row.number, document=piece.document, place=piece.place, context=piece.context)
            if not waiting:
                break
    return findings


@contextmanager
def _reporting(output: Path, as_json: bool) -> Iterator[tuple[Callable[[Findings], None], console.Progress]]:
    """Opens the output before the work, so that a wrong path is not found hours later."""
    reported: list[Findings] = []
    with replacing(output) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        with console.progress_bar("Sentences") as progress:
            yield reported.append, progress
        [findings] = reported
        for one in findings.found:
            file.write(json.dumps({"text": one.text, **one.details, **findings.provenance}, ensure_ascii=False) + "\n")
    for warning in findings.warnings:
        console.warn(warning)
    figures = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in findings.figures.items()]
    text = "\n".join([f"Wrote {len(findings.found):,} sentences to {output}.", f"model: {findings.model}", *figures])
    console.emit(findings.summary, as_json=as_json, text=text)
