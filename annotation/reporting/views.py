from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language

from annotation.design.phrases import language_name
from annotation.models.studies import Role, Study
from annotation.web.access import Request, role_required
from annotation.web.translating import in_words
from mtbias.errors import UserError


@role_required(Role.RESEARCHER)
def report(request: Request, study: Study) -> HttpResponse:
    from annotation.reporting.contents import OFFERED, QUOTED, Contents
    from annotation.reporting.page import LANGUAGES, report_page

    context: dict[str, Any] = {"languages": {code: language_name(code) for code in LANGUAGES}, "chosen": get_language()}
    try:
        if request.POST.get("language") in LANGUAGES:
            quoted = [int(one) for one in request.POST.getlist("quote") if one.isdecimal() and len(one) < 19]
            page = report_page(study=study, language=request.POST["language"], quoted=quoted, by=request.user)
            disposition = content_disposition_header(True, f"{study.slug}-report.html")
            return HttpResponse(page, headers={"Content-Disposition": disposition})
        context |= {"quotations": Contents(study).quotations(most=OFFERED), "ticked": QUOTED}
    except UserError as error:
        context["problem"] = in_words(error)
    return render(request, "workspace/reporting/choose.html", context)
