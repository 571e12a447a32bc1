"""The routes of a facilitator's phone. Like an annotator's, they read no cookie."""

import json
from pathlib import Path
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field

from annotation.answering.doors import token_of
from annotation.answering.extensions import Extension
from annotation.answering.packs import pack_items
from annotation.answering.page import extended_response, manifest_response
from annotation.answering.responses import json_reply
from annotation.models.studies import Status
from annotation.records.shapes import Short, parse
from annotation.web.access import public
from annotation.web.errors import refusal
from fieldstudy.fieldwork.enrolment import NoPlace, briefing, enrol_phone
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.models.sessions import FieldSession
from fieldstudy.fieldwork.packs import fill_pack
from fieldstudy.fieldwork.readiness import readiness_of
from mtbias.errors import UserError

CLIENT = Path(__file__).resolve().parents[1] / "client"


class BriefingRequest(BaseModel):
    ticket: Short = ""
    public_key: Short
    deal: bool = False
    """The phone has dealt nothing yet, so it can take a fresh pack."""
    checks: Annotated[dict[Short, bool], Field(max_length=20)] | None = None
    tag: Annotated[str, Field(pattern="^[0-9a-f]{0,16}$")] = ""
    """With the checks: of the plan that the phone has."""


def _session(address: str) -> FieldSession:
    return get_object_or_404(FieldSession.objects.select_related("study"), address=address, study__version__gt=0)


@public
@require_safe
def page(request: HttpRequest, address: str) -> HttpResponse:
    extension = Extension(
        script=CLIENT / "facilitator.js",
        styles=(CLIENT / "facilitator.css",),
        libraries=(CLIENT / "vendor" / "nacl-fast.min.js",),
        data={"briefing": reverse("field-briefing", args=[address]), "phrases": shipped("phrases")},
    )
    return extended_response(request, _session(address).study, store=f"uthan-field-{address}", extension=extension)


@public
@require_safe
def manifest(request: HttpRequest, address: str) -> HttpResponse:
    return manifest_response(request, _session(address).study, reverse("field-client", args=[address]))


@public
@csrf_exempt
@require_POST
def brief(request: HttpRequest, address: str) -> HttpResponse:
    """Enrols the phone if it is new, and gives it the plan and its pack."""
    session = _session(address)
    try:
        asked = parse(BriefingRequest, json.loads(request.body))
        holder = enrol_phone(session=session, ticket=asked.ticket, token=token_of(request), public_key=asked.public_key)
    except NoPlace as error:
        return refusal(request, 403, "no_place", str(error))
    except (UserError, ValueError, RecursionError) as error:
        return refusal(request, 400, "bad_request", str(error))
    if holder.phone.revoked:
        return refusal(request, 403, "revoked", "This phone has been revoked.")
    if asked.checks is not None:
        holder.checks, holder.plan_tag = asked.checks, asked.tag or holder.plan_tag
        holder.save(update_fields=["checks", "plan_tag"])
        found = readiness_of(holder)
        return json_reply(request, {"ready": holder.ready, "short": found.short, "changed": found.changed})
    if (asked.deal or not holder.items) and session.study.status == Status.OPEN:
        fill_pack(holder=holder, people=session.people_per_phone)
        holder.plan_tag = session.plan_tag()
    plan = briefing(holder)
    holder.rates = plan["rates"]
    holder.save(update_fields=["plan_tag", "rates"])
    return json_reply(request, {"plan": plan, "items": pack_items(session.study, plan["pack"] + plan["shared"])})
