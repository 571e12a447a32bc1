"""Whether an answer's values fit the questions that were asked. Runs on every answer, so it is plain Python."""

from typing import Any

from annotation.design.parts import Design, Question
from annotation.design.types import CLIP_ID as CLIP_ID
from annotation.design.types import LONGEST_TEXT as LONGEST_TEXT
from annotation.design.types import quoted
from mtbias.errors import UserError


def check_values(
    design: Design, values: Any, *, text: str, shown: dict[str, Any] | None, partial: bool = False
) -> dict[str, Any]:
    """The values in the order of the questions and in one form each, or a UserError with the reason.

    A `partial` answer may stop after the first question, so that what someone wrote or said is not lost.
    """
    if not isinstance(values, dict):
        raise UserError("The answer's values are not given by question name.")
    for name in values:
        if name not in design.by_name:
            raise UserError("There is no question named {name}.", name=quoted(name))
    cleaned: dict[str, Any] = {}
    for question in design.questions:
        value = values.get(question.name)
        if value is None:
            if question.when is None and not question.optional and not (partial and cleaned):
                raise UserError('"{name}" is not answered.', name=question.name)
        elif question.when and not question.when.holds(cleaned):
            needed = " or ".join(question.when.values)
            raise UserError(
                '"{name}" is asked only when "{other}" is {values}.',
                name=question.name,
                other=question.when.question,
                values=needed,
            )
        else:
            cleaned[question.name] = check_value(question, value, text=text, shown=shown)
    return cleaned


def check_value(question: Question, value: Any, *, text: str, shown: dict[str, Any] | None) -> Any:
    return question.kind.check(question, value, text, shown or {})
