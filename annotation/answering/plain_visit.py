"""Who is behind a request from a browser with no JavaScript, and whose turn it is on that phone."""

import json
import secrets
import uuid
from functools import cached_property
from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect

from annotation.answering.doors import plain_response
from annotation.answering.invites import phone_of
from annotation.answering.page import Reader
from annotation.answering.plain import Draft
from annotation.design.phrases import local_digits
from annotation.models.invites import Invite
from annotation.models.people import Participant
from annotation.tokens import new_token

_YEAR = 365 * 24 * 3600


class Visit:
    """A cookie holds the phone's token, the uid of whoever has the turn, and a name for that turn.

    Every form carries the name, so that one left on the screen does nothing for whoever has the phone next.
    """

    def __init__(self, request: HttpRequest, invite: Invite) -> None:
        self.request, self.invite, self.study = request, invite, invite.study
        self.reader = Reader(self.study, self.study.design, request.GET.get("lang", ""))
        self._cookie = f"uthan-{invite.study_id}"
        kept = request.get_signed_cookie(self._cookie, default="") or f"{new_token()} {uuid.uuid4()}"
        self.token, self.uid, self.turn, *_ = [*kept.split(), ""]
        self.phone = phone_of(self.token)
        here = self.phone.participants.filter(uid=self.uid, withdrawn_at=None) if self.phone else []
        self.participant: Participant | None = next(iter(here), None)

    def keep(self, response: HttpResponseBase) -> HttpResponseBase:
        value, secure = f"{self.token} {self.uid} {self.turn}".strip(), self.request.is_secure()
        response.set_signed_cookie(
            self._cookie, value, max_age=_YEAR, path="/j/", httponly=True, samesite="Lax", secure=secure
        )
        return response

    @cached_property
    def people(self) -> dict[int, Participant]:
        """By the number that each comes back by. That of someone who has withdrawn is not given again."""
        links = Participant.phones.through.objects.filter(phone=self.phone) if self.phone else None
        everyone = [] if links is None else links.select_related("participant").order_by("pk")
        numbered = enumerate((link.participant for link in everyone), start=1)
        return {number: person for number, person in numbered if not person.withdrawn_at}

    def badge(self, number: int) -> dict[str, Any]:
        return {"number": number, "tint": number % 6, "digits": local_digits(number, self.reader.language)}

    def hand_over(self, person: Participant | None) -> None:
        """Ends this turn, and with it undo. With nobody, the uid is that of the next newcomer."""
        self.participant, self.turn = person, secrets.token_hex(4)
        self.uid = person.uid if person else str(uuid.uuid4())
        if person and person.language:
            self.reader = Reader(self.study, self.reader.design, person.language)

    def _signer(self) -> signing.Signer:
        return signing.Signer(salt=f"plain {self.study.pk} {self.uid} {self.turn}".strip())

    def sign(self, draft: Draft) -> str:
        place = [draft.item.pk, draft.version, json.dumps(draft.values), draft.asked]
        return self._signer().sign_object([*place, draft.since, draft.item.revision])

    def draft_from(self, signed: str) -> Draft | None:
        """None if it is another turn's, or its item has been changed or removed since."""
        try:
            place: list[Any] = self._signer().unsign_object(signed)
        except signing.BadSignature:
            return None
        # A form that 1.0.0 drew lacks the last two.
        item_id, version, values, asked = place[:4]
        since, revision = place[4:] or (0, 0)
        item = self.study.items.filter(pk=item_id, revision=revision).first()
        questionnaire = self.study.questionnaires.filter(version=version).first()
        if not (item and questionnaire):
            return None
        return Draft(item, version, questionnaire.design, json.loads(values), asked, since)

    def phrase(self, name: str) -> str:
        return self.reader.context["phrases"][name]

    def page(self, template: str, **context: Any) -> HttpResponse:
        mine = next((number for number, person in self.people.items() if person == self.participant), None)
        shared = {
            "csrf_token": get_token(self.request),
            "turn": self.turn,
            "person": mine and self.badge(mine),
            "query": "&choose" if self.participant else "&new" if "new" in self.request.GET else "",
        }
        return plain_response(self.request, f"plain/{template}", self.reader.context | shared | context)

    def message(self, phrase: str, **context: Any) -> HttpResponse:
        return self.page("message", message=self.phrase(phrase), **context)

    def onward(self, query: str = "") -> HttpResponse:
        return redirect(f"{self.request.path}?lang={self.reader.language}{query}")
