"""doccano, with its default numbers of web and task workers."""

import io
import json
import os
import zipfile
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.peers.peer import LABELS, PASSWORD, QUESTION, Peer, Session, Timing

# `doccano webserver` always listens on every address. This starts the same gunicorn on loopback.
_WEB = """
import sys
from backend import cli
from gunicorn.app.wsgiapp import run
sys.argv = ["gunicorn", "--chdir", cli.base, "--bind", sys.argv[1], "--workers", sys.argv[2], "config.wsgi"]
run()
"""


class Doccano(Peer):
    name = "doccano"
    packages = ("doccano==1.8.4", "marshmallow<4", "numpy<2", "setuptools<80")

    def start(self) -> None:
        doccano = self.program("doccano")
        self.environment = {"DOCCANO_HOME": str(self.home), "SECRET_KEY": PASSWORD}
        self.run(doccano, "init")
        self.run(doccano, "createuser", "--username", "admin", "--password", PASSWORD)
        workers = 2 * (os.cpu_count() or 1) + 1
        self.spawn(self.program("python"), "-c", _WEB, f"127.0.0.1:{self.port}", str(workers))
        self.spawn(doccano, "task")
        self._admin = self.wait_for(self._log_in)
        self.import_items(["So that the task worker has started before anything is timed."])

    def import_items(self, texts: Sequence[str]) -> Timing:
        kind = {"project_type": "DocumentClassification", "resourcetype": "TextClassificationProject"}
        made = self._admin.post("/v1/projects", json={"name": "Bias check", "description": QUESTION, **kind}).json()
        self._project = f"/v1/projects/{made['id']}"
        labels = [self._admin.post(f"{self._project}/category-types", json={"text": label}).json() for label in LABELS]
        self._no = labels[1]["id"]
        content = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts).encode()

        def load() -> None:
            upload = self._admin.post("/v1/fp/process/", files={"filepond": ("items.jsonl", content)}).text
            options = {"task": kind["project_type"], "format": "JSONL", "uploadIds": [upload], "column_data": "text"}
            self._finish(self._admin.post(f"{self._project}/upload", json=options).json())

        timing, _ = self.timed(load)
        page = self._admin.get(f"{self._project}/examples", params={"limit": 1}).json()
        if page["count"] != len(texts):
            raise RuntimeError(f"doccano imported {page['count']} of {len(texts)} items")
        self._first = page["results"][0]["id"]
        return timing

    def answerer(self, client: int) -> Callable[[int], None]:
        session = self._log_in()

        def answer(place: int) -> None:
            session.post(f"{self._project}/examples/{self._first + place}/categories", json={"label": self._no})

        return answer

    def export(self) -> tuple[Timing, bytes]:
        def download() -> bytes:
            task = self._admin.post(f"{self._project}/download", json={"format": "JSONL"}).json()
            self._finish(task)
            return self._admin.get(f"{self._project}/download", params={"taskId": task["task_id"]}).content

        timing, packed = self.timed(download)
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            return timing, b"".join(map(archive.read, archive.namelist()))

    def _log_in(self) -> Session:
        session = Session(self.url)
        session.post("/v1/auth/login/", json={"username": "admin", "password": PASSWORD})
        return session

    def _finish(self, task: dict[str, Any]) -> None:
        self.wait_for(lambda: self._admin.get(f"/v1/tasks/status/{task['task_id']}").json()["ready"])
