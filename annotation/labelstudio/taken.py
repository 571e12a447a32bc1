"""What a pull or an import did with the annotations that it read."""

from dataclasses import dataclass, field
from typing import Any

from mtbias.messages import Message, joined

_MOST_NAMED = 20


@dataclass
class Taken:
    added: int = 0
    edited: int = 0
    skips: int = 0
    deleted: int = 0
    unchanged: int = 0
    held: int = 0
    withdrawn: set[int] = field(default_factory=set)
    """This and the next three are numbers of tasks."""
    erased: set[int] = field(default_factory=set)
    reworded: set[int] = field(default_factory=set)
    strangers: set[int] = field(default_factory=set)
    unasked: set[str] = field(default_factory=set)
    """Controls of someone else's project that answer none of the study's questions."""
    guessed: dict[str, str] = field(default_factory=dict)
    """Its words that were taken for yes or no."""

    @property
    def summary(self) -> str:
        return Message(
            "Answers added: {n:,}. Edited: {n2:,}. Skips: {n3:,}. Taken back: {n4:,}. There already: {n5:,}. Held: "
            "{n6:,}.",
            n=self.added,
            n2=self.edited,
            n3=self.skips,
            n4=self.deleted,
            n5=self.unchanged,
            n6=self.held,
        )

    @property
    def warnings(self) -> list[str]:
        about_tasks = {
            Message(
                "Someone who has withdrawn still has annotations in Label Studio. Delete them there."
            ): self.withdrawn,
            Message("Label Studio still has texts that were erased or removed here. Delete them there."): self.erased,
            Message("Annotations were left out because the text was changed in Label Studio."): self.reworded,
            Message("Some tasks are not items of this study. Import the project to add them."): self.strangers,
        }
        warnings: list[str] = [
            joined([words, Message("Tasks: {numbers}.", numbers=_some(tasks))])
            for words, tasks in about_tasks.items()
            if tasks
        ]
        warnings += [
            Message("“{typed}” was read as {code}.", typed=word, code=meant) for word, meant in self.guessed.items()
        ]
        if self.unasked:
            names = _some(self.unasked)
            unasked = Message(
                "What was said in {names} was left out, since the study has no such questions. Import again, "
                "and take the project's questions or match them to the study's.",
                names=names,
            )
            flagged = unasked.replace("questions or match", "questions (--take-questions) or match")
            warnings.append(unasked.in_commands(f"{flagged.removesuffix('.')} (--match)."))
        return warnings

    def as_json(self) -> dict[str, Any]:
        counts = {name: value for name, value in vars(self).items() if isinstance(value, int)}
        return counts | {"summary": self.summary, "warnings": self.warnings}


def _some(names: set[Any]) -> str:
    listed = ", ".join(str(name)[:40] for name in sorted(names)[:_MOST_NAMED])
    more = len(names) - _MOST_NAMED
    return Message("{names} and {n:,} more", names=listed, n=more) if more > 0 else listed
