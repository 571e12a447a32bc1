"""Uploading bundles through the API."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Shape, StudyView
from annotation.api.errors import Conflict
from annotation.api.exports import BYTES
from annotation.models.studies import Role
from fieldstudy.fieldwork.bundles import uploads

TAGS = ["bundles"]


class NewBundleSerializer(Shape):
    name = serializers.CharField(max_length=200)
    size = serializers.IntegerField(min_value=1, help_text="In bytes.")
    fingerprint = serializers.CharField(default="", max_length=128, help_text="Give the same again to resume.")


class BundleSerializer(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    size = serializers.IntegerField()
    offset = serializers.IntegerField(help_text="Where the next piece starts.")
    stage = serializers.CharField()
    job = serializers.IntegerField(allow_null=True)
    receipt = serializers.DictField(allow_null=True)
    error = serializers.CharField(allow_null=True)


class OffsetSerializer(Shape):
    offset = serializers.IntegerField(min_value=0)


class Bundles(StudyView):
    changing = Role.FACILITATOR

    @extend_schema(
        operation_id="begin_bundle", tags=TAGS, request=NewBundleSerializer, responses={201: BundleSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Begin to upload a bundle, or find the upload that was cut off."""
        bundle = uploads.begin_upload(study=self.study, by=self.user, **self.read(NewBundleSerializer))
        return Response(uploads.describe(bundle), status=201)


class OneBundle(StudyView):
    reading = changing = Role.FACILITATOR

    @extend_schema(operation_id="get_bundle", tags=TAGS, responses=BundleSerializer)
    def get(self, request: Request, slug: str, uid: str) -> Response:
        """How far an upload is, and its receipt once it is unpacked."""
        return Response(uploads.describe(get_object_or_404(self.study.bundles, uid=uid)))

    @extend_schema(
        operation_id="add_to_bundle",
        tags=TAGS,
        parameters=[OffsetSerializer],
        request={BYTES: OpenApiTypes.BINARY},
        responses=BundleSerializer,
    )
    def put(self, request: Request, slug: str, uid: str) -> Response:
        """Send the next piece, of up to 8 MiB. The last one starts the job that unpacks the bundle."""
        bundle, place = (
            get_object_or_404(self.study.bundles, uid=uid),
            self.read(OffsetSerializer, request.query_params),
        )
        try:
            return Response(uploads.describe(uploads.add_piece(bundle=bundle, content=request.body, **place)))
        except uploads.WrongOffset as error:
            raise Conflict(str(error)) from error


urlpatterns = [
    path("api/v1/studies/<str:slug>/bundles", Bundles.as_view()),
    path("api/v1/studies/<str:slug>/bundles/<str:uid>", OneBundle.as_view()),
]
