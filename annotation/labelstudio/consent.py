"""Label Studio asks nobody's consent, so a researcher notes what each annotator has agreed to."""

import uuid

from django.db.models import QuerySet

from annotation import audit
from annotation.models.accounts import User
from annotation.models.people import Kind, Participant
from annotation.models.studies import Study
from annotation.records.receiving import receive
from mtbias.errors import UserError


def annotators(study: Study) -> QuerySet[Participant]:
    return study.participants.filter(kind=Kind.LABEL_STUDIO, withdrawn_at=None).order_by("pk")


def note_consent(*, study: Study, code: str, publish: bool, by: User | None = None) -> None:
    person = annotators(study).filter(code=code).first()
    if person is None:
        raise UserError('No annotator from Label Studio has the code "{code}".', code=code[:60])
    last = person.consents.order_by("pk").last()
    record = {"id": str(uuid.uuid4()), "kind": "consent", "person": person.uid, "version": study.version}
    record |= {"take_part": True, "publish": publish, "how": "paper", "supersedes": last and last.record_id}
    receive(study=study, records=[record], via="form")
    audit.record(by=by, action="consent.noted", study=study, subject=person.code, publish=publish)
