import click

from annotation.studies.creating import create_study
from mtbias.console import emit, json_option

commands = click.Group()


@commands.group()
def study() -> None:
    """Make and manage studies."""


@study.command()
@click.argument("slug")
@click.option("--template", default="bias-check", show_default=True)
@click.option("--title", default="")
@click.option("--labels-per-item", type=int, default=3, show_default=True)
@click.option("--no-practice", is_flag=True, help="Leave out the story and the practice items.")
@json_option
def create(slug: str, template: str, title: str, labels_per_item: int, no_practice: bool, as_json: bool) -> None:
    """Make a study, open at once."""
    made = create_study(
        slug=slug, template=template, title=title, labels_per_item=labels_per_item, practice=not no_practice
    )
    result = {"slug": made.slug, "template": template, "labels_per_item": labels_per_item, "status": made.status}
    emit(result, as_json=as_json, text=f"Made the study {made.slug}. Add items with `uthan import {made.slug} FILE`.")
