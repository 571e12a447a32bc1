"""A running installation, and the benchmark's own way into its database."""

import argparse
import http.client
import json
import os
import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import django
import psutil

from mtbias.bengali.sentences import starter_sentences
from tests.support.servers import Home, wait_until
from tests.support.services import Service, free_port
from tests.support.stack import Stack


@dataclass
class Installation:
    home: Home
    services: dict[str, Service]
    connect: Callable[[], http.client.HTTPConnection]

    def processes(self) -> list[psutil.Process]:
        parents = [psutil.Process(service.process.pid) for service in self.services.values()]
        return [member for parent in parents for member in (parent, *parent.children(recursive=True))]

    def cpu_seconds(self) -> float:
        total = 0.0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total


def arguments(description: str | None, **numbers: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    for name, default in numbers.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    return parser.parse_args()


def report(**figures: Any) -> None:
    print(json.dumps({name: round(v, 3) if isinstance(v, float) else v for name, v in figures.items()}), flush=True)


@contextmanager
def running(database: str, data: Path | None = None, **environment: str) -> Iterator[Installation]:
    """`uthan serve`, or the whole of the Compose file behind Caddy. Afterwards the ORM reaches its database."""
    with ExitStack() as started:
        folder = Path(started.enter_context(tempfile.TemporaryDirectory(prefix="uthan-trial-")))
        if database == "sqlite":
            home, port = Home((data or folder) / "home", **environment), free_port()
            serve = Service(home.command("serve", "--port", port, "--no-demo"), port=port, env=home.environment)
            services = {"web": started.enter_context(serve)}
            wait_until(lambda: "Ctrl-C" in serve.output, "the server")
            found = Installation(home, services, lambda: http.client.HTTPConnection("127.0.0.1", port, timeout=300))
        else:
            stack = started.enter_context(Stack(folder, data=data, **environment))
            services = stack.services | {"postgres": stack.postgres, "redis": stack.redis, "caddy": stack.caddy}
            address, tls = stack.url.removeprefix("https://"), stack.tls
            found = Installation(
                stack.home, services, lambda: http.client.HTTPSConnection(address, context=tls, timeout=300)
            )
        os.environ.update(
            found.home.environment, DJANGO_SETTINGS_MODULE="fieldstudy.settings", UTHAN_LOG_LEVEL="CRITICAL"
        )
        django.setup()
        yield found


def sentences(count: int, seed: int = 0) -> Iterator[str]:
    """Distinct texts of ten Bengali words."""
    words = [word for sentence in starter_sentences() if not sentence.text.isascii() for word in sentence.text.split()]
    chance = random.Random(seed)
    return (" ".join([*chance.choices(words, k=9), f"{seed}-{number}"]) for number in range(count))


def ranked_study(slug: str, items: int) -> tuple[Any, str, list[int]]:
    """The study, an invite's code, and the items' numbers."""
    from annotation.answering.invites import create_invite
    from annotation.exchange.importing.batches import whole_batches
    from annotation.items.adding import NewItem, add_items
    from annotation.jobs.running import run_now
    from annotation.studies.creating import create_study

    study = create_study(slug=slug, template="bias-check", practice=False)
    with whole_batches(study=study) as batches:
        added = add_items(batch=batches.of("generated"), items=map(NewItem, sentences(items)))
    run_now(kind="rank", study=study)
    settle()
    return study, create_invite(study=study).code, added.item_ids


def settle(seconds: float = 900) -> None:
    """Wait until no job is at work."""
    from annotation.models.jobs import ACTIVE, Job

    wait_until(lambda: not Job.objects.filter(state__in=ACTIVE).exists(), "the jobs to end", seconds)
