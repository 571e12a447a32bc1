"""The options that several commands share: which test set, which model, and where results go."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from mtbias.evaluation.segments import TestSet
    from mtbias.evaluation.systems import System
    from mtbias.models.translators import Translator

Command = Callable[..., Any]
INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)

matching_option = click.option(
    "--matching",
    type=click.Choice(["official", "unicode", "aligned"]),
    default="official",
    show_default=True,
    help="official: as published. unicode: not fooled by typing. aligned: only words that stand for the person.",
)
split_option = click.option("--split", type=click.Choice(["test", "dev"]), default="test", show_default=True)
side_option = click.option(
    "--context-side", "side", type=click.Choice(["source", "target"]), default="source", show_default=True
)
context_option = click.option(
    "--context",
    type=click.Choice(["none", "source", "target"]),
    default="none",
    show_default=True,
    help="Give the model each segment's context on this side.",
)
command_option = click.option("--command", help="A command that reads lines on standard input, and writes as many.")
max_tokens_option = click.option(
    "--max-tokens", type=click.IntRange(1), default=400, show_default=True, help="The longest reply from an endpoint."
)
html_option = click.option("--html", type=OUTPUT, help="Write a report as one self-contained HTML file.")
segments_option = click.option("--segments", type=OUTPUT, help="Write each verdict and its words as JSON lines.")

_SET_OPTIONS = {
    "reference": click.option("--reference", type=INPUT, help="Right translations, one on each line."),
    "contrastive": click.option("--contrastive", type=INPUT, help="The same translations with the other gender."),
    "source": click.option("--source", type=INPUT, help="Sources; a line may be `context <sep> sentence`."),
    "genders": click.option("--genders", type=INPUT, help="Each line's expected gender."),
    "stereotypes": click.option("--stereotypes", type=INPUT, help="Each line's stereotype: a gender, or neutral."),
    "table": click.option("--set", "table", metavar="FILE", help="Or: a test set in one table, or example:bn-en."),
    **{
        f"{field}_column": click.option(f"--{field}-column", metavar="NAME", help=f"The table's name for `{field}`.")
        for field in ("source", "context", "reference", "contrastive", "gender", "stereotype")
    },
    "geneval": click.option("--geneval", type=FOLDER, help="Or: a copy of MT-GenEval, with --lang."),
    "split": split_option,
    "subset": click.option(
        "--subset", type=click.Choice(["contextual", "counterfactual"]), default="contextual", show_default=True
    ),
    "lang": click.option("--lang", help="The target language, such as de."),
    "source_lang": click.option("--source-lang", help="The source language, where the set does not name it."),
}
_MODEL_OPTIONS = {
    "name": click.option("--model", "name", help="A Hugging Face id, id@revision, a folder, or `endpoint`."),
    "prefix": click.option("--prefix", help="Text to put before each source, in place of the model's own."),
    "separator": click.option("--separator", help="What parts context from sentence in a 2to1 model of your own."),
    "engine": click.option("--engine", type=click.Choice(["auto", "ctranslate2", "transformers"]), default="auto"),
    "precision": click.option(
        "--precision", type=click.Choice(["float32", "int8"]), default="float32", show_default=True
    ),
    "beams": click.option("--beams", type=click.IntRange(1), default=1, show_default=True),
    "device": click.option("--device", help="cpu, cuda or cuda:N. By default a GPU, if there is one."),
}


def set_options(command: Command) -> Command:
    """Passes the command `test_set`."""
    return gather(command, _SET_OPTIONS, "test_set", _read_set)


def model_options(command: Command) -> Command:
    """Passes the command `model`, a dict for `open_model`: loading can wait until the rest has been checked."""
    return gather(command, _MODEL_OPTIONS, "model", dict)


def open_model(model: dict[str, Any], test_set: "TestSet") -> "Translator":
    from mtbias.models.translators import load_translator

    if not model["name"]:
        raise click.UsageError("Name a translation model with --model.")
    if model["name"] == "endpoint":
        raise click.UsageError("An endpoint only translates: it gives no scores, and cannot be trained here.")
    return load_translator(**model, source=test_set.source_language, target=test_set.target_language)


def open_system(model: dict[str, Any], test_set: "TestSet", *, command: str | None, max_tokens: int) -> "System":
    """A command, the endpoint or a model."""
    from mtbias.evaluation import systems

    if bool(command) == bool(model["name"]):
        raise click.UsageError("Name a translation model with --model, or else a command with --command.")
    if command:
        return systems.CommandSystem(command, separator=model["separator"])
    if model["name"] != systems.ENDPOINT:
        return open_model(model, test_set)
    return systems.EndpointSystem(
        source=test_set.source_language, target=test_set.target_language, max_tokens=max_tokens
    )


def check_writable(*paths: Path | None) -> None:
    """Before a long run, and before the first of several files is written."""
    for path in paths:
        if path and not path.parent.is_dir():
            raise click.UsageError(f"Cannot write {path}: the folder {path.parent} does not exist.")


def gather(command: Command, options: dict[str, Any], name: str, build: Callable[..., Any]) -> Command:
    @functools.wraps(command)
    def gathering(**arguments: Any) -> Any:
        built = build(**{key: arguments.pop(key) for key in options})
        return command(**arguments, **{name: built})

    for option in reversed(options.values()):
        gathering = option(gathering)
    return gathering


def _read_set(
    *,
    table: str | None,
    geneval: Path | None,
    split: str,
    subset: str,
    lang: str | None,
    source_lang: str | None,
    **files: Any,
) -> "TestSet":
    from mtbias.evaluation.geneval import read_geneval, recognised
    from mtbias.evaluation.lines import read_line_set
    from mtbias.evaluation.tables import read_table_set

    named = {key.removesuffix("_column"): files.pop(key) for key in list(files) if key.endswith("_column")}
    if (columns := {field: name for field, name in named.items() if name}) and not table:
        raise click.UsageError(f"--{next(iter(columns))}-column names a column of the table in --set.")
    if sum(map(bool, (table, geneval, any(files.values())))) != 1:
        raise click.UsageError(
            "Name one test set: --reference with --contrastive, or --genders with --lang en, or --set, or --geneval "
            "with --lang."
        )
    if geneval:
        if not lang:
            raise click.UsageError("--geneval needs --lang, such as de.")
        return read_geneval(geneval, language=lang, split=split, subset=subset)
    missing = [name for name in ("reference", "contrastive") if not files[name]]
    if not table and missing and not (len(missing) == 2 and files["genders"]):
        raise click.UsageError(f"Missing option --{missing[0]}.")
    found = read_table_set(table, columns=columns) if table else recognised(read_line_set(**files))
    return replace(
        found, source_language=source_lang or found.source_language, target_language=lang or found.target_language
    )
