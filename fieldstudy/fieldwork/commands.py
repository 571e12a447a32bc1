from pathlib import Path

import click

from annotation.jobs.running import run_now
from annotation.models.studies import Study
from annotation.numbering import was_restored
from annotation.studies.creating import find_study
from fieldstudy.fieldwork.bundles.uploads import take_file
from fieldstudy.fieldwork.models.bundles import Stage
from fieldstudy.fieldwork.models.sessions import FieldPhone, FieldStudy
from mtbias.console import emit, json_option, progress_bar, warn
from mtbias.errors import UserError

commands = click.Group()


@commands.command("import-bundle")
@click.argument("arguments", metavar="[SLUG] FILE", nargs=-1, required=True)
@json_option
def import_bundle(arguments: tuple[str, ...], as_json: bool) -> None:
    """Import a bundle that a facilitator's phone saved. Without SLUG, the bundle says which study it is for."""
    if len(arguments) > 2:
        raise UserError("Give one bundle at a time: uthan import-bundle [SLUG] FILE.")
    path = Path(arguments[-1])
    with path.open("rb") as file:
        study = find_study(arguments[0]) if len(arguments) == 2 else _study_of(path)
        bundle = take_file(study=study, file=file, name=path.name, size=path.stat().st_size, by=None)
    study.bundles.filter(pk=bundle.pk).update(stage=Stage.WAITING)
    with progress_bar("Unpacking") as progress:
        receipt = run_now(kind="unpack-bundle", study=study, params={"bundle": bundle.pk}, on_progress=progress)
    del receipt["next"]
    if receipt["held"]:
        warn(f"{receipt['held']} records are held for a researcher.")
    for reason in receipt["clips_refused"]:
        warn(reason)
    emit(
        receipt, as_json=as_json, text=f"Session {receipt['session']}, phone {receipt['phone']}: {receipt['summary']}."
    )


def _study_of(path: Path) -> Study:
    from fieldstudy.fieldwork.bundles.format import public_key, read_header

    with path.open("rb") as file:
        header = read_header(file)
    if holder := FieldPhone.objects.filter(public_key=header.phone_key).first():
        return holder.session.study
    for study in filter(was_restored, Study.objects.all()):
        if public_key(FieldStudy.of(study).bundle_key) == header.study_key:
            return study
    raise UserError(f"{path.name} comes from a phone that is not enrolled in this installation of Uthan.")


@commands.command("import-odk")
@click.argument("slug")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@json_option
def import_odk(slug: str, file: Path, dry_run: bool, as_json: bool) -> None:
    """Import the CSV or XLSX that ODK Central or KoboToolbox exports for a field session's form."""
    from fieldstudy.fieldwork.odk.exports import EXPECTED_COLUMNS, import_submissions
    from mtbias.text.files import open_table

    result = import_submissions(
        study=find_study(slug), table=open_table(file, expect=EXPECTED_COLUMNS), dry_run=dry_run
    )
    for warning in result.warnings:
        warn(warning)
    lines = [result.summary, *result.held.lines(), *result.rejected.lines()]
    emit(result.as_json(), as_json=as_json, text="\n".join(lines))
