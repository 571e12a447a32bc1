"""What a field session's phones say besides answers and consents. Each comes in through `receive`."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints

from annotation.design.values import LONGEST_TEXT
from annotation.models.people import Participant
from annotation.pay.credits import take_back_example
from annotation.records.delivery import Delivery
from annotation.records.kinds import named, record_kind
from annotation.records.shapes import Id, Record, Short, parse
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.models.returns import Contribution, Note, Understanding, Verdict, Viewing
from fieldstudy.fieldwork.models.sessions import FieldSession
from mtbias.errors import UserError

Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]


class ViewingRecord(Record):
    skit: Annotated[str, StringConstraints(min_length=1, max_length=60)]


class UnderstandingRecord(Record):
    when: Literal["before", "after"]
    edition: int
    values: Annotated[dict[Short, Short], Field(max_length=50)]


class ExampleRecord(Record):
    text: Text = ""
    clip: Id | None = None


class RemovalRecord(BaseModel):
    of: Id


class NoteRecord(BaseModel):
    text: Annotated[Text, StringConstraints(min_length=1)]
    step: Annotated[str, StringConstraints(max_length=20)] = ""


def _session(delivery: Delivery) -> FieldSession:
    if session := delivery.study.field_sessions.filter(key=delivery.session_key).first():
        return session
    raise UserError("Only a phone that is enrolled in a field session may send this.")


def _stands(delivery: Delivery, record: Record) -> bool:
    return not _session(delivery).removals.filter(record_id=record.id).exists()


@record_kind("viewing")
def take_viewing(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    record = parse(ViewingRecord, content)
    if _stands(delivery, record):
        Viewing.objects.create(participant=named(participant), record_id=record.id, skit=record.skit)


@record_kind("understanding")
def take_understanding(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    record = parse(UnderstandingRecord, content)
    if not (questions := shipped("understanding").get(str(record.edition))):
        raise UserError("This server has no edition {number} of the questions before and after.", number=record.edition)
    options = {option["value"] for option in questions["options"]}
    if record.values.keys() != questions["statements"].keys() or not set(record.values.values()) <= options:
        raise UserError("These are not answers to the questions before and after.")
    if _stands(delivery, record):
        fields = record.model_dump(include={"when", "edition", "values"})
        Understanding.objects.create(participant=named(participant), record_id=record.id, **fields)


@record_kind("example")
def take_example(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    record = parse(ExampleRecord, content)
    if not (record.text.strip() or record.clip):
        raise UserError("The example has neither words nor a recording.")
    if _stands(delivery, record):
        words = {"given": record.text, "text": record.text, "clip": record.clip or ""}
        delivery.study.contributions.create(participant=named(participant), record_id=record.id, **words)


@record_kind("removal")
def take_removal(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    session, record = _session(delivery), parse(RemovalRecord, content)
    named_here = {"record_id": record.of, "participant__session_key": session.key}
    if Contribution.objects.filter(**named_here, verdict=Verdict.ACCEPTED).exists():
        raise UserError("The facilitator moved an example to another person, but it had already been accepted.")
    session.removals.create(record_id=record.of)
    for model in (Viewing, Understanding, Contribution):
        model.objects.filter(**named_here).delete()
    take_back_example(study=delivery.study, session_key=session.key, record_id=record.of)


@record_kind("note")
def take_note(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    record = parse(NoteRecord, content)
    Note.objects.create(session=_session(delivery), participant=participant, text=record.text, step=record.step)
