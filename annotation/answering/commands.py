from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import IO, Any

import click
from django.conf import settings
from django.utils import timezone

from annotation.answering.invites import create_invite
from annotation.answering.notices import send_notice, take_back_notice
from annotation.answering.roster import people
from annotation.answering.roster.lists import read_list
from annotation.answering.voices import LARGEST_VOICE
from annotation.models.invites import Invite
from annotation.models.people import Kind, Participant
from annotation.models.studies import Study
from annotation.studies.creating import find_study
from mtbias.console import emit, json_option, warn
from mtbias.errors import UserError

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
    _emit_invite(create_invite(study=find_study(slug), note=note, limit=limit, expires_at=expires_at), as_json)


def _emit_invite(made: Invite, as_json: bool) -> None:
    path = made.get_absolute_url()
    where = f"https://{settings.UTHAN_DOMAIN}{path}" if settings.UTHAN_DOMAIN else f"{path} on this server"
    emit({"code": made.code, "path": path}, as_json=as_json, text=f"Open {where}, or type {made.grouped_code} at /j.")


@commands.group()
def roster() -> None:
    """People whom the team knows by name, each with a link of their own. Cards are printed from the workspace."""


def _listed(slug: str, code: str) -> Participant:
    person = people.roster_of(find_study(slug)).filter(code=code).first()
    if person is None:
        raise UserError("{code} is not on the roster.", code=code)
    return person


def _emit_roster(study: Study, *, as_json: bool, first: Sequence[str] = (), **counts: Any) -> None:
    rows = [
        {"code": one.code, "label": one.label, "group": one.group, "begun": one.kind != Kind.LISTED}
        | {"path": people.path_of(one)}
        for one in people.roster_of(study)
    ]
    site = f"https://{settings.UTHAN_DOMAIN}" if settings.UTHAN_DOMAIN else ""
    lines = [f"{row['code']}\t{row['label']}\t{row['group']}\t{site}{row['path'] or ''}" for row in rows]
    emit(counts | {"people": rows}, as_json=as_json, text="\n".join([*first, *lines]) or "The roster is empty.")


@roster.command("add")
@click.argument("slug")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--label-column", default="", help='If it is not called "label" or "name".')
@click.option("--group-column", default="", help='If it is not called "group".')
@json_option
def add_people(slug: str, file: Path, label_column: str, group_column: str, as_json: bool) -> None:
    """Give each row of a list a personal link. Whoever is on the roster already is passed over."""
    study = find_study(slug)
    rows, warnings = read_list(file, label_column=label_column, group_column=group_column)
    listing = people.add_to_roster(study=study, rows=rows, by=None)
    for warning in warnings:
        warn(warning)
    for row in listing.namesakes:
        warn(f"Row {row} was added as a new person, though another group has the same label.")
    said = f"People added: {len(listing.added)}. Already on the roster: {listing.known}."
    _emit_roster(study, as_json=as_json, first=[said], added=len(listing.added), already_there=listing.known)


@roster.command("list")
@click.argument("slug")
@json_option
def list_people(slug: str, as_json: bool) -> None:
    """Print each person's code, label, group and link."""
    _emit_roster(find_study(slug), as_json=as_json)


@roster.command("correct")
@click.argument("slug")
@click.argument("code")
@click.option("--label")
@click.option("--group")
def correct(slug: str, code: str, label: str | None, group: str | None) -> None:
    """Change someone's label or group. Their link stays."""
    person = _listed(slug, code)
    label, group = person.label if label is None else label, person.group if group is None else group
    people.correct_listing(participant=person, label=label, group=group, by=None)
    click.echo("Saved. Their link has not changed.")


@roster.command("new-link")
@click.argument("slug")
@click.argument("code")
@click.option("--stop-phones", is_flag=True, help="Also stop the phones that came by the old link.")
@json_option
def new_link(slug: str, code: str, stop_phones: bool, as_json: bool) -> None:
    """Replace the link of a lost card."""
    _emit_invite(people.replace_link(participant=_listed(slug, code), stop_phones=stop_phones, by=None), as_json)


@roster.command("remove")
@click.argument("slug")
@click.argument("code")
def remove(slug: str, code: str) -> None:
    """Take off the roster someone whose link has never been used."""
    person = _listed(slug, code)
    if not people.remove_from_roster(study=person.study, numbers=[person.pk], by=None):
        raise UserError("The link of {code} has been used, so they leave by withdrawing.", code=code)
    click.echo(f"{code} is off the roster.")


@commands.command()
@click.argument("slug")
@click.argument("text", default="")
@click.option("--language", help="Of the text. The study's first, if left out.")
@click.option("--audio", type=click.File("rb"), help="A recording, with the text or alone.")
@click.option("--take-back", "number", type=click.IntRange(1, 2**31), help="Take back the notice with this number.")
@json_option
def notice(slug: str, text: str, language: str, audio: IO[bytes] | None, number: int | None, as_json: bool) -> None:
    """Send a notice to every annotator's phone."""
    study = find_study(slug)
    if number is None:
        wording = {language or study.design.languages[0]: text}
        sent = send_notice(
            study=study, text=wording, recording=audio.read(LARGEST_VOICE + 1) if audio else b"", by=None
        )
        emit({"number": sent.pk}, as_json=as_json, text=f"Notice {sent.pk} is waiting for each phone's next sync.")
        return
    if text or audio:
        raise click.UsageError("Send a notice or take one back, not both at once.")
    if (found := study.notices.filter(pk=number).first()) is None:
        raise UserError("This study has no notice {number}.", number=number)
    take_back_notice(notice=found, by=None)
    emit({"number": number}, as_json=as_json, text="Taken back. A phone may still show it until its next sync.")
