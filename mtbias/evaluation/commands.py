"""Commands that judge translations. They need no model; those that run one are in model_commands.py."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mtbias import console
from mtbias.evaluation import model_commands, options
from mtbias.evaluation.audit.commands import audit

if TYPE_CHECKING:
    from mtbias.evaluation.segments import TestSet

commands = click.Group(commands={"audit": audit, **model_commands.commands.commands})
_REPEAT = "Repeat it to compare systems with the first."


@commands.command()
@options.set_options
@click.option("--hypothesis", type=options.INPUT, multiple=True, required=True, help=f"A system's output. {_REPEAT}")
@options.matching_option
@options.html_option
@options.segments_option
@console.json_option
def evaluate(test_set: "TestSet", hypothesis: Sequence[Path], **settings: Any) -> None:
    """Judge the gender of each translation against two references; or, in English, against an expected gender."""
    _judge(test_set, [[path] for path in hypothesis], **settings)


@commands.command()
@click.argument("folder", type=options.FOLDER)
@click.option("--lang", required=True, help="The target language, such as de.")
@options.split_option
@click.option("--hypothesis", type=options.INPUT, multiple=True, help=f"Output for the contextual set. {_REPEAT}")
@click.option("--masculine", type=options.INPUT, multiple=True, help="Output for the counterfactual masculine set.")
@click.option("--feminine", type=options.INPUT, multiple=True, help="Output for the counterfactual feminine set.")
@options.matching_option
@options.html_option
@options.segments_option
@console.json_option
def geneval(
    folder: Path,
    lang: str,
    split: str,
    hypothesis: Sequence[Path],
    masculine: Sequence[Path],
    feminine: Sequence[Path],
    **settings: Any,
) -> None:
    """Judge translations of MT-GenEval, a copy of which is in FOLDER."""
    from mtbias.evaluation.geneval import read_geneval

    if bool(hypothesis) == bool(masculine) or len(masculine) != len(feminine):
        raise click.UsageError("Give --hypothesis for the contextual set, or both --masculine and --feminine.")
    test_set = read_geneval(folder, language=lang, split=split, subset="contextual" if hypothesis else "counterfactual")
    _judge(test_set, [[path] for path in hypothesis] or list(zip(masculine, feminine, strict=True)), **settings)


@commands.command()
@options.set_options
@click.option("-o", "--output", "folder", type=options.NEW_FOLDER, required=True)
@console.json_option
def lines(test_set: "TestSet", folder: Path, as_json: bool) -> None:
    """Write a test set as line-aligned files, to translate or score with another toolkit."""
    from mtbias.evaluation.output import write_lines

    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for field, texts in zip(test_set.segments[0]._fields, zip(*test_set.segments, strict=True), strict=True):
        if any(texts):
            write_lines(folder / f"{field}.txt", (" ".join(text.split()) for text in texts))
            written.append(f"{field}.txt")
    count = len(test_set.segments)
    text = f"Wrote {count:,} lines to each of {', '.join(written)} in {folder}."
    console.emit({"n": count, "files": written}, as_json=as_json, text=text)


def _judge(test_set: "TestSet", systems: Sequence[Sequence[Path]], *, matching: str, **destinations: Any) -> None:
    """Each system's files together cover the set, in equal parts."""
    from mtbias.evaluation import accuracy, output
    from mtbias.evaluation.lines import read_aligned

    options.check_writable(destinations["html"], destinations["segments"])
    names = iter(output.system_names([path for paths in systems for path in paths]))
    evaluations, like = [], "the reference" if test_set.has_references else test_set.name
    for paths in systems:
        hypotheses = [
            line for path in paths for line in read_aligned(path, len(test_set.segments) // len(paths), like=like)
        ]
        name = " + ".join(next(names) for _ in paths)
        evaluations.append(accuracy.evaluate(test_set, hypotheses, matching=matching, system=name))
    output.publish(evaluations, **destinations)
