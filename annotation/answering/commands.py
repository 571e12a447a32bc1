from datetime import timedelta

import click
from django.conf import settings
from django.utils import timezone

from annotation.answering.invites import create_invite
from annotation.studies.creating import find_study
from mtbias.console import emit, json_option

commands = click.Group()


@commands.command()
@click.argument("slug")
@click.option("--limit", type=int, help="How many phones may join. Any number, if left out.")
@click.option("--days", type=click.IntRange(1, 3650), help="How long it lets new phones join. For ever, if left out.")
@click.option("--note", default="", help="Whom it is for.")
@json_option
def invite(slug: str, limit: int | None, days: int | None, note: str, as_json: bool) -> None:
    """Make a link and a code by which annotators join a study."""
    expires_at = timezone.now() + timedelta(days=days) if days else None
    made = create_invite(study=find_study(slug), note=note, limit=limit, expires_at=expires_at)
    path = made.get_absolute_url()
    where = f"https://{settings.UTHAN_DOMAIN}{path}" if settings.UTHAN_DOMAIN else f"{path} on this server"
    emit({"code": made.code, "path": path}, as_json=as_json, text=f"Open {where}, or type {made.grouped_code} at /j.")
