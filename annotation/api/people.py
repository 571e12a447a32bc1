"""Invites, and the annotators who came by them."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.answering.invites import MOST_PHONES, create_invite, revoke_invite
from annotation.api.base import Shape, StudyView
from annotation.models.invites import Invite
from annotation.models.people import Participant
from annotation.models.studies import Role
from annotation.pay.ledger import line_of
from annotation.quality.leaving_out import set_left_out
from annotation.records.withdrawal import withdraw
from annotation.studies.pass_mark import Gate, set_let_in, standing_of


class InviteSerializer(serializers.ModelSerializer[Invite]):
    number = serializers.IntegerField(source="pk", read_only=True)
    path = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Invite
        fields = ("number", "code", "path", "note", "limit", "expires_at", "revoked")
        read_only_fields = ("code", "revoked")
        extra_kwargs = {"limit": {"min_value": 1, "max_value": MOST_PHONES}}


class AnnotatorSerializer(serializers.ModelSerializer[Participant]):
    """Without their background, which is only ever shown for groups."""

    number = serializers.IntegerField(source="pk")
    left_out = serializers.BooleanField(source="excluded")

    class Meta:
        model = Participant
        fields = ("number", "code", "kind", "takes_part", "may_record", "may_publish", "left_out", "synced_at")


class LeavingOutSerializer(Shape):
    left_out = serializers.BooleanField()
    reason = serializers.CharField(default="", allow_blank=True, max_length=200)


class LettingInSerializer(Shape):
    let_in = serializers.BooleanField(default=True, help_text="False takes it back.")


class StandingSerializer(Shape):
    gate = serializers.ChoiceField([gate.value for gate in Gate], help_text="`due` has a try left; `waits` has none.")
    tries = serializers.ListField(child=serializers.DictField(), help_text="Each has `right`, `of` and `mark`.")
    passed = serializers.BooleanField()
    let_in = serializers.BooleanField()


class WithdrawalSerializer(Shape):
    answers = serializers.IntegerField(help_text="How many were erased.")
    releases = serializers.ListField(child=serializers.IntegerField(), help_text="Those that held something of theirs.")
    release_names = serializers.ListField(
        child=serializers.CharField(), help_text="The same. Another study's, such as a first round's, is named in full."
    )
    owed = serializers.DecimalField(max_digits=None, decimal_places=2, help_text="Withdrawal does not cancel it.")
    currency = serializers.CharField()


class Invites(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(operation_id="list_invites", responses=InviteSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The study's invites."""
        return self.page_of(self.study.invites.filter(participant=None), InviteSerializer)

    @extend_schema(operation_id="create_invite", request=InviteSerializer, responses={201: InviteSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make a link and a code for annotators."""
        invite = create_invite(study=self.study, by=self.user, **self.read(InviteSerializer))
        return Response(InviteSerializer(invite).data, status=201)


class Revoke(StudyView):
    @extend_schema(operation_id="revoke_invite", request=None, responses=InviteSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Let no more phones join by this invite."""
        invite = get_object_or_404(self.study.invites, pk=number, participant=None)
        revoke_invite(invite=invite, by=self.user)
        return Response(InviteSerializer(invite).data)


class Annotators(StudyView):
    @extend_schema(operation_id="list_annotators", responses=AnnotatorSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Those who take part, by pseudonym."""
        return self.page_of(self.study.participants.begun().filter(withdrawn_at=None), AnnotatorSerializer)


class LeaveOut(StudyView):
    @extend_schema(operation_id="leave_out_annotator", request=LeavingOutSerializer, responses=AnnotatorSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Leave someone's answers out of labels and figures, or bring them back."""
        participant = get_object_or_404(self.study.participants, pk=number, withdrawn_at=None)
        set_left_out(participant=participant, by=self.user, **self.read(LeavingOutSerializer))
        participant.refresh_from_db()
        return Response(AnnotatorSerializer(participant).data)


class LetIn(StudyView):
    @extend_schema(operation_id="get_standing", responses=StandingSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """How someone stands with the pass mark."""
        participant = get_object_or_404(self.study.participants, pk=number, withdrawn_at=None)
        return Response(standing_of(self.study, participant)._asdict())

    @extend_schema(operation_id="let_in_annotator", request=LettingInSerializer, responses=StandingSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Let someone work whatever their practice came to, or take that back."""
        participant = get_object_or_404(self.study.participants, pk=number, withdrawn_at=None)
        set_let_in(participant=participant, by=self.user, **self.read(LettingInSerializer))
        return self.get(request, slug, number)


class Withdraw(StudyView):
    @extend_schema(operation_id="withdraw_annotator", request=None, responses=WithdrawalSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Erase all that someone gave, at their wish. It cannot be undone."""
        participant = get_object_or_404(self.study.participants, pk=number, withdrawn_at=None)
        erased, line = withdraw(participant=participant, by=self.user), line_of(participant)
        return Response(WithdrawalSerializer(vars(erased) | {"owed": line.owed, "currency": line.currency}).data)
