"""The roster and notices. Only these calls give labels, and only to owners and researchers."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.answering.notices import send_notice, take_back_notice
from annotation.answering.roster import people
from annotation.answering.roster.lists import Listed
from annotation.api.base import Shape, StudyView
from annotation.models.notices import Notice
from annotation.models.people import Kind, Participant
from annotation.models.studies import Role


class ListedSerializer(serializers.ModelSerializer[Participant]):
    number = serializers.IntegerField(source="pk")
    begun = serializers.SerializerMethodField()
    path = serializers.SerializerMethodField(help_text="Their own link. Whoever has it can answer as them.")

    class Meta:
        model = Participant
        fields = ("number", "code", "label", "group", "begun", "path")

    def get_begun(self, person: Participant) -> bool:
        return person.kind != Kind.LISTED

    def get_path(self, person: Participant) -> str | None:
        return people.path_of(person)


class ListingSerializer(Shape):
    label = serializers.CharField(max_length=people.LONGEST)  # type: ignore[assignment]
    group = serializers.CharField(max_length=people.LONGEST, default="", allow_blank=True)


class PeopleSerializer(Shape):
    people = ListingSerializer(many=True)


class ListedCountsSerializer(Shape):
    added = serializers.IntegerField()
    already_there = serializers.IntegerField()


class NewLinkSerializer(Shape):
    stop_phones = serializers.BooleanField(default=False, help_text="Also stop the phones that came by the old link.")


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    number = serializers.IntegerField(source="pk", read_only=True)
    text = serializers.DictField(child=serializers.CharField(), help_text='By language: {"bn": "..."}.')
    opened = serializers.IntegerField(source="opened_by.count", read_only=True, help_text="People known to have.")

    class Meta:
        model = Notice
        fields = ("number", "text", "opened", "created_at", "taken_back_at")
        read_only_fields = ("created_at", "taken_back_at")


class Roster(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(operation_id="list_roster", responses=ListedSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The people on the roster, with their links."""
        return self.page_of(people.roster_of(self.study), ListedSerializer)

    @extend_schema(operation_id="add_to_roster", request=PeopleSerializer, responses=ListedCountsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Give each person a link of their own. Whoever is on the roster already is passed over."""
        rows = [Listed(row, **one) for row, one in enumerate(self.read(PeopleSerializer)["people"], 1)]
        listing = people.add_to_roster(study=self.study, rows=rows, by=self.user)
        return Response({"added": len(listing.added), "already_there": listing.known})


class CorrectListing(StudyView):
    @extend_schema(operation_id="correct_listing", request=ListingSerializer, responses=ListedSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Give someone another label and group. Their link stays."""
        person = get_object_or_404(people.roster_of(self.study), pk=number)
        people.correct_listing(participant=person, by=self.user, **self.read(ListingSerializer))
        return Response(ListedSerializer(people.roster_of(self.study).get(pk=number)).data)


class NewLink(StudyView):
    @extend_schema(operation_id="replace_link", request=NewLinkSerializer, responses=ListedSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Replace the link of a lost card."""
        person = get_object_or_404(people.roster_of(self.study), pk=number)
        people.replace_link(participant=person, by=self.user, **self.read(NewLinkSerializer))
        return Response(ListedSerializer(people.roster_of(self.study).get(pk=number)).data)


class Notices(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(operation_id="list_notices", responses=NoticeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The notices that have been sent."""
        return self.page_of(self.study.notices.prefetch_related("opened_by"), NoticeSerializer)

    @extend_schema(operation_id="send_notice", request=NoticeSerializer, responses={201: NoticeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Send a written notice, which each phone gets at its next sync."""
        notice = send_notice(study=self.study, by=self.user, **self.read(NoticeSerializer))
        return Response(NoticeSerializer(notice).data, status=201)


class TakeBackNotice(StudyView):
    @extend_schema(operation_id="take_back_notice", request=None, responses=NoticeSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Each phone drops it at its next sync."""
        notice = get_object_or_404(self.study.notices, pk=number)
        take_back_notice(notice=notice, by=self.user)
        return Response(NoticeSerializer(notice).data)
