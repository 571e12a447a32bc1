"""Label Studio, with everything that would call home turned off."""

from collections.abc import Callable, Sequence

from benchmarks.peers.peer import LABELS, PASSWORD, Peer, Session, Timing

_EMAIL = "admin@example.org"
_CHOICES = "".join(f'<Choice value="{label}"/>' for label in LABELS)
_CONFIG = f'<View><Text name="text" value="$text"/><Choices name="biased" toName="text">{_CHOICES}</Choices></View>'


class LabelStudio(Peer):
    name = "label-studio"
    packages = ("label-studio==1.23.2",)

    def start(self) -> None:
        self.environment = {
            "COLLECT_ANALYTICS": "false",
            "LATEST_VERSION_CHECK": "false",
            "SENTRY_DSN": "",
            "FRONTEND_SENTRY_DSN": "",
            "FEATURE_FLAGS_OFFLINE": "true",
            "LABEL_STUDIO_BASE_DATA_DIR": str(self.home),
        }
        self.spawn(
            *(self.program("label-studio"), "start", "--no-browser", "--internal-host", "127.0.0.1"),
            *("--port", str(self.port), "--username", _EMAIL, "--password", PASSWORD),
        )
        self._admin = self.wait_for(self._log_in)

    def import_items(self, texts: Sequence[str]) -> Timing:
        made = self._admin.post("/api/projects/", json={"title": "Bias check", "label_config": _CONFIG}).json()
        self._project = f"/api/projects/{made['id']}"
        tasks = [{"text": text} for text in texts]
        timing, reply = self.timed(
            lambda: self._admin.post(f"{self._project}/import", json=tasks, params={"return_task_ids": "true"})
        )
        self._tasks = reply.json()["task_ids"]
        return timing

    def answerer(self, client: int) -> Callable[[int], None]:
        session = self._log_in()
        result = [{"from_name": "biased", "to_name": "text", "type": "choices", "value": {"choices": ["no"]}}]

        def answer(place: int) -> None:
            session.post(f"/api/tasks/{self._tasks[place]}/annotations/", json={"result": result})

        return answer

    def export(self) -> tuple[Timing, bytes]:
        return self.timed(lambda: self._admin.get(f"{self._project}/export", params={"exportType": "JSON"}).content)

    def _log_in(self) -> Session:
        session = Session(self.url)
        session.get("/user/login/")
        session.post("/user/login/", data={"email": _EMAIL, "password": PASSWORD}, allow_redirects=False)
        return session
