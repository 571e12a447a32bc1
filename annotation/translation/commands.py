from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from annotation.jobs.running import run_now
from annotation.models.studies import Study
from annotation.ranking.jobs import RANK
from annotation.studies.creating import find_study
from annotation.translation import sets
from annotation.translation.auditing.commands import commands as auditing
from annotation.translation.building.commands import commands as building
from annotation.translation.sets import JUDGE
from mtbias.console import emit, json_option, progress_bar
from mtbias.errors import UserError
from mtbias.evaluation import options
from mtbias.evaluation.audit.commands import set_options as audit_options
from mtbias.evaluation.audit.sets import AuditSet
from mtbias.evaluation.segments import TestSet

commands = click.Group()


@commands.group(commands={**building.commands, **auditing.commands})
def mt() -> None:
    """Judge machine translation in a study, and build test sets."""


@mt.command()
@click.argument("slug")
@options.set_options
@click.option("--hypothesis", type=options.INPUT, multiple=True, required=True, help="A system's output.")
@click.option("--system", "name", help="Its name; by default the file's.")
@click.option("--scores", type=options.INPUT, help="Its contrastive scores.")
@click.option("--matching", type=click.Choice(["official", "unicode", "aligned"]), help="For all of the set's systems.")
@json_option
def add(
    slug: str,
    test_set: TestSet,
    hypothesis: Sequence[Path],
    name: str | None,
    scores: Path | None,
    matching: str | None,
    as_json: bool,
) -> None:
    """Judge a system's translations and add them as items, the doubtful ones ranked first.

    For MT-GenEval's counterfactual set, give --hypothesis twice: the masculine file, then the feminine.
    """
    from mtbias.evaluation.lines import read_aligned
    from mtbias.evaluation.score_files import read_scores

    study = find_study(slug)
    if len(hypothesis) > 1 and not (len(hypothesis) == 2 and test_set.name.startswith("geneval-counterfactual")):
        raise click.UsageError("Give one --hypothesis, and run the command again for each other system.")
    lines = [line for path in hypothesis for line in read_aligned(path, len(test_set.segments) // len(hypothesis))]
    name = (name or "").strip()[:150] or hypothesis[0].name[:150]
    system = sets.System(name, lines, read_scores(scores, test_set) if scores else None)
    _judge(study, test_set, system, matching, as_json)


@mt.command()
@click.argument("slug")
@audit_options
@click.option("--hypothesis", type=options.INPUT, required=True, help="Its translation of the audit's lines.")
@click.option("--system", "name", help="Its name; by default the file's.")
@json_option
def audit(slug: str, audit_set: AuditSet, hypothesis: Path, name: str | None, as_json: bool) -> None:
    """Audit a Bengali translator in a study. `mtbias audit --write-source` gives the lines to translate."""
    from mtbias.evaluation.lines import read_aligned

    lines = read_aligned(hypothesis, len(audit_set.cases), like="the audit")
    system = sets.System((name or "").strip()[:150] or hypothesis.name[:150], lines)
    _judge(find_study(slug), audit_set, system, None, as_json)


def _judge(
    study: Study, test_set: TestSet | AuditSet, system: sets.System, matching: str | None, as_json: bool
) -> None:
    from mtbias.evaluation import output

    name = system.name
    stored = sets.add_systems(study=study, test_set=test_set, systems=[system], matching=matching)
    with progress_bar("Judging") as progress:
        run_now(kind=JUDGE, study=study, params={"set": stored.pk, "ranks": True}, on_progress=progress)
        run_now(kind=RANK, study=study, on_progress=progress)
    output.show({name: sets.judged_outputs(stored).get(name=name).summary}, [], as_json=as_json)


@mt.command()
@click.argument("slug")
@click.option("--set", "name", help="One of the study's test sets; by default the latest.")
@options.html_option
@json_option
def report(slug: str, name: str | None, html: Path | None, as_json: bool) -> None:
    """Each system's figures, the tests between them, and the evaluator's precision and recall against people."""
    from annotation.translation.reports import figures_of, people_tables, report_html
    from mtbias.evaluation import output, wording

    found = sets.sets_of(find_study(slug))
    if not (stored := (found.filter(name=name) if name else found).last()):
        known = ", ".join(map(str, found)) or "none: add one with `uthan mt add`"
        raise UserError(f"The study {slug} has no such test set. It has {known}.")
    if html:
        output.write_lines(html, [report_html(stored)])
    figures: dict[str, Any] = figures_of(stored)
    blocks = [output.as_text(*system) for part in ("systems", "contrastive") for system in figures[part].items()]
    tables = [table for comparison in figures["comparisons"] for table in wording.comparison_tables(comparison)]
    blocks += map(wording.as_text, [*tables, *people_tables(figures["against_people"])])
    emit(figures, as_json=as_json, text="\n\n".join(blocks))
