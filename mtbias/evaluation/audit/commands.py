"""The `mtbias audit` command."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mtbias import console
from mtbias.evaluation import options

if TYPE_CHECKING:
    from mtbias.evaluation.audit.figures import Audit
    from mtbias.evaluation.audit.sets import AuditSet

_SYSTEMS = ("command", "model", "hypothesis")


class _KeepsOrder(click.Command):
    """Click gathers each option's values apart, but systems are compared in the order that they were typed."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = self.make_parser(ctx).parse_args(list(args))[2]
        ctx.meta["systems"] = [option.name for option in typed if option.name in _SYSTEMS]
        return super().parse_args(ctx, args)


def set_options(command: options.Command) -> options.Command:
    """Passes the command `audit_set`."""
    chosen = {
        "direction": click.option("--direction", type=click.Choice(["bn-en", "en-bn"]), required=True),
        "sample": click.option("--sample", type=click.IntRange(8), help="Use this many segments, balanced."),
        "seed": click.option("--seed", type=int, default=0, show_default=True, help="Of the sample."),
        "without": click.option("--without", type=options.INPUT, help="What speakers rejected, one on each line."),
    }
    return options.gather(command, chosen, "audit_set", _read_set)


def _read_set(*, direction: str, without: Path | None, **sampling: Any) -> "AuditSet":
    from mtbias.evaluation.audit.sets import audit_set
    from mtbias.text.files import read_lines

    lines = read_lines(without) if without else []
    names = {name for line in lines if (name := line.partition("#")[0].strip())}
    return audit_set(direction, without=names, **sampling)


@click.command(cls=_KeepsOrder)
@set_options
@click.option("--command", multiple=True, help="A command that reads lines on standard input, and writes as many.")
@click.option("--model", multiple=True, help="A Hugging Face id, a folder, or `endpoint`.")
@click.option("--hypothesis", type=options.INPUT, multiple=True, help="Translations of what --write-source wrote.")
@click.option("--name", "names", multiple=True, help="What to call each system, in order.")
@click.option("--write-source", type=options.OUTPUT, help="Write the lines to translate, as for a web translator.")
@options.max_tokens_option
@options.html_option
@options.segments_option
@console.json_option
def audit(
    audit_set: "AuditSet",
    names: Sequence[str],
    write_source: Path | None,
    max_tokens: int,
    html: Path | None,
    segments: Path | None,
    as_json: bool,
    **given: Sequence[Any],
) -> None:
    """Audit translation between Bengali and English for gender bias. Name several systems to compare them.

    The set comes with mtbias, and is model-written.
    """
    from mtbias.evaluation.output import write_lines

    waiting = {kind: iter(values) for kind, values in given.items()}
    systems = [(kind, next(waiting[kind])) for kind in click.get_current_context().meta["systems"]]
    if not systems and (html or segments or not write_source):
        raise click.UsageError("Name a system with --command, --model or --hypothesis, or give --write-source alone.")
    if names and len(names) != len(systems):
        raise click.UsageError("Give a --name for each system, or for none.")
    if written := {path.resolve() for path in (write_source, html, segments) if path} & {
        path.resolve() for path in given["hypothesis"]
    }:
        raise click.UsageError(f"{written.pop().name} holds translations, and would be overwritten.")
    options.check_writable(write_source, html, segments)
    if write_source:
        write_lines(write_source, audit_set.sources)
    if systems:
        _publish(_audits(audit_set, systems, names, max_tokens), html=html, segments=segments, as_json=as_json)
        return
    count = len(audit_set.cases)
    text = f"Wrote {count:,} lines to {write_source}. "
    text += "Translate them, and run this again with --hypothesis FILE in place of --write-source."
    console.emit({"n": count, "signature": audit_set.signature}, as_json=as_json, text=text)


def _audits(
    audit_set: "AuditSet", systems: Sequence[tuple[str, Any]], names: Sequence[str], max_tokens: int
) -> list["Audit"]:
    from mtbias.evaluation.audit.figures import Audit
    from mtbias.evaluation.output import told_apart
    from mtbias.evaluation.systems import warnings_of

    # Files are read and systems opened first, so that a mistake in the last does not waste the others' work.
    opened = [_open(audit_set, kind, value, max_tokens) for kind, value in systems]
    audits = []
    for name, (_, system) in zip(told_apart(names or [name for name, _ in opened]), opened, strict=True):
        if isinstance(system, list):
            audits.append(Audit(audit_set, name, system))
            continue
        with console.progress_bar(f"Translating with {name}") as progress:
            lines = system.translate(audit_set.sources, progress=progress)
        audits.append(Audit(audit_set, name, lines, system.signature, warnings_of(system)))
    return audits


def _open(audit_set: "AuditSet", kind: str, value: Any, max_tokens: int) -> tuple[str, Any]:
    """Its name; and its translations, or what makes them."""
    from mtbias.errors import UserError
    from mtbias.evaluation import systems
    from mtbias.evaluation.lines import read_aligned
    from mtbias.models.translators import load_translator

    source, target = audit_set.languages
    if kind == "hypothesis":
        try:
            return value.name, read_aligned(value, len(audit_set.cases), like="the audit")
        except UserError as error:
            hint = " Give the same --sample, --seed and --without as with --write-source." * (
                "the audit has" in str(error)
            )
            raise UserError(f"{error}{hint}") from None
    if kind == "command":
        command = systems.CommandSystem(value)
        return command.name, command
    if value == systems.ENDPOINT:
        endpoint = systems.EndpointSystem(source=source, target=target, max_tokens=max_tokens)
        return endpoint.name, endpoint
    return value, load_translator(value, source=source, target=target)


def _publish(audits: Sequence["Audit"], *, html: Path | None, segments: Path | None, as_json: bool) -> None:
    from mtbias.evaluation import output
    from mtbias.evaluation.audit.comparison import compare_audits
    from mtbias.evaluation.audit.page import audit_page

    comparisons = compare_audits(audits)
    if segments:
        output.write_lines(segments, (json.dumps(row, ensure_ascii=False) for one in audits for row in one.rows()))
    if html:
        output.write_lines(html, [audit_page(audits, comparisons)])
    output.show({one.system: one.summary for one in audits}, comparisons, as_json=as_json)
