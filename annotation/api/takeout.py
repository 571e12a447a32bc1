"""What was added to a study, and taking it out again."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Shape, StudyView
from annotation.api.jobs import STARTED, started
from annotation.takeout.kinds import ADDITIONS, Addition
from annotation.takeout.taking import preview
from annotation.takeout.tasks import start_taking_out


class RetiringSerializer(Shape):
    retire = serializers.BooleanField(default=False, help_text="Retire answered items. Without it, they stop the job.")


class AddedSerializer(Shape):
    number = serializers.IntegerField(source="pk")
    name = serializers.SerializerMethodField()

    def get_name(self, thing: Any) -> str:
        return str(self.context["kind"].describe(thing))


class EffectSerializer(Shape):
    name = serializers.CharField()
    removed = serializers.IntegerField(help_text="Items that are deleted.")
    retired = serializers.IntegerField(help_text="Items that people have responded to.")
    answers = serializers.IntegerField(help_text="Kept with those.")
    shared = serializers.IntegerField(help_text="Items that stay, because they also came another way.")
    copies = serializers.IntegerField(help_text="Tuples and later steps made from its items.")
    recordings = serializers.IntegerField()
    also = serializers.DictField(child=serializers.IntegerField())


def retiring(request: Request) -> bool:
    given = RetiringSerializer(data=request.query_params.dict())
    given.is_valid(raise_exception=True)
    return bool(given.validated_data["retire"])


def _kind(name: str) -> Addition[Any]:
    if name not in ADDITIONS:
        raise Http404
    return ADDITIONS[name]


class Added(StudyView):
    @extend_schema(operation_id="list_added", responses=AddedSerializer(many=True))
    def get(self, request: Request, slug: str, kind: str) -> Response:
        """What can be taken out. The kinds are those that `uthan take-out` lists, such as `import` and `find-run`."""
        page = self.paginate_queryset(_kind(kind).all(self.study))
        return self.get_paginated_response(AddedSerializer(page, many=True, context={"kind": _kind(kind)}).data)


class OneAdded(StudyView):
    @extend_schema(operation_id="preview_taking_out", responses=EffectSerializer)
    def get(self, request: Request, slug: str, kind: str, number: int) -> Response:
        """What taking it out would do."""
        get_object_or_404(_kind(kind).all(self.study), pk=number)
        return Response(preview(study=self.study, kind=kind, number=number).as_json())

    @extend_schema(operation_id="take_out", parameters=[RetiringSerializer], responses=STARTED)
    def delete(self, request: Request, slug: str, kind: str, number: int) -> Response:
        """Take it out, with what was made from it."""
        get_object_or_404(_kind(kind).all(self.study), pk=number)
        return started(
            start_taking_out(study=self.study, kind=kind, number=number, retire=retiring(request), by=self.user)
        )
