"""Uthan, driven through its own pages as the peers are through theirs."""

import csv
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.peers.peer import LABELS, Peer, Session, Timing

COMMAND = (sys.executable, "-m", "fieldstudy")


class Uthan(Peer):
    name = "uthan"

    def start(self) -> None:
        self.environment = {"UTHAN_HOME": str(self.home / "home"), "PYTHONPATH": str(Path(__file__).parents[2])}
        self._studies = 0
        self.spawn(*COMMAND, "serve", "--port", str(self.port))
        password = self.wait_for(lambda: re.search(r"Password: +(\S+)", self._log()))
        assert password
        self._admin = Session(self.url)
        self.wait_for(lambda: self._admin.get("/login/"))
        self._admin.post("/login/", data={"username": "admin", "password": password[1]})
        self.import_items(["So that the worker has started before anything is timed."])

    def import_items(self, texts: Sequence[str]) -> Timing:
        self._studies += 1
        self._slug = f"study-{self._studies}"
        self.run(*COMMAND, "study", "create", self._slug)
        lines = (json.dumps({"id": str(n), "text": text}, ensure_ascii=False) + "\n" for n, text in enumerate(texts))
        content = "".join(lines).encode()

        def load() -> str:
            upload = {"file": ("items.jsonl", content)}
            preview = self._admin.post(f"/s/{self._slug}/import/", files=upload, allow_redirects=False)
            chosen = {"text": "text", "id": "id"}
            result = self._admin.post(preview.headers["Location"], data=chosen, allow_redirects=False).headers[
                "Location"
            ]
            self.wait_for(lambda: f">{len(texts):,}</span>added" in self._admin.get(result).text)
            return result

        timing, result = self.timed(load)
        # The ranking that follows an import is not to be counted against whatever is timed next.
        self.wait_for(lambda: "data-refresh" not in self._admin.get(result).text)
        return timing

    def answer_all(self, count: int) -> None:
        with (self.home / "answers.csv").open("w", encoding="utf-8", newline="") as file:
            rows = ((n, f"annotator{n % 8}", LABELS[1]) for n in range(count))
            csv.writer(file).writerows([("item", "annotator", "biased"), *rows])
        self.run(*COMMAND, "import-answers", self._slug, "answers.csv")

    def export(self) -> tuple[Timing, bytes]:
        page = f"/s/{self._slug}/export/"
        links = re.compile(rf"{page}\d+/")
        earlier = set(links.findall(self._admin.get(page).text))

        def download() -> bytes:
            self._admin.post(
                page, data={"rows": "items", "format": "jsonl", "labels": "majority"}, allow_redirects=False
            )
            [link] = self.wait_for(lambda: set(links.findall(self._admin.get(page).text)) - earlier)
            return self._admin.get(link).content

        return self.timed(download)
