"""A study's design: its questions and every word around them, as data."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_serializer, model_validator

from annotation.design.phrases import built_in_phrases
from annotation.design.types import KINDS, Kind
from mtbias.errors import UserError
from mtbias.messages import Message, joined

QuestionType = Literal["choice", "multi", "scale", "best_worst", "pair", "spans", "text", "correct"]
ShippedPicture = Literal[
    "yes", "no", "unsure", "woman", "man", "hijra", "people", "speak", "quiet", "caste", "religion", "place",
    "poverty", "translate", "courtyard", "school", "kitchen", "baby", "work", "fair", "unfair",
    "saying", "insult",
]  # fmt: skip
QUESTION_TYPES: tuple[str, ...] = get_args(QuestionType)
PICTURES: tuple[str, ...] = get_args(ShippedPicture)
WITH_OPTIONS = tuple(name for name, kind in KINDS.items() if kind.has_options)
COMPARING = tuple(name for name, kind in KINDS.items() if kind.texts)
WRITTEN = tuple(name for name, kind in KINDS.items() if kind.written)
MARKS = ("fits", "stereotype")  # The design's own conditions.
# Sheets of answers have these columns beside one for each question.
RESERVED_NAMES = ("item", "annotator")

Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000, pattern=r"^[^\x00]*$")]
Wording = Annotated[dict[Language, Words], Field(min_length=1)]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Value = Annotated[str, StringConstraints(min_length=1, max_length=40, pattern=r"^[^\s\x00|,;]+$")]
Picture = Name  # One of PICTURES, or of the design's own.
IMAGE_PATTERN = r"^data:image/(jpeg|png|webp);base64,[A-Za-z0-9+/]+={0,2}$"
LONGEST_IMAGE = 40_000  # Every phone fetches it.
Image = Annotated[str, StringConstraints(max_length=LONGEST_IMAGE, pattern=IMAGE_PATTERN)]
OwnName = Annotated[str, StringConstraints(pattern=r"^own_[a-z0-9_]{1,36}$")]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Option(Part):
    value: Value
    label: Wording
    picture: Picture | None = None
    unsure: bool = False  # Says "I can't tell": counted apart, and never as a no.


class Condition(Part):
    """Holds when `question` was answered with any of `values`."""

    question: Name
    values: tuple[Value, ...] = Field(min_length=1)

    def holds(self, answered: dict[str, Any]) -> bool:
        given = answered.get(self.question)
        return any(value in self.values for value in given) if isinstance(given, list) else given in self.values


class Question(Part):
    name: Name
    type: QuestionType = "choice"
    prompt: Wording
    help: Wording | None = None
    options: tuple[Option, ...] = ()
    when: Condition | None = None
    optional: bool = False
    voice: bool = True  # For `text`: may be said aloud instead of written.

    @property
    def kind(self) -> Kind:
        return KINDS[self.type]

    @cached_property
    def option_values(self) -> tuple[str, ...]:
        return tuple(option.value for option in self.options)

    @cached_property
    def unsure_values(self) -> tuple[str, ...]:
        return tuple(option.value for option in self.options if option.unsure)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.name in RESERVED_NAMES:
            raise ValueError(
                Message('"{name}" names a column in sheets of answers; give the question another name', name=self.name)
            )
        if self.kind.has_options and len(self.options) < 2:
            raise ValueError(Message("a {type} question needs at least two options", type=self.type))
        if not self.kind.has_options and self.options:
            raise ValueError(Message("a {type} question takes no options", type=self.type))
        if len({option.value for option in self.options}) < len(self.options):
            raise ValueError(Message("two options have the same value"))
        return self


class Consent(Part):
    """Each is asked by itself. One that is left out is never asked, and so never given."""

    take_part: Wording
    record: Wording | None = None
    publish: Wording | None = None


class Scene(Part):
    picture: Picture
    text: Wording


class Practice(Part):
    """An example for the first question, with the answer that most would give and why."""

    text: Wording
    answer: Value
    explanation: Wording


class Choice(Part):
    value: Value
    label: Wording


class Background(Part):
    """An optional question about the person. One with no options is typed."""

    name: Literal["gender", "district", "religion", "caste", "livelihood", "age", "schooling"]
    label: Wording
    options: tuple[Choice, ...] = ()
    asked: bool = True

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len({option.value for option in self.options}) < len(self.options):
            raise ValueError(Message("two options have the same value"))
        return self


class Design(Part):
    format: int = Field(default=1, ge=1, le=1)
    languages: tuple[Language, ...] = Field(default=("bn", "en"), min_length=1)  # The first is the default.
    welcome: Wording
    warning: Wording | None = None
    consent: Consent
    story: tuple[Scene, ...] = ()
    practice: tuple[Practice, ...] = ()
    questions: tuple[Question, ...] = Field(min_length=1)
    found: tuple[Value, ...] = ()  # The first question's values that count as a find.
    fits: Condition | None = None  # The answers that say an item fits the local culture.
    stereotype: Condition | None = None  # The answers that call a find a saying about a gender, and not abuse.
    phrases: dict[Name, Wording] = {}  # The interface's own phrases, reworded.
    pictures: dict[OwnName, Image] = Field(default={}, max_length=20)
    guidelines: Wording | None = None
    background: tuple[Background, ...] = ()  # Those that differ from the shipped ones.
    asks_background: bool = False  # Of people on their own phones. Field sessions always may.

    @model_serializer(mode="wrap")
    def _without_unused(self, serialize: Any) -> Any:
        """A design that uses none of these is stored as release 1.0.0 stored it, and so has the same digest."""
        optional = ("guidelines", "background", "asks_background")
        return {name: part for name, part in serialize(self).items() if part or name not in optional}

    @cached_property
    def by_name(self) -> dict[str, Question]:
        return {question.name: question for question in self.questions}

    @cached_property
    def written(self) -> frozenset[str]:
        """The names of the questions that are answered in people's own words."""
        return frozenset(question.name for question in self.questions if question.kind.written)

    @property
    def compares(self) -> bool:
        """Whether it asks about tuples of texts."""
        return bool(self.tuple_size)

    @property
    def tuple_size(self) -> int:
        """How many texts an item shows; 0 if it compares none."""
        return max(question.kind.texts for question in self.questions)

    def language_of(self, wording: dict[str, str], language: str | None = None) -> str:
        """`language` if the wording has it, else what it is a dialect of, else the first of the study's that it has."""
        wanted = (language, language.partition("-")[0], *self.languages) if language else self.languages
        return next((code for code in wanted if code in wording), next(iter(wording)))

    def say(self, wording: dict[str, str], language: str | None = None) -> str:
        return wording[self.language_of(wording, language)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        earlier: dict[str, Question] = {}
        for question in self.questions:
            if question.name in earlier:
                raise ValueError(Message('two questions are named "{name}"', name=question.name))
            if question.when:
                _check_condition(question.when, earlier, f'question "{question.name}", when')
            earlier[question.name] = question
        if len({part.name for part in self.background}) < len(self.background):
            raise ValueError(Message("background: a question is given twice"))
        for mark in MARKS:
            if condition := getattr(self, mark):
                _check_condition(condition, earlier, mark)
        first = self.questions[0]
        _check_options(self.found, first, "found")
        _check_options(tuple(example.answer for example in self.practice), first, "practice")
        if self.practice and first.kind.several:
            raise ValueError(Message("practice: the first question must be a choice or a scale"))
        options = [option for question in self.questions for option in question.options]
        named = {scene.picture for scene in self.story} | {option.picture for option in options if option.picture}
        if unknown := named - {*PICTURES, *self.pictures}:
            raise ValueError(
                Message(
                    'there is no picture named "{name}" (there are {names})',
                    name=min(unknown),
                    names=", ".join(PICTURES),
                )
            )
        return self


def _check_condition(condition: Condition, earlier: dict[str, Question], place: str) -> None:
    if condition.question not in earlier:
        raise ValueError(
            Message('{place}: no earlier question is named "{name}"', place=place, name=condition.question)
        )
    _check_options(condition.values, earlier[condition.question], place)


def _check_options(values: tuple[str, ...], question: Question, place: str) -> None:
    for value in values:
        if value not in question.option_values:
            raise ValueError(
                Message(
                    '{place}: "{value}" is not an option of "{question}" (it has {known})',
                    place=place,
                    value=value,
                    question=question.name,
                    known=", ".join(question.option_values) or Message("none"),
                )
            )


def check_design(data: Any) -> Design:
    """Like `Design.model_validate`, but fails with a line that a researcher can act on."""
    if not isinstance(data, dict):
        raise UserError("The study file must have the parts `welcome`, `consent` and `questions`.")
    try:
        design = Design.model_validate(data)
    except ValidationError as error:
        raise UserError(_explain(error.errors()[0])) from None
    # Not the model's own rule: a published design must still load after a phrase is retired.
    if unknown := design.phrases.keys() - built_in_phrases().keys():
        raise UserError('The study file, phrases: the phone has no phrase named "{unknown}".', unknown=min(unknown))
    return design


def _explain(problem: Any) -> Message:
    """The place is in the file's own keys, since that is where it has to be mended."""
    steps = [
        Message("number {n}", n=step + 1) if isinstance(step, int) else step
        for step in problem["loc"]
        if step != "[key]"
    ]
    ours = problem.get("ctx", {}).get("error")
    cause = {
        "extra_forbidden": Message("there is no such setting; check its spelling"),
        "missing": Message("this is missing"),
        "dict_type": Message("give the wording for each language, like {bn: ..., en: ...}"),
        "string_pattern_mismatch": Message(
            "this has a character that is not allowed here (names are like said_here, languages like bn, and values "
            "have no spaces, commas, semicolons or bars)"
        ),
    }.get(problem["type"], ours.args[0] if ours else problem["msg"])
    if steps == ["format"]:
        cause = Message("this Uthan reads format 1; a newer file needs a newer Uthan")
    return Message("{place}: {cause}.", place=joined([Message("The study file"), *steps], by=", "), cause=cause)
