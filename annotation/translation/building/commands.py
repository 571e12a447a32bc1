from pathlib import Path

import click

from annotation.studies.creating import find_study
from mtbias.console import emit, json_option, progress_bar
from mtbias.evaluation import options
from mtbias.plurals import counted

commands = click.Group()
early_option = click.option("--early", is_flag=True, help="Also take items that have only some of their answers.")


@commands.command()
@click.argument("slug")
@click.argument("file", type=options.INPUT)
@click.option("--source-lang", default="bn", show_default=True, help="The language of FILE.")
@click.option("--lang", default="en", show_default=True, help="The language to translate into.")
@click.option("--gendered-words", "words", type=options.INPUT, help="A list of your own, in place of ours.")
@click.option("--text-column")
@click.option("--running", is_flag=True, help="The lines follow on from each other, and are not separate documents.")
@json_option
def find(
    slug: str,
    file: Path,
    source_lang: str,
    lang: str,
    words: Path | None,
    text_column: str | None,
    running: bool,
    as_json: bool,
) -> None:
    """Start a test set: add the passages of three sentences in FILE that have words of one gender."""
    from annotation.translation.building.finding import find_passages, summary_of
    from mtbias.evaluation.gendered import gendered_words

    with progress_bar("Finding") as progress:
        added = find_passages(
            study=find_study(slug),
            path=file,
            name=file.name,
            languages=(source_lang, lang),
            words=gendered_words(source_lang, words),
            text_column=text_column,
            running=running,
            progress=progress,
        )
    emit({"added": added.added, "duplicates": added.duplicates}, as_json=as_json, text=summary_of(added))


@commands.command("next")
@click.argument("slug")
@early_option
@json_option
def next_step(slug: str, early: bool, as_json: bool) -> None:
    """Pass a study's finished items on to the next step of building a test set, making its study if need be."""
    from annotation.translation.building.chain import pass_on

    result = pass_on(study=find_study(slug), early=early)
    figures = {"study": result.following.slug, "added": result.added, "left_out": result.left_out}
    named = [drop.words for drop in result.drops]
    emit(figures | {"dropped": named}, as_json=as_json, text="\n".join([result.summary, *named]))


@commands.command("export-set")
@click.argument("slug")
@click.option("-o", "--output", "path", type=options.OUTPUT, required=True, help="A .jsonl file.")
@early_option
@json_option
def export_set(slug: str, path: Path, early: bool, as_json: bool) -> None:
    """Write the test set that SLUG's chain of studies has built, for `mtbias evaluate --set`."""
    from annotation import audit
    from annotation.translation.building.chain import built_set, drops_by_step
    from mtbias.evaluation.tables import write_table_set

    study = find_study(slug)
    named = [f"{step.slug}: {drop.words}" for step, drops in drops_by_step(study).items() for drop in drops]
    test_set, left_out = built_set(study=study, early=early)
    write_table_set(test_set, path)
    pairs = len(test_set.pairs)
    audit.record(by=None, action="test-set.exported", study=study, pairs=pairs)
    text = "\n".join([f"Wrote {counted(pairs, 'pair')} to {path}.", *named])
    emit({"pairs": pairs, "left_out": left_out, "dropped": named}, as_json=as_json, text=text)
