"""The routes that a phone uses. None reads a cookie, so none can be forged from another site or expire in a drawer."""

import json
from typing import Any

import orjson
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.answering import bundling, clips
from annotation.answering.audio import audio_response
from annotation.answering.doors import Refused, by_code, by_code_or_token, code_form, invite_by, token_of
from annotation.answering.invites import InviteClosed, clean_code, join, phone_of
from annotation.answering.kit import whole_kit
from annotation.answering.page import manifest_response, page_response
from annotation.answering.responses import json_reply, lasting
from annotation.answering.strays import admit_stray
from annotation.answering.syncing import SyncRequest, resumed, sync
from annotation.models.invites import Invite
from annotation.models.studies import Study
from annotation.records.receiving import MOST_RECORDS
from annotation.records.shapes import parse
from annotation.web.access import body_limit, public
from annotation.web.errors import refusal, slow_down
from mtbias.errors import UserError

SCRIPT = "text/javascript; charset=utf-8"
FOR_GOOD = "private, max-age=31536000, immutable"


@public
@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return code_form(request)
    language = request.GET.get("lang", "")
    query = f"?lang={language}" if language.isalpha() and language != "bn" else ""
    return redirect(f"/j/{clean_code(request.GET['code']) or 0}{query}")


@by_code
@require_safe
def page(request: HttpRequest, invite: Invite) -> HttpResponse:
    if request.path != invite.get_absolute_url():
        # One address for each invite, since that is what the phone keeps the page under.
        return redirect(f"{invite.get_absolute_url()}?{request.GET.urlencode()}".removesuffix("?"))
    return page_response(request, invite)


@by_code_or_token
@require_safe
def kit(request: HttpRequest, study: Study) -> HttpResponse:
    return lasting(request, orjson.dumps(whole_kit(study, study.design)), "application/json")


@by_code
@require_safe
def later_script(request: HttpRequest, invite: Invite) -> HttpResponse:
    # The page may be from before the first question was changed, or from another release, whose script is gone.
    usual = invite.study.design.questions[0].type
    for opening in sorted(bundling.openings(), key=lambda one: not one.startswith(usual)):
        if request.GET.get("v") == bundling.later_version(opening):
            return lasting(request, bundling.later_bundle(opening).script.encode(), SCRIPT, cache=FOR_GOOD)
    raise Http404


@by_code
@require_safe
def manifest(request: HttpRequest, invite: Invite) -> HttpResponse:
    return manifest_response(request, invite.study, invite.get_absolute_url())


@public
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    response = lasting(request, bundling.bundle(bundling.CLIENT / "sw.js").script.encode(), SCRIPT)
    response["Content-Security-Policy"] = "default-src 'self'"
    # People type the address with no slash at its end.
    response["Service-Worker-Allowed"] = "/j"
    return response


@by_code_or_token
@require_safe
def voice(request: HttpRequest, study: Study, pk: int) -> HttpResponseBase:
    recording = get_object_or_404(study.voices, pk=pk)
    # The welcome and the consent are heard before joining; an item is not.
    if recording.item_id:
        phone = phone_of(token_of(request))
        if phone is None or phone.study_id != study.pk or phone.revoked:
            raise Http404
    response = audio_response(recording, request)
    response["Cache-Control"] = "no-store"  # The phone keeps its own copy.
    return response


def _unknown_phone(request: HttpRequest) -> HttpResponse:
    response = refusal(request, 401, "unknown_phone", "No phone has joined with this token.")
    response["WWW-Authenticate"] = "Bearer"
    return response


def _json_of(body: bytes) -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError:
        pass
    # orjson refuses half a surrogate pair, which a keyboard can make; that must hold one record, not fail them all.
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise UserError("The request is not JSON.") from None


@public
@csrf_exempt
@require_POST
def sync_phone(request: HttpRequest) -> HttpResponse:
    try:
        asked = parse(SyncRequest, _json_of(request.body))
    except UserError as error:
        return refusal(request, 400, "bad_request", str(error))
    if len(asked.records) > MOST_RECORDS:
        return refusal(request, 413, "too_large", f"Send at most {MOST_RECORDS:,} records at a time.")
    token, invite, phone, refused = token_of(request), None, None, ""
    try:
        invite = invite_by(request, asked.invite) if asked.invite and token else None
        phone = join(invite=invite, token=token) if invite else phone_of(token)
    except Refused as wrong:
        if wrong.wait:
            return slow_down(request, wrong.wait)
        refused = "There is no invite with this code."
    except InviteClosed as error:
        refused = str(error)
    if refused:
        # A code that does not work must not keep a phone that has joined from sending its queue.
        phone = phone_of(token)
        phone, invite = phone if phone and (invite is None or invite.study_id == phone.study_id) else None, None
    if phone is None and token and asked.proof:
        phone = admit_stray(token=token, proof=asked.proof)
    if phone is None and refused:
        return refusal(request, 403, "closed_invite", refused)
    if phone is None:
        return _unknown_phone(request)
    reply = sync(phone=phone, request=asked)
    if invite and invite.participant and not invite.participant.withdrawn_at:
        reply["resumed"] = resumed(invite.participant)
    return json_reply(request, reply)


@public
@csrf_exempt
@body_limit(clips.LARGEST_PIECE)
@require_http_methods(["PUT"])
def upload_clip(request: HttpRequest, uid: str) -> HttpResponse:
    phone = phone_of(token_of(request))
    if phone is None:
        return _unknown_phone(request)
    people = phone.study.participants.filter(uid=request.GET.get("person", ""))
    participant = people.filter(phones=phone).first()
    if participant is None and phone.session_key:
        participant = people.filter(session_key=phone.session_key).first()
    if participant is None or phone.revoked:
        return refusal(request, 403, "forbidden", "This phone may not send recordings of that person.")
    try:
        size, offset = int(request.GET.get("size", "")), int(request.GET.get("offset", ""))
    except ValueError:
        return refusal(request, 400, "bad_request", "Give the clip's `size` and the piece's `offset`, in bytes.")
    try:
        consent = request.GET.get("consent", "")
        here = clips.receive_piece(
            participant=participant, uid=uid, size=size, offset=offset, piece=request.body, consent=consent
        )
    except clips.NoConsentYet as error:
        return refusal(request, 409, "no_consent", str(error))
    except UserError as error:
        return refusal(request, 400, "bad_request", str(error))
    return json_reply(request, {"clip": uid, "offset": here, "done": here == size})
