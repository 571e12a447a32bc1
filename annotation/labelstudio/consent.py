"""Label Studio asks nobody's consent, so a researcher notes what each annotator has agreed to."""

import uuid

from django.db.models import QuerySet

from annotation import audit
from annotation.exchange.sheets.consents import Settled, paper_consent, standing_releases
from annotation.models.accounts import User
from annotation.models.people import Kind, Participant
from annotation.models.studies import Study
from annotation.records.receiving import receive
from mtbias.errors import UserError
from mtbias.messages import Message, joined


def annotators(study: Study) -> QuerySet[Participant]:
    return study.participants.filter(kind=Kind.LABEL_STUDIO, withdrawn_at=None).order_by("pk")


def note_consent(*, study: Study, code: str, publish: bool, by: User | None = None) -> Message:
    """Returns what came of it. A researcher says this, so a yes over a no is not held as a sheet's is."""
    person = annotators(study).filter(code=code).first()
    if person is None:
        raise UserError('No annotator from Label Studio has the code "{code}".', code=code[:60])
    recalled = set() if publish else standing_releases(person)
    earlier = list(person.consents.order_by("pk"))
    record = paper_consent(str(uuid.uuid4()), uid=person.uid, version=study.version, publish=publish, earlier=earlier)
    receive(study=study, records=[record], via="form")
    audit.record(by=by, action="consent.noted", study=study, subject=person.code, publish=publish)
    if publish:
        return Message("The answers of {code} may be published.", code=code)
    return joined(
        [Message("The answers of {code} may not be published.", code=code), *Settled(releases=recalled).warnings]
    )
