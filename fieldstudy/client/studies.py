"""A server and its studies. Options are the API's own, which its reference at /api/ lists."""

import hashlib
import json
import time
from collections.abc import Iterable, Mapping
from decimal import Decimal
from os import PathLike
from pathlib import Path
from ssl import SSLContext
from typing import Any
from urllib.parse import quote

from fieldstudy.client.connection import Connection, File, Form, JobFailed, Json, UthanError

Amount = Decimal | float | str
Where = str | PathLike[str]
Rows = Iterable[str | Mapping[str, Any]] | PathLike[str]
"""Texts or rows, a pandas frame or series, or the path of a file."""
_PIECE = 4 * 2**20


class Uthan:
    def __init__(
        self, url: str, token: str, *, timeout: float = 120, patience: float = 3600, tls: SSLContext | None = None
    ) -> None:
        """`timeout` is in seconds for each request, and `patience` for each job."""
        self._connection, self._patience = Connection(url, token, timeout=timeout, tls=tls), patience

    def studies(self) -> list[Json]:
        return list(self._connection.pages("studies"))

    def study(self, slug: str) -> "Study":
        study = Study(self._connection, slug, self._patience)
        study.settings()  # A wrong name or token is told here, and not at some later line.
        return study

    def create(self, slug: str, **options: Any) -> "Study":
        made = self._connection.call("POST", "studies", {"slug": slug, **options})
        return Study(self._connection, made["slug"], self._patience)


