"""Exports and releases."""

from dataclasses import asdict

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import audit
from annotation.api.base import Shape, StudyView
from annotation.api.errors import Conflict
from annotation.api.items import FilterSerializer
from annotation.api.jobs import STARTED, started
from annotation.api.studies import LabelsSerializer
from annotation.exchange.exporting.downloads import download_name, ready_file, start_export
from annotation.exchange.exporting.formats import FORMATS, ITEMS, ROWS
from annotation.exchange.releases.options import LICENCES, next_options
from annotation.exchange.releases.recalling import why_recalled
from annotation.jobs.queueing import start_job
from annotation.models.releases import Release
from annotation.models.studies import Role
from annotation.quality.methods import METHODS
from annotation.storage import open_erasable

BYTES = "application/octet-stream"
A_FILE = {(200, BYTES): OpenApiTypes.BINARY}


class ExportSerializer(LabelsSerializer):
    format = serializers.ChoiceField(list(FORMATS), default="jsonl")
    rows = serializers.ChoiceField(list(ROWS), default=ITEMS)
    filters = FilterSerializer(required=False, help_text="The same as for listing items.")


class NewReleaseSerializer(Shape):
    """What is not given is as in the last release. Only `written`, `voices` and `extra_data` are then false."""

    labels = serializers.ChoiceField(list(METHODS), required=False)
    licence = serializers.ChoiceField(list(LICENCES), required=False)
    creator = serializers.CharField(max_length=200, required=False)
    seed = serializers.IntegerField(min_value=0, max_value=2**31, required=False)
    dev = serializers.FloatField(min_value=0, max_value=1, required=False)
    test = serializers.FloatField(min_value=0, max_value=1, required=False)
    leave_out = serializers.ListField(child=serializers.CharField(), required=False, help_text="Sources, by name.")
    written = serializers.BooleanField(required=False, help_text="Include what people wrote in their own words.")
    voices = serializers.BooleanField(required=False)
    extra_data = serializers.BooleanField(required=False)


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    class Meta:
        model = Release
        fields = ("number", "summary", "left_out", "size", "sha256", "created_at", "recalled_at", "recalled_for")


class Exports(StudyView):
    @extend_schema(operation_id="export", request=ExportSerializer, responses=STARTED)
    def post(self, request: Request, slug: str) -> Response:
        """Export items with their labels, or every single answer."""
        return started(start_export(study=self.study, by=self.user, **self.read(ExportSerializer)))


class Download(StudyView):
    reading = Role.RESEARCHER

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[object, str]:  # type: ignore[override]
        """Whatever the client accepts, it gets the file, or an error in JSON."""
        return super().perform_content_negotiation(request, force=True)


class ExportFile(Download):
    @extend_schema(operation_id="download_export", responses=A_FILE)
    def get(self, request: Request, slug: str, number: int) -> FileResponse:
        """The file that the export job of this number wrote."""
        job = get_object_or_404(self.study.jobs, pk=number, kind="export")
        if (path := ready_file(job)) is None:
            raise Conflict("The export is still being made." if job.active else "There is no file now. Export again.")
        audit.record(by=self.user, action="export.downloaded", study=self.study, subject=download_name(job))
        return FileResponse(open_erasable(path), as_attachment=True, filename=download_name(job), content_type=BYTES)


class Releases(StudyView):
    reading = Role.RESEARCHER

    @extend_schema(operation_id="list_releases", responses=ReleaseSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The study's releases."""
        return self.page_of(self.study.releases.all(), ReleaseSerializer)

    @extend_schema(
        operation_id="freeze_release", request=NewReleaseSerializer, responses=STARTED, extensions={"x-role": "admin"}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Freeze a release."""
        if not self.user.is_superuser:
            raise PermissionDenied("Only an admin freezes a release.")
        params = asdict(next_options(self.study, **self.read(NewReleaseSerializer)))
        return started(start_job(kind="release", study=self.study, params=params, by=self.user, merge=True))


class ReleaseFile(Download):
    @extend_schema(operation_id="download_release", responses=A_FILE)
    def get(self, request: Request, slug: str, number: int) -> FileResponse:
        """A release, as a ZIP archive."""
        release = get_object_or_404(self.study.releases, number=number)
        if why := why_recalled(release):
            raise NotFound(why)
        audit.record(by=self.user, action="release.downloaded", study=self.study, subject=number)
        return FileResponse(
            release.file.open("rb"), as_attachment=True, filename=f"{release.name}.zip", content_type=BYTES
        )
