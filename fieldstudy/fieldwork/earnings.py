"""What each participant is owed, at their session's rates."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO

from django.db.models import Count
from django.utils.translation import gettext as _

from annotation.models.answers import How, Outcome
from annotation.models.studies import Study
from fieldstudy.fieldwork.models.sessions import FieldSession
from fieldstudy.fieldwork.rates import rates_of, study_rates


@dataclass(frozen=True)
class Earning:
    session: FieldSession
    code: str
    answers: int
    recordings: int
    owed: Decimal
    withdrawn: bool
    """Their answers are erased and cannot be counted. The phone showed what they were owed before it erased them."""


def earnings_of(session: FieldSession) -> list[Earning]:
    """Everyone who came is paid for attending. Nobody's pay depends on what they said, or on the review of it."""
    study, people = session.study, session.participants
    rates = rates_of(session)
    own = study.answers.filter(participant__in=people, current=True, status=Outcome.ANSWERED).exclude(how=How.GROUP)
    answers = dict(own.values_list("participant").annotate(Count("pk")))
    examples = study.contributions.filter(participant__in=people, answer=None)
    recordings = Counter(examples.exclude(clip="").values_list("participant", flat=True))
    for person, values in own.values_list("participant", "values").iterator():
        recordings[person] += sum(isinstance(value, dict) and "clip" in value for value in values.values())
    written = Counter(examples.filter(clip="").values_list("participant", flat=True))
    lines = []
    for one in people.order_by("code"):
        given, recorded = answers.get(one.pk, 0) + written[one.pk], recordings[one.pk]
        owed = rates.for_attending + given * rates.for_answer + recorded * rates.for_recording
        lines.append(Earning(session, one.code, given, recorded, Decimal(owed), bool(one.withdrawn_at)))
    return lines


def earnings_sheet(*, study: Study, sessions: list[FieldSession]) -> bytes:
    """An XLSX file with a line for each person, and room for them to sign."""
    import xlsxwriter

    currencies, content = {session: rates_of(session).currency for session in sessions}, BytesIO()
    lines = [line for session in sessions for line in earnings_of(session)]
    used = list(dict.fromkeys(currencies[line.session] for line in lines)) or [study_rates(study).currency]
    several = len(used) > 1
    as_text = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, as_text) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        titles = [_("Session"), _("Place"), _("Date"), _("Code"), _("Answers"), _("Recordings")]
        sheet.write_row(0, 0, [*titles, _("Owed") + f" ({', '.join(used)})", _("Note"), _("Signature")], bold)
        sheet.set_column(0, 8, 16)
        sheet.freeze_panes(1, 0)
        for row, line in enumerate(lines, start=1):
            where = [line.session.number, line.session.place, line.session.date.isoformat()]
            note = _("Withdrew: only attendance is on record") if line.withdrawn else ""
            note = f"{currencies[line.session]} {note}".strip() if several else note
            sheet.write_row(row, 0, [*where, line.code, line.answers, line.recordings, line.owed, note])
        for row, currency in enumerate(used, start=len(lines) + 1):
            total = sum(line.owed for line in lines if currencies[line.session] == currency)
            sheet.write(row, 0, _("Total"), bold)
            sheet.write_row(row, 6, [total, currency if several else None], bold)
    return content.getvalue()