class Study:
    def __init__(self, connection: Connection, slug: str, patience: float) -> None:
        self.slug, self._connection, self._patience = slug, connection, patience

    def __repr__(self) -> str:
        return f"<Study {self.slug}>"

    def _path(self, path: str) -> str:
        return f"studies/{quote(self.slug, safe='')}/{path}".rstrip("/")

    def call(self, method: str, path: str, body: Mapping[str, Any] | bytes | None = None, **query: Any) -> Any:
        """Any route of the study, such as `call("POST", "jobs/3/cancel")`."""
        return self._connection.call(method, self._path(path), body, **query)

    def rows(self, path: str, **query: Any) -> list[Json]:
        """Every page of a list, such as "invites", "annotators", "payments", "held" or "jobs"."""
        return list(self._connection.pages(self._path(path), **query))

    def wait(self, job: Json) -> Json:
        """The job once it is done."""
        pause, deadline = 0.1, time.monotonic() + self._patience
        while job["active"]:
            if time.monotonic() > deadline:
                said = f"Job {job['number']} is still {job['state']}, and goes on. Is a worker running?"
                raise UthanError(said, code="still_running")
            time.sleep(pause)
            pause, job = min(pause * 1.5, 2), self.call("GET", f"jobs/{job['number']}")
        if job["state"] != "done":
            raise JobFailed(job)
        return job

    def _run(self, path: str, body: Mapping[str, Any]) -> Json:
        return dict(self.wait(self.call("POST", path, body))["result"])

    def settings(self, **changes: Any) -> Json:
        """Its status and settings, after any changes to them."""
        return dict(self.call("PATCH", "", changes) if changes else self.call("GET", ""))

    def design(self, version: int | None = None) -> Json:
        return dict(self.call("GET", "design", version=version)["design"])

    def publish(self, design: Mapping[str, Any]) -> int:
        return int(self.call("PUT", "design", {"design": design})["version"])

    def add(self, items: Rows, **options: Any) -> Json:
        """Add items, and wait until they are in. The result has `added`, `duplicates` and `rejected`."""
        return self._run("imports", Form(file=_file(items, "notebook"), **options))

    def add_answers(self, answers: Rows, **options: Any) -> Json:
        """Rows with `item`, `annotator` and a column for each question."""
        return self._run("answer-imports", Form(file=_file(answers, "answers"), **options))

    def add_translations(self, *, name: str | None = None, matching: str | None = None, **files: Where) -> Json:
        """Judge a system, given paths as `hypothesis`, and `table` or `source`, `reference` and `contrastive`."""
        sent = {field: _file(Path(path), field) for field, path in files.items()}
        return self._run("translations", Form(name=name, matching=matching, **sent))

    def add_bundle(self, path: Where) -> Json:
        """Upload a field phone's bundle, going on from where an earlier try was cut off. Returns its receipt."""
        file = _file(Path(path), "bundle")
        about = {"name": file.name, "size": len(file.content), "fingerprint": hashlib.sha256(file.content).hexdigest()}
        bundle = self.call("POST", "bundles", about)
        while (at := bundle["offset"]) < bundle["size"]:
            bundle = self.call("PUT", f"bundles/{bundle['id']}", file.content[at : at + _PIECE], offset=at)
        deadline = time.monotonic() + self._patience
        while not (bundle["receipt"] or bundle["error"]) and time.monotonic() < deadline:
            time.sleep(0.5)
            bundle = self.call("GET", f"bundles/{bundle['id']}")
        if not bundle["receipt"]:
            raise UthanError(bundle["error"] or "The bundle is still being unpacked.", code=bundle["stage"])
        return dict(bundle["receipt"])

    def find(self, method: str, **options: Any) -> Json:
        """Run one of the methods that find text. Give a file as a `Path`, such as `corpus_upload=Path("news.txt")`."""
        sent = {name: _file(value, name) if isinstance(value, PathLike) else value for name, value in options.items()}
        return self._run(f"methods/{method}", Form(sent))

    def rank(self, **options: Any) -> Json:
        return self._run("rankings", options)

    def invite(self, **options: Any) -> Json:
        return dict(self.call("POST", "invites", options))

    def roster(self, people: Iterable[str | Mapping[str, str]] = ()) -> list[Json]:
        """Everyone on it, with their links, after adding these labels, or rows with `label` and `group`."""
        if isinstance(people, str | Mapping):
            raise TypeError("Give a list of labels or of rows.")
        if rows := [{"label": one} if isinstance(one, str) else dict(one) for one in people]:
            self.call("POST", "roster", {"people": rows})
        return self.rows("roster")

    def notice(self, **text: str) -> Json:
        """Its words by language, such as `bn="..."`."""
        return dict(self.call("POST", "notices", {"text": text}))

    def set_rate(self, amount: Amount, **options: Any) -> None:
        self.call("POST", "rates", {"for_answer": str(amount), **options})

    def earnings(self) -> list[Json]:
        amounts = ("earned", "paid", "owed")
        return [row | {name: Decimal(row[name]) for name in amounts} for row in self.rows("earnings")]

    def mark_paid(self, code: str, amount: Amount | None = None, **options: Amount) -> Json:
        """Without `amount`, all that they are owed."""
        amounts = options if amount is None else options | {"amount": amount}
        return dict(self.call("POST", "payments", {"code": code} | {name: str(one) for name, one in amounts.items()}))

    def send_to_experts(self, *, labels_per_item: int = 1, **filters: Any) -> "Study":
        """The filters are those of `items`. Returns the experts' study."""
        sent = self._run("second-round/sendings", {"filters": filters, "labels_per_item": labels_per_item})
        return Study(self._connection, sent["study"], self._patience)

    def return_labels(self) -> Json:
        return dict(self.call("POST", "second-round/decisions"))

    def items(self, **filters: Any) -> list[Json]:
        return self.rows("items", **filters)

    def answers(self, *, counted: bool | None = True, **filters: Any) -> list[Json]:
        """Flat rows, with a column for each question. With `counted=None`, skips and corrected answers too."""
        rows = self.rows("answers", counted=counted, **filters)
        questions = dict.fromkeys(name for row in rows for name in row["pooled"])
        return [
            {"item": row["item"], "annotator": row["annotator"], **questions, **row["pooled"]}
            | {f"answer.{name}": value for name, value in row.items() if name not in _IN_THEIR_OWN_COLUMNS}
            for row in rows
        ]

    def decide(self, number: int, value: str, note: str = "", **options: Any) -> Json:
        """The first question, unless `question` names another."""
        return dict(self.call("POST", f"items/{number}/decisions", {"value": value, "note": note, **options}))

    def change(self, number: int, action: str, **options: Any) -> Json:
        """`action` is "edit", "redact", "retire", "restore", "gold" or "ask-more"."""
        return dict(self.call("POST", f"items/{number}/changes", {"action": action, **options}))

    def report(self, **options: Any) -> Json:
        """A large study's may lag behind its answers, and then has `stale`."""
        while "active" in (reply := self.call("GET", "report", **options)):
            self.wait(reply)
        return dict(reply)

    def export(self, path: Where, **options: Any) -> Path:
        """Without `format`, the path's ending decides."""
        ending = Path(path).suffix.lower().removeprefix(".")
        chosen = {"format": ending if ending in ("csv", "xlsx", "parquet") else "jsonl", **options}
        return self._download(f"exports/{self.wait(self.call('POST', 'exports', chosen))['number']}/file", path)

    def release(self, path: Where, **options: Any) -> Path:
        """Freeze a release, which only an admin may, and save it as a ZIP archive."""
        return self._download(f"releases/{self._run('releases', options)['number']}/file", path)

    def _download(self, route: str, path: Where) -> Path:
        Path(path).write_bytes(self._connection.send("GET", self._path(route)))
        return Path(path)


_IN_THEIR_OWN_COLUMNS = ("item", "annotator", "values", "pooled")


def _file(rows: Any, name: str) -> File:
    if isinstance(rows, PathLike):
        return File(Path(rows).name, Path(rows).read_bytes())
    if isinstance(rows, str | bytes | Mapping):
        raise TypeError("Give a list of texts or of rows, a data frame, or a file as a pathlib.Path.")
    if hasattr(rows, "to_json"):
        # pandas knows how to write its own missing values, dates and numbers.
        rows = json.loads(rows.to_json(orient="records", date_format="iso", double_precision=15))
    lines = (json.dumps(dict(row) if isinstance(row, Mapping) else {"text": row}, default=str) for row in rows)
    return File(f"{name}.jsonl", "".join(f"{line}\n" for line in lines).encode())
