"""Answers, and the records that are held."""

import json
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Shape, StudyView
from annotation.held import resolving
from annotation.models.answers import Answer, HeldRecord
from annotation.models.studies import Role
from annotation.records.pooling import Reading


class AnswerSerializer(serializers.ModelSerializer[Answer]):
    id = serializers.CharField(source="record_id")
    item = serializers.CharField(source="item.ident", help_text="The user's own id.")
    item_number = serializers.IntegerField(source="item_id")
    annotator = serializers.CharField(source="participant.code")
    values = serializers.DictField(help_text="By question name.")
    pooled = serializers.SerializerMethodField(help_text="The values under today's names and export values.")

    class Meta:
        model = Answer
        fields = (
            *("id", "item", "item_number", "annotator", "values", "status", "version", "how", "via", "marks"),
            *("supersedes", "current", "counted", "duration", "received_at", "revision", "pooled"),
        )

    def get_pooled(self, answer: Answer) -> dict[str, Any]:
        reading: Reading = self.context["reading"]
        return reading.values(answer.item_id, answer.version, answer.revision, json.dumps(answer.values))


class AnswerFilterSerializer(Shape):
    item_number = serializers.IntegerField(source="item", required=False, min_value=1, max_value=2**62)
    annotator = serializers.CharField(source="participant__code", required=False)
    counted = serializers.BooleanField(required=False)


class HeldSerializer(serializers.ModelSerializer[HeldRecord]):
    number = serializers.IntegerField(source="pk")

    class Meta:
        model = HeldRecord
        fields = ("number", "reason", "payload", "via", "received_at", "resolution")


class ResolutionSerializer(Shape):
    resolution = serializers.ChoiceField([resolving.ACCEPTED, resolving.DISMISSED])
    changes = serializers.DictField(default=dict, help_text="Fields of the record to mend before it is accepted.")


class Answers(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(
        operation_id="list_answers", parameters=[AnswerFilterSerializer], responses=AnswerSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every answer in the order received, with skips and those since corrected."""
        wanted: dict[str, Any] = self.read(AnswerFilterSerializer, request.query_params.dict())
        answers = self.study.answers.filter(**wanted).select_related("item", "participant")
        return self.page_of(answers, AnswerSerializer, reading=Reading(self.study))


class Held(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(operation_id="list_held", responses=HeldSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Records that could not be accepted, each with the reason."""
        return self.page_of(self.study.held_records.all(), HeldSerializer)


class Resolve(StudyView):
    @extend_schema(operation_id="resolve_held", request=ResolutionSerializer, responses=HeldSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Accept a held record, as it came or mended, or set it aside."""
        held, given = get_object_or_404(self.study.held_records, pk=number), self.read(ResolutionSerializer)
        if given["resolution"] == resolving.ACCEPTED:
            resolving.accept(held=held, by=self.user, changes=given["changes"])
        else:
            resolving.dismiss(held=held, by=self.user)
        held.resolution = given["resolution"]
        return Response(HeldSerializer(held).data)
