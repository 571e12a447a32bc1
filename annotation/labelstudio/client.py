"""All that is asked of label-studio-sdk, with its failures put in words that a researcher can act on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any

from annotation.labelstudio.server import Server, current_server
from annotation.models.labelstudio import LinkedProject
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError, require_extra
from mtbias.messages import Message, joined

PAGE = 100  # A server may be set to give no more.
_SECONDS, _SECONDS_TO_CONNECT = 180, 10
_AGAIN = Message("Nothing is lost: try again, and it goes on from where it stopped.")


class Missing(UserError):
    """The server answered 404."""


@dataclass(frozen=True)
class Project:
    number: int
    born: str
    title: str
    config: str

    @classmethod
    def of(cls, reply: Any) -> "Project":
        return cls(reply.id, reply.created_at.isoformat(), reply.title or "", reply.label_config or "")


@contextmanager
def connect(server: Server | None = None) -> Iterator["Client"]:
    """To the saved server, unless another is being tried."""
    require_extra("labelstudio", "label_studio_sdk")
    import httpx

    server = server or current_server()
    if server is None:
        raise UserError(
            Message("No Label Studio is connected. An admin can connect one.").in_commands(
                "No Label Studio is connected. An admin does that, or run `uthan label-studio connect`."
            )
        )
    # A redirect would carry the token to a host that no admin chose.
    with httpx.Client(timeout=httpx.Timeout(_SECONDS, connect=_SECONDS_TO_CONNECT), follow_redirects=False) as http:
        yield Client(server, http)


class Client:
    def __init__(self, server: Server, http: Any) -> None:
        from label_studio_sdk import LabelStudio

        self._server, self.address = server, server.address
        with self._explained():
            # The SDK would repeat an import that failed half-way, and so double its tasks.
            self._sdk: Any = LabelStudio(base_url=self.address, api_key=server.token, httpx_client=http, max_retries=0)

    def check(self) -> None:
        with self._explained():
            self._sdk.users.whoami()

    def project(self, number: int) -> Project:
        self.check()  # So that a 404 below can only be about the project.
        with self._explained(
            missing=Message("Label Studio at {address} has no project {n}.", address=self.address, n=number)
        ):
            return Project.of(self._sdk.projects.get(id=number))

    def linked(self, link: LinkedProject) -> Project:
        advice = Message("If it was deleted, forget it on the study's Label Studio page.").in_commands(
            "If it was deleted, forget it on the study's Label Studio page, or with `uthan label-studio forget`."
        )
        try:
            project = self.project(link.number or 0)
        except Missing as error:
            raise UserError(joined([error.message, advice])) from None
        if project.born != link.born:
            other = Message(
                "Project {n} at {address} is not the one that this study knows.", n=link.number, address=self.address
            )
            raise UserError(joined([other, advice]))
        return project

    def find_project(self, *, title: str, mark: str) -> Project | None:
        with self._explained():
            found = (one for one in self._sdk.projects.list(title=title) if mark in (one.description or ""))
            return next(map(Project.of, found), None)

    def create_project(self, **fields: Any) -> Project:
        with self._explained():
            return Project.of(self._sdk.projects.create(**fields))

    def add_tasks(self, number: int, tasks: list[dict[str, Any]]) -> None:
        with self._explained():
            self._sdk.projects.import_tasks(id=number, request=tasks)

    def pages(
        self, number: int, *, fields: str | None = None, on_progress: Progress = no_progress
    ) -> Iterator[list[dict[str, Any]]]:
        """A project's tasks, oldest first, answered or not. To name `fields` would also empty the annotations."""
        done = 0
        for page in count(1):
            with self._explained(
                missing=Message("Project {n} lost tasks while it was being read. Try again.", n=number)
            ):
                reply = self._sdk.tasks.list(
                    project=number, page=page, page_size=PAGE, include=fields, resolve_uri=False
                ).response
                tasks = [task.model_dump(mode="json", warnings=False) for task in reply.tasks]
            yield tasks
            done += len(tasks)
            on_progress(done, max(done, reply.total))
            # The page after the last is a 404, and not an empty one.
            if not tasks or done >= reply.total:
                return

    @contextmanager
    def _explained(self, missing: str = "") -> Iterator[None]:
        """The SDK's own errors are never chained, since they print the headers of the exchange."""
        import httpx
        from label_studio_sdk.core.api_error import ApiError

        stranger = Message(
            "What answers at {address} is not Label Studio, or it has moved. Check the address.", address=self.address
        )
        try:
            yield
        except ApiError as error:
            status = error.status_code or 0
            if status == 404 and missing:
                raise Missing(missing) from None
            raise UserError(self._refusal(status, error.body) or stranger) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            reached = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.InvalidURL)
            cause = (
                Message("Label Studio at {address} cut the connection or stopped answering.", address=self.address)
                if reached
                else Message(
                    "Label Studio at {address} cannot be reached ({detail}).", address=self.address, detail=error
                )
            )
            raise UserError(joined([cause, _AGAIN])) from None
        except ValueError:
            raise UserError(stranger) from None

    def _refusal(self, status: int, body: Any) -> str:
        if status == 401:
            return Message(
                "Label Studio at {address} refused the token. An admin must set a personal access token, from "
                "Account & Settings there; legacy tokens are off by default.",
                address=self.address,
            )
        if status >= 500 or status in (408, 429):
            return joined(
                [
                    Message("Label Studio at {address} is busy or failed (HTTP {n}).", address=self.address, n=status),
                    _AGAIN,
                ]
            )
        if status >= 400 and status != 404 and isinstance(body, dict):
            detail = str(body.get("validation_errors") or body.get("detail") or body)
            return Message(
                "Label Studio refused (HTTP {n}): {detail}",
                n=status,
                detail=detail.replace(self._server.token, "…")[:400],
            )
        return ""
