import signal
import threading
from dataclasses import asdict
from pathlib import Path

import click

from annotation.jobs.kinds import QUEUES
from annotation.jobs.scheduler import run_scheduler
from fieldstudy.operations import processes
from fieldstudy.operations.admins import make_admin
from fieldstudy.operations.backup import back_up
from fieldstudy.operations.doctor import PROBLEM, PROCESSES, diagnose, examine
from fieldstudy.operations.restore import restore
from fieldstudy.operations.serve_command import PORT, serve
from mtbias.console import emit, json_option, progress_bar
from mtbias.errors import UserError

commands = click.Group(commands=[serve])


@commands.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=PORT, default=8000, show_default=True)
@click.option(
    "--processes", "count", type=click.IntRange(1), default=2, envvar="UTHAN_WEB_PROCESSES", show_default=True
)
def web(host: str, port: int, count: int) -> None:
    """On a server: web processes alone, to stand behind a proxy."""
    processes.become_web_server(host=host, port=port, processes=count)


@commands.command()
@click.option("--queue", "queues", type=click.Choice(QUEUES), multiple=True, default=QUEUES, help="[default: both]")
@click.option("--threads", type=click.IntRange(1), default=3, show_default=True, help="Jobs at a time.")
@click.option("--name", help="Must differ between the workers on one machine.  [default: its queues]")
@click.option("--with-parent", is_flag=True, hidden=True)
@click.option("--parent", type=int, hidden=True)  # In a Windows virtual environment, a launcher stands in between.
def worker(queues: tuple[str, ...], threads: int, name: str | None, with_parent: bool, parent: int | None) -> None:
    """On a server: a Celery worker."""
    processes.run_worker(
        queues=queues, threads=threads, name=name or "-".join(queues), with_parent=with_parent, parent=parent
    )


@commands.command()
def scheduler() -> None:
    """On a server: the timer that rescues jobs and starts routine ones."""
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    run_scheduler(stop)


@commands.command()
@json_option
def demo(as_json: bool) -> None:
    """Make the demonstration study, with model-written sentences and simulated answers."""
    from fieldstudy.operations.demo import make_demo

    study = make_demo()
    emit({"slug": study.slug, "items": study.items.count()}, as_json=as_json, text=f"Made the study {study.slug}.")


@commands.command()
@click.argument("username", default="admin")
@json_option
def admin(username: str, as_json: bool) -> None:
    """Make an admin, or give one a new password."""
    password = make_admin(username=username)
    emit(
        {"username": username, "password": password},
        as_json=as_json,
        text=f"Username: {username}\nPassword: {password}",
    )


@commands.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Write the database, media and keys to one file."""
    with progress_bar("Backing up") as progress:
        made = back_up(path=file, on_progress=progress)
    text = f"Wrote {made.path} ({made.size:,} bytes). It holds participants' answers and the keys: keep it safe."
    emit(asdict(made), as_json=as_json, text=text)


@commands.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", "--force", is_flag=True, help="Replace the studies that are here. Withdrawals are kept.")
@json_option
def restore_command(file: Path, replace: bool, as_json: bool) -> None:
    """Check a backup, then make it this installation's data."""
    with progress_bar("Checking") as progress:
        done = restore(path=file, replace=replace, on_progress=progress)
    text = f"Restored the backup of {done.made}. Studies: {done.studies}. Answers: {done.answers:,}."
    if done.previous:
        text += f" Withdrawals kept: {done.withdrawals_kept}. What was here is in {done.previous}."
    emit(asdict(done), as_json=as_json, text="\n".join([text, *done.warnings]))


_PROCESSES = {check.__name__: check for check in PROCESSES}


@commands.command()
@click.option("--only", type=click.Choice(list(_PROCESSES)), help="Check one process, as a health check does.")
@json_option
def doctor(only: str | None, as_json: bool) -> None:
    """Say what is wrong with this installation."""
    findings = [examine(_PROCESSES[only])] if only else diagnose()
    problems = [finding for finding in findings if finding.level == PROBLEM]
    text = "\n".join(f"{one.level:8} {one.name:13} {one.message}" for one in findings)
    emit({"ok": not problems, "checks": [asdict(one) for one in findings]}, as_json=as_json, text=text)
    if problems:
        raise UserError(f"Problems with: {', '.join(problem.name for problem in problems)}.")
