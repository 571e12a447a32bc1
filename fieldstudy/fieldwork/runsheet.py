"""A session's run sheet: steps as stored, and with their words filled in for a phone or a printer."""

from collections.abc import Sequence
from typing import Any

from fieldstudy.fieldwork.material import shipped
from mtbias.errors import UserError

Step = dict[str, Any]
"""`kind`, `minutes`, and perhaps `skit` (a shipped one) and `text` (the team's own script or instructions)."""

OWN_SKIT = "own"


def usual_steps() -> list[Step]:
    return [step | {"minutes": int(step["minutes"])} for step in shipped("run-sheet")["usual"]]


def check_steps(steps: Sequence[Step]) -> None:
    kinds = [step["kind"] for step in steps]
    if unknown := set(kinds) - set(shipped("run-sheet")["kinds"]):
        raise UserError("A run sheet has no step called “{kind}”.", kind=min(unknown))
    if kinds[:1] != ["consent"]:
        raise UserError("A run sheet starts with consent.")
    if kinds.count("before") > 1 or kinds.count("after") > 1:
        raise UserError("The questions before and the questions after are each asked once.")
    if "before" in kinds and {"skit", "after"} & set(kinds[: kinds.index("before")]):
        raise UserError("Put the questions before ahead of every skit, and of the questions after.")
    for number, step in enumerate(steps, start=1):
        if step["kind"] == "skit" and step.get("skit") not in shipped("skits") and not step.get("text"):
            raise UserError("Step {number}: choose a skit, or write your own script.", number=number)


def worded_steps(steps: Sequence[Step]) -> list[Step]:
    worded = []
    for number, step in enumerate(steps, start=1):
        full = {"minutes": step["minutes"], "text": step.get("text", ""), "kind": step["kind"]}
        full |= shipped("run-sheet")["kinds"][step["kind"]]
        if step["kind"] == "skit":
            script = shipped("skits").get(step.get("skit"))
            full |= {"skit": step["skit"] if script else f"{OWN_SKIT}-{number}", "script": script}
        worded.append(full)
    return worded


def latest_edition() -> int:
    """Of the questions before and after."""
    return max(map(int, shipped("understanding")))
