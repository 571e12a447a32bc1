from typing import Any

import click

from annotation.models.studies import Study
from annotation.pay.ledger import owed_in_all
from annotation.studies.creating import find_study
from annotation.takeout import studies, taking
from annotation.takeout.kinds import ADDITIONS
from mtbias.console import emit, json_option, progress_bar
from mtbias.errors import UserError

commands = click.Group()


@commands.command("take-out")
@click.argument("slug")
@click.argument("kind", required=False)
@click.argument("number", type=click.IntRange(0, 2**63 - 1), required=False)
@click.option("--retire", is_flag=True, help="Retire the items that have been answered, and keep their answers.")
@click.option("--dry-run", is_flag=True, help="Say what would go, and change nothing.")
@json_option
def take_out(slug: str, kind: str | None, number: int | None, retire: bool, dry_run: bool, as_json: bool) -> None:
    """Take out an import, a sheet, a Find run or anything else that was added. With no NUMBER, list them."""
    study = find_study(slug)
    if kind is None or number is None:
        _list(study, kind, as_json=as_json)
    elif dry_run:
        effect = taking.preview(study=study, kind=kind, number=number)
        lines = [effect.name, *(f"{label}: {count:,}" for label, count in effect.lines), "Nothing was changed."]
        emit(effect.as_json(), as_json=as_json, text="\n".join(lines))
    else:
        with progress_bar("Taking out") as progress:
            effect = taking.take_out(study=study, kind=kind, number=number, retire=retire, on_progress=progress)
        emit(effect.as_json(), as_json=as_json, text=effect.summary)


def _list(study: Study, kind: str | None, *, as_json: bool) -> None:
    added: list[dict[str, Any]] = [
        {"kind": one.name, "number": thing.pk, "name": one.describe(thing)}
        for one in ([taking.kind_named(kind)] if kind else ADDITIONS.values())
        for thing in one.all(study).order_by("-pk")
    ]
    lines = [f"{row['kind']} {row['number']}  {row['name']}" for row in added]
    emit({"added": added}, as_json=as_json, text="\n".join(lines) or "There is nothing to take out.")


@commands.command("archive-study")
@click.argument("slug")
@click.option("--undo", is_flag=True, help="Bring it back to the list, still closed.")
@json_option
def archive(slug: str, undo: bool, as_json: bool) -> None:
    """Close a study and list it apart. Nothing in it is lost."""
    studies.set_archived(study=find_study(slug), archived=not undo, by=None)
    emit({"archived": not undo}, as_json=as_json, text=f"Brought back {slug}." if undo else f"Archived {slug}.")


@commands.command("delete-study")
@click.argument("slug")
@click.option("--confirm", prompt="This cannot be undone. Type the study's name", help="The study's name, again.")
@click.option("--although-owed", is_flag=True, help="Even if people are still owed pay.")
@json_option
def delete(slug: str, confirm: str, although_owed: bool, as_json: bool) -> None:
    """Erase a study, with its answers and all of its files."""
    if not although_owed and (owed := owed_in_all(find_study(slug))):
        raise UserError(f"People are still owed {owed}: see `uthan earnings {slug}`. Pay them, or add --although-owed.")
    studies.delete_study(study=find_study(slug), name=confirm, by=None)
    emit({"deleted": slug}, as_json=as_json, text=f"Deleted {slug}. Earlier backups still hold it.")
