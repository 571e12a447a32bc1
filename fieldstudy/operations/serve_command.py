"""`uthan serve`: what it starts, and what it tells the person who started it."""

import io
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from typing import Any

import click
import segno
from django.conf import settings
from django.db import connection
from django.urls import reverse

from annotation.installation import set_setting
from annotation.models.accounts import User
from annotation.models.invites import Invite
from annotation.models.studies import Study
from fieldstudy.operations import network, serving
from fieldstudy.operations.admins import make_admin
from mtbias.console import emit, json_option, warn
from mtbias.errors import UserError

PORT = click.IntRange(0, 65535)


@click.command()
@click.option("--host", help="0.0.0.0 lets phones on the same Wi-Fi in.  [default: 127.0.0.1; with --https, 0.0.0.0]")
@click.option("--port", type=PORT, default=8000, show_default=True)
@click.option("--https", is_flag=True, help="Serve HTTPS too, which phones need to open Uthan with no signal.")
@click.option("--https-port", type=PORT, help="[default: the port plus 443]")
@click.option("--new-authority", is_flag=True, help="With --https: replace the certificate that phones have installed.")
@click.option("--no-demo", is_flag=True, help="Make no demonstration study on the first run.")
@click.option("--new-password", is_flag=True, help="Generate a new password for the user `admin`.")
@json_option
def serve(
    host: str | None,
    port: int,
    https: bool,
    https_port: int | None,
    new_authority: bool,
    no_demo: bool,
    new_password: bool,
    as_json: bool,
) -> None:
    """Start the web server, a worker and the scheduler."""
    if new_authority and not https:
        raise click.UsageError("--new-authority goes with --https.")
    if https and (reason := network.why_no_https()):
        raise UserError(reason)
    host = host or (network.EVERYWHERE if https else "127.0.0.1")
    # SIGINT too, which a process that a script started in the background is born ignoring.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        stack.enter_context(serving.only_server())
        listener = stack.enter_context(network.listen(host, port))
        secure_port, covered = None, None
        if https:
            wanted = https_port if https_port is not None else port and (port + 443) % 65536
            secure_port, covered = _start_https(stack, host, wanted, new_authority=new_authority)
        set_setting("https_port", secure_port)
        about = _addresses(host, listener.getsockname()[1], secure_port, covered)
        first_run = not User.objects.filter(is_superuser=True).exists()
        if first_run and not (no_demo or Study.objects.exists()):
            _make_demo()
        if first_run or new_password:
            about |= {"username": "admin", "password": make_admin(username="admin")}
        if invite := Invite.objects.filter(study__simulated=True, participant=None, revoked=False).first():
            about["demo"] = about["url"] + invite.get_absolute_url()
        connection.close()
        stack.enter_context(serving.background())
        emit(about, as_json=as_json, text=_welcome(about))
        serving.serve_http(listener)


def _start_https(stack: ExitStack, host: str, port: int, *, new_authority: bool) -> tuple[int, list[str]]:
    """Its port, and the names that its certificate covers."""
    from fieldstudy.fieldwork import certificates

    if new_authority:
        certificates.discard_authorities()
    before = certificates.current_authority()
    port = stack.enter_context(serving.serving_https(host, port))
    authority = certificates.current_authority()
    assert authority
    if before and before.certificate != authority.certificate:
        warn(
            f"{before.title} does not hold at this address or date, so the certificate is {authority.title}. "
            "A phone that lacks it must install it."
        )
    if certificates.authorities_with_a_root_key():
        warn("This laptop's certificate authority should be replaced. `uthan doctor` says why, and how.")
    return port, authority.names


def _make_demo() -> None:
    click.echo("Making the demonstration study...", err=True)
    # In a process of its own, so that the server never carries the scorer's libraries.
    if subprocess.run([sys.executable, "-m", "fieldstudy", "demo"], stdout=subprocess.DEVNULL).returncode:
        warn("The demonstration study could not be made.")


def _addresses(host: str, port: int, secure_port: int | None, covered: list[str] | None = None) -> dict[str, Any]:
    everywhere = host in (network.EVERYWHERE, "::")
    local = "127.0.0.1" if everywhere else host
    about: dict[str, Any] = {"url": network.address("http", local, port), "home": str(settings.UTHAN_HOME)}
    shared = (network.own_addresses() or [local]) if everywhere else [host]
    if secure_port:
        shared = [one for one in shared if one in (covered or ())] or shared
        about["https"] = network.address("https", shared[0], secure_port)
        about["phones"] = [network.address("http", one, port) + reverse("https-guide") for one in shared]
    elif host not in ("127.0.0.1", "localhost", "::1"):
        about["phones"] = [network.address("http", one, port) + reverse("phone-code") for one in shared]
    return about


def _welcome(about: dict[str, Any]) -> str:
    lines = ["", f"Uthan is at {about['url']}/", ""]
    if "password" in about:
        lines += [f"  Username: {about['username']}", f"  Password: {about['password']}", "  It is shown only once."]
    else:
        lines += ["  Lost the admin's password? Start again with --new-password."]
    lines += [f"  Data: {about['home']}", ""]
    if "demo" in about:
        lines += [f"To try the demonstration as an annotator: {about['demo']}", ""]
    if "https" in about:
        lines += [f"HTTPS is at {about['https']}/. Each phone must first trust this laptop."]
    if phones := about.get("phones"):
        lines += [f"On a phone on the same Wi-Fi, scan this or open {' or '.join(phones)}", _qr_code(phones[0])]
    return "\n".join([*lines, "Ctrl-C stops everything."])


def _qr_code(text: str) -> str:
    drawing = io.StringIO()
    segno.make(text, micro=False).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()
