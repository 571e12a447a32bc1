"""Uploading bundles: a plain form, and the route by which the page's script sends one in pieces."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from annotation.models.jobs import ACTIVE
from annotation.models.studies import Role, Study
from annotation.web.access import Request, body_limit, role_required
from annotation.web.errors import refusal
from annotation.web.feedback import errors_as_messages
from annotation.web.translating import in_words
from fieldstudy.fieldwork.bundles import uploads
from mtbias.errors import UserError


def _whole_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 16):
        raise UserError("An upload's size and offset are whole numbers of bytes.")
    return int(text)


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.FACILITATOR)
def bundle_list(request: Request, study: Study) -> HttpResponse:
    if request.method == "POST":
        if not request.FILES:
            messages.error(request, _("Choose a bundle to upload."))
        for sent in request.FILES.getlist("file"):
            with errors_as_messages(request):
                name, size = sent.name or "", sent.size or 0
                uploads.queue_unpacking(
                    uploads.take_file(study=study, file=sent, name=name, size=size, by=request.user)
                )
        return redirect("bundles", study.slug)
    bundles = study.bundles.select_related("phone__session", "job").order_by("-pk")
    context = {
        "page": Paginator(bundles, 30).get_page(request.GET.get("page")),
        "busy": bundles.filter(job__state__in=ACTIVE).exists(),
    }
    return render(request, "fieldwork/bundles.html", context)


@require_POST
@role_required(Role.FACILITATOR)
def begin(request: Request, study: Study) -> HttpResponse:
    name, size, fingerprint = (request.POST.get(field, "") for field in ("name", "size", "fingerprint"))
    try:
        bundle = uploads.begin_upload(
            study=study, name=name, size=_whole_number(size), fingerprint=fingerprint, by=request.user
        )
    except UserError as error:
        return refusal(request, 400, "refused", in_words(error))
    return JsonResponse(uploads.describe(bundle))


@require_http_methods(["GET", "PATCH"])
@role_required(Role.FACILITATOR)
def piece(request: Request, study: Study, uid: str) -> HttpResponse:
    bundle = get_object_or_404(study.bundles, uid=uid)
    try:
        if request.method == "PATCH":
            offset = _whole_number(request.headers.get("Upload-Offset", ""))
            bundle = uploads.add_piece(bundle=bundle, offset=offset, content=request.body)
    except uploads.WrongOffset:
        return JsonResponse(uploads.describe(bundle), status=409)
    except UserError as error:
        return refusal(request, 400, "refused", in_words(error))
    return JsonResponse(uploads.describe(bundle))
