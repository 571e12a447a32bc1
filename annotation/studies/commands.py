from pathlib import Path
from typing import IO, Any

import click
from django.db import transaction

from annotation.design.files import design_file, read_design_file
from annotation.pay.rates import set_rate
from annotation.studies.creating import create_study, find_study
from annotation.studies.drafts import publish_draft, save_draft
from annotation.studies.managing import GOLD_EVERY, change_settings, set_status
from annotation.studies.pay_commands import earnings, pay
from mtbias.atomic import replacing
from mtbias.console import emit, json_option
from mtbias.errors import UserError

commands = click.Group(commands=[earnings, pay])


@commands.group()
def study() -> None:
    """Make and manage studies."""


@study.command()
@click.argument("slug")
@click.option("--template", default="bias-check", show_default=True)
@click.option("--title", default="")
@click.option("--labels-per-item", type=int, default=3, show_default=True)
@click.option("--no-practice", is_flag=True, help="Leave out the story and the practice items.")
@click.option("--rate", metavar="AMOUNT", help="The pay for an answer.")
@click.option("--currency", help="Of the rate. ৳ if left out.")
@click.option("--pass-mark", type=click.IntRange(1), help="Practice items to get right, in one of two tries.")
@click.option("--gold-every", type=click.IntRange(*GOLD_EVERY), metavar="N", help="Deal a gold item about once in N.")
@click.option("--gold-feedback", is_flag=True, help="Show people a gold answer once they have given theirs.")
@json_option
def create(
    slug: str,
    template: str,
    title: str,
    labels_per_item: int,
    no_practice: bool,
    as_json: bool,
    rate: str | None = None,
    currency: str | None = None,
    **settings: Any,
) -> None:
    """Make a study, open at once."""
    with transaction.atomic():
        made = create_study(
            slug=slug, template=template, title=title, labels_per_item=labels_per_item, practice=not no_practice
        )
        set_rate(study=made, amount=rate, currency=currency)
        change_settings(study=made, by=None, **settings)
    result = {"slug": made.slug, "template": template, "labels_per_item": labels_per_item, "status": made.status}
    command = {"mt-gender-check": "mt add", "mt-audit-check": "mt check-audit", "mt-set-select": "mt find"}.get(
        template
    )
    adding = f"uthan {command} {made.slug}" if command else f"uthan import {made.slug} FILE"
    emit(result, as_json=as_json, text=f"Made the study {made.slug}. Add items with `{adding}`.")


@study.command("save-design")
@click.argument("slug")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True)
@json_option
def save_design(slug: str, output: Path, as_json: bool) -> None:
    """Write the design in use to a file."""
    found = find_study(slug)
    with replacing(output) as temporary:
        temporary.write_text(design_file(found.design), encoding="utf-8")
    emit({"version": found.version}, as_json=as_json, text=f"Wrote version {found.version} to {output}.")


@study.command("load-design")
@click.argument("slug")
@click.argument("file", type=click.File("rb"))
@json_option
def load_design(slug: str, file: IO[bytes], as_json: bool) -> None:
    """Publish a design file as the next version, if it differs from the one in use."""
    found, design = find_study(slug), read_design_file(file)
    if found.draft:
        raise UserError("The study has changes that are not yet published. Publish or discard them on its Design page.")
    if design != found.design:
        with transaction.atomic():
            save_draft(study=found, design=design, by=None, part="file")
            publish_draft(study=found, by=None)
    emit({"version": found.version}, as_json=as_json, text=f"Version {found.version} is in use.")


@study.command("status")
@click.argument("slug")
@click.argument("status", type=click.Choice(["open", "paused", "closed"]))
@json_option
def change_status(slug: str, status: str, as_json: bool) -> None:
    """Open, pause or close a study."""
    set_status(study=find_study(slug), status=status, by=None)
    emit({"status": status}, as_json=as_json, text=f"The study is {status}.")
