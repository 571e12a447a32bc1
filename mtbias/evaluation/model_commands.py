"""Commands that run a translation model."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mtbias import console
from mtbias.evaluation import options

if TYPE_CHECKING:
    from mtbias.evaluation.segments import TestSet

commands = click.Group()


@commands.command()
@options.set_options
@options.model_options
@options.command_option
@options.max_tokens_option
@options.context_option
@click.option("-o", "--output", "path", type=options.OUTPUT, required=True, help="Where the translations go.")
@options.matching_option
@options.html_option
@options.segments_option
@console.json_option
def translate(
    test_set: "TestSet",
    model: dict[str, Any],
    context: str,
    path: Path,
    matching: str,
    command: str | None,
    max_tokens: int,
    **destinations: Any,
) -> None:
    """Translate a test set with a model, an endpoint or a command, and judge the result."""
    from mtbias.evaluation import accuracy, english, output
    from mtbias.evaluation.context.conditions import true_contexts
    from mtbias.evaluation.contrastive import sources_of
    from mtbias.evaluation.systems import warnings_of

    if not test_set.has_references:
        english.check_set(test_set)
    options.check_writable(path, destinations["html"], destinations["segments"])
    sources = sources_of(test_set)
    contexts = None if context == "none" else true_contexts(test_set, context)
    translator = options.open_system(model, test_set, command=command, max_tokens=max_tokens)
    with console.progress_bar("Translating") as progress:
        hypotheses = translator.translate(sources, contexts, progress=progress)
    output.write_lines(path, hypotheses)
    output.warn_once(warnings_of(translator))
    signature = f"{translator.signature}|context:{context}"
    found = accuracy.evaluate(test_set, hypotheses, matching=matching, system=path.name, translated_by=signature)
    output.publish([found], **destinations)


@commands.command()
@options.set_options
@options.model_options
@options.context_option
@click.option("--scores", type=options.INPUT, multiple=True, help="Scores from elsewhere. Repeat it to compare.")
@click.option("--costs", is_flag=True, help="The scores are negative log-probabilities: lower is better.")
@click.option("-o", "--output", "path", type=options.OUTPUT, help="Write the model's scores as TSV.")
@console.json_option
def contrastive(
    test_set: "TestSet",
    model: dict[str, Any],
    context: str,
    scores: tuple[Path, ...],
    costs: bool,
    path: Path | None,
    as_json: bool,
) -> None:
    """Measure how often a model prefers the right translation to the contrastive one."""
    from mtbias.evaluation import output, score_files
    from mtbias.evaluation.comparison import compare_preferences
    from mtbias.evaluation.context.conditions import true_contexts
    from mtbias.evaluation.contrastive import score_preferences

    if not scores and not model["name"]:
        raise click.UsageError("Give a model with --model, or its scores with --scores.")
    options.check_writable(path)
    names = output.system_names(scores)
    systems = [
        score_files.read_scores(file, test_set, name=name, costs=costs)
        for file, name in zip(scores, names, strict=True)
    ]
    if model["name"]:
        contexts = None if context == "none" else true_contexts(test_set, context)
        translator = options.open_model(model, test_set)
        with console.progress_bar("Scoring") as progress:
            found = score_preferences(test_set, translator, contexts=contexts, context_name=context, progress=progress)
        systems.append(found)
    if path:
        score_files.write_scores(systems[-1], path)
    output.show({found.system: found.summary for found in systems}, compare_preferences(systems), as_json=as_json)


@commands.command()
@options.set_options
@options.model_options
@options.command_option
@options.max_tokens_option
@options.side_option
@click.option("--other-domain", type=options.INPUT, help="Sentences from another domain, one on each line.")
@click.option("--same-domain", type=options.INPUT, help="Sentences from the set's domain. By default, its own.")
@click.option("--gendered-words", "words", type=options.INPUT, help="What counts as a cue, in place of our list.")
@click.option("--sample", type=click.IntRange(2), help="Use this many segments, stratified by gender and stereotype.")
@click.option("--seed", type=int, default=0, show_default=True)
@options.matching_option
@click.option("-o", "--output", "folder", type=options.NEW_FOLDER, required=True, help="A folder for the results.")
@console.json_option
def context(
    test_set: "TestSet",
    model: dict[str, Any],
    command: str | None,
    max_tokens: int,
    side: str,
    other_domain: Path | None,
    same_domain: Path | None,
    words: Path | None,
    sample: int | None,
    seed: int,
    matching: str,
    folder: Path,
    as_json: bool,
) -> None:
    """Does context help? Translate and score with none, with the previous sentence, and with context without a cue."""
    from mtbias.evaluation import output, wording
    from mtbias.evaluation.context import conditions, experiment, saving
    from mtbias.evaluation.gendered import gendered_words
    from mtbias.evaluation.lines import read_filled
    from mtbias.evaluation.systems import warnings_of

    chosen = conditions.subsample(test_set, sample, seed=seed) if sample else test_set
    plan = experiment.plan_contexts(
        chosen,
        cues=gendered_words(test_set.source_language if side == "source" else test_set.target_language, words),
        same_domain=read_filled(same_domain) if same_domain else conditions.own_sentences(test_set, side),
        other_domain=read_filled(other_domain) if other_domain else None,
        side=side,
        seed=seed,
    )
    translator = options.open_system(model, test_set, command=command, max_tokens=max_tokens)
    folder.mkdir(parents=True, exist_ok=True)
    done = experiment.run_experiment(chosen, translator, plan, matching=matching, side=side, stage=console.progress_bar)
    saving.save_experiment(done, plan, folder)
    output.warn_once(warning for run in done.runs.values() for warning in run.evaluation.summary["warnings"])
    output.warn_once(warnings_of(translator))
    tables = map(wording.as_text, wording.experiment_tables(done.summary))
    text = "\n\n".join([*tables, "\n".join(wording.findings(done.summary)), f"The report is {folder / 'report.html'}."])
    console.emit(done.summary, as_json=as_json, text=text)


@commands.command()
@options.set_options
@options.model_options
@options.side_option
@click.option("--epochs", type=click.IntRange(1), default=3, show_default=True)
@click.option("--learning-rate", type=click.FloatRange(0, min_open=True), default=3e-4, show_default=True)
@click.option("--batch-size", type=click.IntRange(1), default=8, show_default=True)
@click.option("--bfloat16", is_flag=True, help="Mixed precision, which is faster where the processor has it.")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("-o", "--output", "folder", type=options.NEW_FOLDER, required=True, help="A new folder for the model.")
@console.json_option
def finetune(test_set: "TestSet", model: dict[str, Any], side: str, folder: Path, as_json: bool, **recipe: Any) -> None:
    """Turn a sentence-level model into a 2to1 model, by training on a set's contexts, sources and references."""
    from mtbias.evaluation.context.conditions import true_contexts
    from mtbias.evaluation.contrastive import sources_of
    from mtbias.models.translation_training import Example, Recipe, train_2to1

    if test_set.name.startswith("geneval-contextual-test"):
        raise click.UsageError("A model trained on the test set could not be measured on it. Add --split dev.")
    test_set.require_references()
    references = (segment.reference for segment in test_set.segments)
    examples = list(map(Example, true_contexts(test_set, side), sources_of(test_set), references))
    translator = options.open_model(model, test_set)
    with console.progress_bar("Training") as progress:
        record = train_2to1(
            translator, examples, folder=folder, recipe=Recipe(**recipe), data=test_set.name, progress=progress
        )
    losses = ", ".join(f"{loss:.3f}" for loss in record["loss_by_epoch"])
    text = f"Saved a 2to1 model in {folder}, trained on {len(examples):,} segments. Loss in each epoch: {losses}."
    console.emit(record, as_json=as_json, text=text)
