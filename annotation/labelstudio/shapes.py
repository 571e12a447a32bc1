"""A task and its annotations, as the server's API and both kinds of JSON export give them."""

import hashlib
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, StringConstraints, model_validator

from annotation.models.studies import Study

Number = Annotated[int, Field(ge=0, lt=10**18)]
_OrEmpty = BeforeValidator(lambda given: given or {})
_OrNone = BeforeValidator(lambda given: given or [])


class Annotation(BaseModel):
    id: Number = 0
    import_id: Number | None = None
    # A bare id in the default export, and the whole user in a snapshot. Their name and email are never read.
    completed_by: Annotated[
        Number | None, BeforeValidator(lambda user: user.get("id") if isinstance(user, dict) else user)
    ] = None
    result: Any = None
    was_cancelled: bool | None = Field(False, validation_alias=AliasChoices("was_cancelled", "skipped"))
    updated_at: datetime | None = None
    lead_time: float | None = None


class Stamp(BaseModel):
    """What Uthan keeps in a task's `meta`, which Label Studio stores but does not show to annotators."""

    format: Literal[1] = 1
    study: str
    key: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
    version: int
    id: str = ""
    shown: dict[str, Any] = {}
    annotators: dict[str, str] = {}
    """In an export, who gave each annotation, by its id."""


class Meta(BaseModel, extra="allow"):
    uthan: Stamp | None = None


class Task(BaseModel):
    id: Number = 0
    data: dict[str, Any]
    meta: Annotated[Meta, _OrEmpty] = Meta()
    annotations: Annotated[list[Annotation], _OrNone] = []

    @model_validator(mode="before")
    @classmethod
    def _from_an_old_release(cls, task: Any) -> Any:
        """Before its release 1.0, Label Studio called annotations completions."""
        if isinstance(task, dict) and task.get("completions") and not task.get("annotations"):
            return task | {"annotations": task["completions"]}
        return task

    def is_from(self, study: Study) -> bool:
        return self.meta.uthan is not None and self.meta.uthan.study == fingerprint(study)

    def exported_annotator(self, annotation: Annotation) -> str | None:
        """The code of whoever gave it, if it is a copy of an answer in Uthan. An import moves `id` to `import_id`."""
        given = annotation.id if annotation.completed_by is None else annotation.import_id
        return self.meta.uthan.annotators.get(str(given)) if self.meta.uthan else None


def fingerprint(study: Study) -> str:
    """The same after a backup is restored, and different for any other study."""
    return hashlib.blake2b(f"{study.seed}:{int(study.created_at.timestamp())}".encode(), digest_size=8).hexdigest()
