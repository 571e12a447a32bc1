"""Potato reads its items as it starts, so importing is starting."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.peers.peer import LABELS, PASSWORD, QUESTION, Peer, Session, Timing

_ADMIN_KEY = "benchmark-admin-key"


class Potato(Peer):
    name = "potato"
    packages = ("potato-annotation==2.12.1",)
    pocket_path = "/pocket"

    def start(self) -> None:
        self._potato = self.program("potato")
        self._projects = 0

    def import_items(self, texts: Sequence[str]) -> Timing:
        self.stop()
        self._projects += 1
        folder = self.home / f"project-{self._projects}"
        folder.mkdir()
        lines = (json.dumps({"id": str(n), "text": text}, ensure_ascii=False) + "\n" for n, text in enumerate(texts))
        (folder / "items.jsonl").write_text("".join(lines), encoding="utf-8")
        config = {
            "annotation_task_name": "Bias check",
            "task_dir": ".",
            "output_annotation_dir": "output",
            "data_files": ["items.jsonl"],
            "item_properties": {"id_key": "id", "text_key": "text"},
            "user_config": {"allow_all_users": True, "users": []},
            "admin_api_key": _ADMIN_KEY,
            "pocket": {"enabled": True},
            "annotation_schemes": [
                {"annotation_type": "radio", "name": "biased", "description": QUESTION, "labels": LABELS}
            ],
        }
        (folder / "config.yaml").write_text(json.dumps(config), encoding="utf-8")

        def load() -> None:
            self.spawn(self._potato, "start", str(folder / "config.yaml"), "--host", "127.0.0.1", "-p", str(self.port))
            self.wait_for(lambda: Session(self.url).get("/"))

        return self.timed(load)[0]

    def log_in(self, name: str) -> Session:
        """A browser that is given this session's cookies can open `pocket_path`."""
        session = Session(self.url)
        session.post("/register", data={"email": name, "pass": PASSWORD})
        return session

    def answerer(self, client: int) -> Callable[[int], None]:
        session = self.log_in(f"annotator{client}")

        def answer(place: int) -> None:
            said = {"instance_id": str(place), "annotations": {"biased:no": "no"}, "span_annotations": []}
            reply = session.post("/updateinstance", json=said).json()
            if reply.get("status") != "success":
                raise RuntimeError(f"Potato refused an answer: {reply}")

        return answer

    def export(self) -> tuple[Timing, bytes]:
        """Its export holds the answers but not the items' text."""
        admin = Session(self.url)
        timing, reply = self.timed(
            lambda: admin.post("/admin/api/export", json={"format": "jsonl"}, headers={"X-API-Key": _ADMIN_KEY}).json()
        )
        return timing, (self.home / f"project-{self._projects}" / Path(reply["files_written"][0])).read_bytes()
