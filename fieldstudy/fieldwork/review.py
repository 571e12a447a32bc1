"""The review of people's own examples. An accepted one becomes an item like any other."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotation import audit
from annotation.design.values import LONGEST_TEXT
from annotation.exchange.sheets.taking_out import guards_answers
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.items.redacting import Redaction, on_redaction
from annotation.models.accounts import User
from annotation.models.answers import Answer, Outcome
from annotation.models.items import Batch, Origin
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.records.pooling import pool_of
from annotation.records.recordings import erase_recordings_of
from annotation.takeout.kinds import Addition, addition
from fieldstudy.fieldwork.models.returns import Contribution, Reason, Verdict
from mtbias.errors import UserError

SOURCE = "community"


def contributions_of(study: Study) -> QuerySet[Contribution]:
    """Without those that came as an answer which has since been taken back, unless they were accepted first."""
    return study.contributions.exclude(answer__current=False, verdict=Verdict.WAITING)


def gather_answers(*, study: Study, question: str) -> int:
    """Put the written or spoken answers to a question in the queue, each once. Returns how many are new."""
    queued = set(study.contributions.exclude(answer=None).values_list("record_id", flat=True))
    asked, new = pool_of(study).questions.get(question), []
    # Each version by itself, since the question may have had another name in it.
    for version, form in asked.forms.items() if asked else ():
        name = form.question.name
        answers = study.answers.filter(current=True, status=Outcome.ANSWERED, version=version, values__has_key=name)
        for pk, record_id, person, values in answers.values_list("pk", "record_id", "participant", "values").iterator():
            value = values[name]
            text, clip = (value.get("text", ""), value.get("clip", "")) if isinstance(value, dict) else (value, "")
            if f"{record_id}/{name}" not in queued and isinstance(text, str) and (text or clip):
                origin = {"participant_id": person, "answer_id": pk, "record_id": f"{record_id}/{name}"}
                new.append(Contribution(study=study, given=text, text=text, clip=clip, **origin))
    Contribution.objects.bulk_create(new, batch_size=500, ignore_conflicts=True)
    return len(new)


@transaction.atomic
def accept(*, contribution: Contribution, text: str, by: User | None) -> Contribution:
    """`text` is the transcript with names taken out. Only it reaches the item."""
    contribution, text = _still_open(contribution), _checked(text)
    study, person = contribution.study, contribution.participant
    if not text:
        raise UserError("Write down what was said before accepting it.")
    if not person.takes_part:
        raise UserError("No consent from {code} has arrived, so their words cannot be used.", code=person)
    batch = Batch.objects.filter(source__study=study, source__name=SOURCE, method=SOURCE).first()
    batch = batch or start_batch(study=study, source=SOURCE, method=SOURCE, by=by)
    item = NewItem(text, ident=_ident(contribution), contributor_id=person.pk)
    contribution.item_id = add_items(batch=batch, items=[item]).item_ids[0]
    return _decide(contribution, Verdict.ACCEPTED, text=text, by=by)


@transaction.atomic
def reject(*, contribution: Contribution, reason: str, comment: str = "", text: str, by: User | None) -> Contribution:
    if reason not in Reason.values:
        raise UserError("Choose a reason for rejecting it.")
    if reason == Reason.OTHER and not comment.strip():
        raise UserError("Say what the other reason is.")
    fields = {"text": _checked(text), "reason": reason, "comment": _checked(comment)}
    return _decide(_still_open(contribution), Verdict.REJECTED, by=by, **fields)


@addition
class AcceptedExamples(Addition[Contribution]):
    name = "example"
    label = _("Accepted example")
    page = "review"

    def all(self, study: Study) -> QuerySet[Contribution]:
        return study.contributions.filter(verdict=Verdict.ACCEPTED)

    def describe(self, thing: Contribution) -> str:
        return _ident(thing)  # Not its words, which would outlast a withdrawal in the audit log.

    def origins(self, thing: Contribution) -> QuerySet[Origin]:
        return Origin.objects.filter(contributor=thing.participant_id, batch__method=SOURCE, ident=_ident(thing))

    def remove(self, thing: Contribution, by: User | None) -> None:
        Contribution.objects.filter(pk=thing.pk).update(verdict=Verdict.WAITING, item=None, reviewed_by=None)


@guards_answers
def _keep_accepted(answers: QuerySet[Answer]) -> None:
    if count := Contribution.objects.filter(answer__in=answers, verdict=Verdict.ACCEPTED).count():
        raise UserError("Review has accepted {n:,} example(s) from these answers. Take those out first.", n=count)


@on_redaction
def _erase_from_examples(redaction: Redaction) -> None:
    """The example that an item was made from says the same words, and so does its recording."""
    origins = Origin.objects.filter(item__in=redaction.item_ids, batch__method=SOURCE)
    # One that was taken out after it had been answered is known only by its retired item's origin.
    idents = set(origins.values_list("ident", flat=True))
    theirs = Contribution.objects.filter(participant__in=origins.values("contributor")).select_related(
        "study", "answer"
    )
    made_from = [one for one in theirs if one.item_id in redaction.item_ids or _ident(one) in idents]
    redaction.rewrite(Contribution.objects.filter(pk__in=[one.pk for one in made_from]), "given", "text", "comment")
    redaction.rewrite_answers(Answer.objects.filter(pk__in=[one.answer_id for one in made_from if one.answer_id]))
    for one in made_from:
        if one.clip:
            claims = one.study.clip_claims.filter(uid=one.clip)
            erase_recordings_of(study=one.study, record_ids=list(claims.values_list("record_id", flat=True)))


def _ident(contribution: Contribution) -> str:
    return f"{SOURCE}-{contribution.pk}"


def _still_open(contribution: Contribution) -> Contribution:
    # The person first, as a withdrawal does, so that no item is made from words that are being erased.
    Participant.objects.select_for_update(no_key=True).get(pk=contribution.participant_id)
    fresh = Contribution.objects.filter(pk=contribution.pk).first()
    if fresh is None or fresh.verdict == Verdict.ACCEPTED:
        raise UserError("This example has been accepted or withdrawn in the meantime.")
    return fresh


def _checked(text: str) -> str:
    if len(text) > LONGEST_TEXT or "\0" in text:
        raise UserError("Use plain text of up to 5,000 characters.")
    return text.replace("\r\n", "\n").strip()


def _decide(
    contribution: Contribution, verdict: Verdict, *, text: str, reason: str = "", comment: str = "", by: User | None
) -> Contribution:
    contribution.verdict, contribution.text, contribution.reviewed_by = verdict, text, by
    contribution.reason, contribution.comment = reason, comment
    contribution.save()
    audit.record(by=by, action=f"example.{verdict}", study=contribution.study, subject=contribution.pk, reason=reason)
    return contribution
