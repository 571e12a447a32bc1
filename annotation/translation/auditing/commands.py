from pathlib import Path

import click

from annotation.studies.creating import find_study
from annotation.translation.auditing import checking
from mtbias.console import emit, json_option
from mtbias.evaluation import options
from mtbias.evaluation.audit.cases import DIRECTIONS
from mtbias.evaluation.audit.commands import set_options
from mtbias.evaluation.audit.sets import AuditSet

commands = click.Group()


@commands.command("check-audit")
@click.argument("slug")
@set_options
@json_option
def check_audit(slug: str, audit_set: AuditSet, as_json: bool) -> None:
    """Add the audit's sentences to a study from the template mt-audit-check, for speakers to check."""
    added = checking.add_sentences(study=find_study(slug), audit_set=audit_set)
    text = f"Sentences added: {added.added:,}. There already: {added.duplicates:,}."
    emit({"added": added.added, "duplicates": added.duplicates}, as_json=as_json, text=text)


@commands.command()
@click.argument("slug")
@click.option("--direction", type=click.Choice(DIRECTIONS), required=True)
@click.option("-o", "--output", "path", type=options.OUTPUT, required=True)
@json_option
def rejected(slug: str, direction: str, path: Path, as_json: bool) -> None:
    """Write what speakers have rejected, for `mtbias audit --without`."""
    from mtbias.evaluation.output import write_lines

    study = find_study(slug)
    options.check_writable(path)
    write_lines(path, checking.rejected_lines(study, direction))
    verdicts = checking.verdicts_in(study, direction)
    text = f"Speakers have checked {verdicts.checked:,} and rejected {verdicts.rejected:,}. Wrote {path}."
    emit(verdicts._asdict(), as_json=as_json, text=text)
