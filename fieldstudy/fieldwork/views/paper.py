"""What the browser prints, and the ways in that need no Uthan phone."""

import tempfile
from io import BytesIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.answering.page import Reader
from annotation.design.types import BEST_WORST, PAIR, SPANS
from annotation.models.studies import Role, Study
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from fieldstudy.fieldwork.codes import PAPER, card_secret, cards_on, code_of, next_slot
from fieldstudy.fieldwork.forms import FileForm, PaperForm
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.models.sessions import FieldSession
from fieldstudy.fieldwork.packs import deal_paper_pack, paper_hands
from fieldstudy.fieldwork.runsheet import worded_steps
from fieldstudy.fieldwork.views.sessions import session_or_404, workbook

# How a question without options is answered on paper, if not on ruled lines.
_ON_PAPER = {PAIR: "letter", BEST_WORST: "two letters", SPANS: "underline"}


def _printed(request: Request, session: FieldSession, template: str, context: dict[str, Any]) -> HttpResponse:
    """In the study's first language, which is the participants', unless another is asked for."""
    reader = Reader(session.study, session.study.design, request.GET.get("language", ""))
    shared = {name: reader.context[name] for name in ("language", "languages", "rtl")}
    shared |= {"session": session, "design": reader.design, "words": shipped("sheets")}
    return render(request, f"print/{template}.html", shared | context)


@role_required(Role.FACILITATOR)
def cards(request: Request, study: Study, number: int) -> HttpResponse:
    session = session_or_404(study, number)
    holders = {holder.slot: holder for holder in session.phones.select_related("phone")}
    slots = [slot for slot, holder in holders.items() if slot != PAPER and not holder.phone.revoked]
    following = next_slot(session)
    slots += [] if session.stand_in else range(following, following + session.phone_count - len(slots))
    made, withdrawn = [], session.withdrawn_codes
    for slot in [*sorted(slots), *holders.keys() & {PAPER}]:
        for person in range(1, cards_on(session, holders.get(slot)) + 1):
            if (code := code_of(session, slot, person)) in withdrawn:
                continue
            path = reverse("card", args=[study.pk, code, card_secret(session, code)])
            made.append({"code": code, "short": f"{slot}-{person:02}", "link": request.build_absolute_uri(path)})
    return _printed(request, session, "cards", {"cards": made})


@role_required(Role.FACILITATOR)
def scripts(request: Request, study: Study, number: int) -> HttpResponse:
    session = session_or_404(study, number)
    steps = worded_steps(session.steps)
    skits = {step["skit"]: step["script"] for step in steps if step.get("script")}
    return _printed(request, session, "scripts", {"steps": steps, "skits": skits})


@require_POST
@role_required(Role.FACILITATOR)
def deal(request: Request, study: Study, number: int) -> HttpResponse:
    session, form = session_or_404(study, number), PaperForm(request.POST)
    if form.is_valid():
        with errors_as_messages(request):
            holder = deal_paper_pack(session=session, people=form.cleaned_data["people"])
            holder.plan_tag = session.plan_tag(on_paper=True)
            holder.save(update_fields=["plan_tag"])
    else:
        messages.error(request, _("Say how many people will answer on paper or ODK."))
    return redirect(f"{session.get_absolute_url()}#paper")


@role_required(Role.FACILITATOR)
def sheets(request: Request, study: Study, number: int) -> HttpResponse:
    session, design = session_or_404(study, number), study.design

    def only_if(when: Any) -> list[dict[str, str]]:
        return [one.label for one in design.by_name[when.question].options if one.value in when.values] if when else []

    questions = [(question, _ON_PAPER.get(question.kind), only_if(question.when)) for question in design.questions]
    with errors_as_messages(request):
        return _printed(request, session, "sheets", {"hands": paper_hands(session), "questions": questions})
    return redirect(session)


@role_required(Role.FACILITATOR)
def typing_sheet(request: Request, study: Study, number: int) -> HttpResponse:
    """A workbook with a row for each line of the paper sheets, ready for the answers to be typed in."""
    import xlsxwriter

    session, content = session_or_404(study, number), BytesIO()
    with errors_as_messages(request):
        rows = [[f"#{item.pk}", code, item.text] for code, hand in paper_hands(session).items() for item in hand]
        names = [question.name for question in study.design.questions]
        titles = ["item", "annotator", "text" if "text" not in names else "item.text", *names, "consent.publish"]
        with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            sheet.set_column(0, len(titles), 14, book.add_format({"num_format": "@"}))
            sheet.set_column(2, 2, 60)
            sheet.freeze_panes(1, 0)
            for at, row in enumerate([titles, *rows]):
                for column, cell in enumerate(row):
                    sheet.write_string(at, column, cell)
        return workbook(content.getvalue(), f"{study.slug}-{number}-answers.xlsx")
    return redirect(session)


@role_required(Role.FACILITATOR)
def form(request: Request, study: Study, number: int) -> HttpResponse:
    from fieldstudy.fieldwork.odk.xlsform import xlsform

    session = session_or_404(study, number)
    with errors_as_messages(request):
        return workbook(xlsform(session), f"uthan-session-{number}.xlsx")
    return redirect(session)


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.FACILITATOR)
def import_odk(request: Request, study: Study) -> HttpResponse:
    from fieldstudy.fieldwork.odk.exports import EXPECTED_COLUMNS, import_submissions
    from mtbias.text.files import open_table

    upload, result = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm(), None
    if upload.is_valid():
        sent = upload.cleaned_data["file"]
        with tempfile.TemporaryDirectory(dir=settings.UTHAN_CACHE) as folder, errors_on(upload, "file"):
            with (path := Path(folder) / "export").open("wb") as copy:
                copy.writelines(sent.chunks())
            table = open_table(path, name=sent.name, expect=EXPECTED_COLUMNS)
            result = import_submissions(study=study, table=table, dry_run="dry_run" in request.POST, by=request.user)
    return render(request, "fieldwork/odk.html", {"form": upload, "result": result})
