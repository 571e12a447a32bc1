"""The earnings sheet: a line for each person, remote or at a session, and room for them to sign."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from django.utils.translation import gettext as _

from annotation.models.studies import Study
from annotation.pay.ledger import Line, totals
from annotation.pay.sessions import FIELD
from annotation.records.names import names_of

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_WHERE = ("session", "place", "date")
_AMOUNTS = ("earned", "paid", "owed")
_USUAL = ("code", "label", "group", "answers", "recordings", *_AMOUNTS, *_WHERE, "note", "signature")
# Programs read 1.0.0's sheet of field sessions by position.
BY_SESSION = (*_WHERE, "code", "answers", "recordings", "owed", "note", "signature", "earned", "paid")


def earnings_sheet(*, study: Study, lines: Sequence[Line], role: str | None, columns: Sequence[str] = _USUAL) -> bytes:
    """An XLSX file. `role` is the reader's, which decides whether it holds labels."""
    import xlsxwriter

    sums = totals(lines)
    rows = _rows(study, lines, role, several=len(sums) > 1)
    if columns is _USUAL:
        optional = ("label", "group", "recordings", *_WHERE)
        columns = [name for name in columns if name not in optional or any(row.get(name) for row in rows)]
    titles, content = _titles(", ".join(total.currency for total in sums)), BytesIO()
    as_text = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, as_text) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        amount, sum_of_amounts = (book.add_format({"num_format": "#,##0.00", "bold": heavy}) for heavy in (False, True))
        sheet.write_row(0, 0, [titles[name] for name in columns], bold)
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        sheet.set_footer("&L" + _("Uthan moves no money. It keeps count of what you pay."))
        for total in sums:
            note = total.currency if len(sums) > 1 else ""
            amounts = {name: getattr(total, name) for name in _AMOUNTS}
            counts = {"answers": total.answers, "recordings": total.recordings} if columns is not BY_SESSION else {}
            rows.append({columns[0]: _("Total"), "note": note, **amounts, **counts})
        for at, name in enumerate(columns):
            sheet.set_column(at, at, 28 if name in ("label", "note") else 16)
            for number, row in enumerate(rows, start=1):
                value, is_total = row.get(name, ""), number > len(lines)
                if isinstance(value, str) and value:
                    # Not `write`, which takes {=...} for a formula whatever it is told.
                    sheet.write_string(number, at, value, bold if is_total else None)
                elif name in _AMOUNTS:
                    sheet.write_number(number, at, value, sum_of_amounts if is_total else amount)
                elif value != "":
                    sheet.write_number(number, at, value, bold if is_total else None)
    return content.getvalue()


def _titles(currencies: str) -> dict[str, str]:
    unit = f" ({currencies})" if currencies else ""
    return {
        "code": _("Code"),
        "label": _("Label"),
        "group": _("Group"),
        "answers": _("Answers"),
        "recordings": _("Recordings"),
        "earned": _("Earned") + unit,
        "paid": _("Paid") + unit,
        "owed": _("Owed") + unit,
        "session": _("Session"),
        "place": _("Place"),
        "date": _("Date"),
        "note": _("Note"),
        "signature": _("Signature"),
    }


def _rows(study: Study, lines: Sequence[Line], role: str | None, *, several: bool) -> list[dict[str, Any]]:
    names, sessions, rows = names_of(study, role=role), FIELD.sessions.by_key(study), []
    for line in lines:
        row = {name: getattr(line, name) for name in ("code", "answers", "recordings", *_AMOUNTS)}
        if name := names.get(line.number or 0):
            row |= {"label": name.label or name.note, "group": name.group}
        if session := sessions.get(line.session_key):
            row |= {"session": session.number, "place": session.place, "date": session.date.isoformat()}
        notes = [
            several and line.currency,
            line.withdrawn and _("Withdrew"),
            line.owed < 0 and _("Paid more than earned"),
            line.unpriced and _("Without a rate: %(count)d") % {"count": line.unpriced},
        ]
        rows.append(row | {"note": ". ".join(note for note in notes if isinstance(note, str))})
    return rows
