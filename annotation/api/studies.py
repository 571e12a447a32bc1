"""Studies, their designs, and their reports."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import ApiView, Shape, StudyView
from annotation.api.jobs import STARTED, started
from annotation.design.parts import check_design
from annotation.models.studies import Questionnaire, Status, Study
from annotation.quality.methods import MAJORITY, METHODS
from annotation.quality.report import PARTS, report_of
from annotation.quality.snapshots import latest_snapshot
from annotation.studies.catalogue import template_names
from annotation.studies.creating import MOST_LABELS, create_study
from annotation.studies.drafts import publish_draft, save_draft
from annotation.studies.managing import SETTINGS, change_settings, set_status
from annotation.web.access import studies_of


class StudySerializer(serializers.ModelSerializer[Study]):
    class Meta:
        model = Study
        fields = ("slug", "template", "status", "version", *SETTINGS, "random_every", "seed", "simulated", "created_at")


class NewStudySerializer(Shape):
    slug = serializers.CharField(max_length=60, help_text="Letters, digits and hyphens.")
    template = serializers.ChoiceField(template_names(), default="bias-check")
    title = serializers.CharField(max_length=200, default="", allow_blank=True)
    labels_per_item = serializers.IntegerField(min_value=1, max_value=MOST_LABELS, default=3)
    practice = serializers.BooleanField(default=True, help_text="False leaves out the story and the practice items.")
    status = serializers.ChoiceField([Status.DRAFT, Status.OPEN], default=Status.OPEN)
    design = serializers.DictField(required=False, help_text="In place of the template's.")


class StudyChangeSerializer(serializers.ModelSerializer[Study]):
    class Meta:
        model = Study
        fields = ("status", *SETTINGS)
        extra_kwargs = {name: {"required": False} for name in fields} | {
            "daily_cap": {"required": False, "max_value": 10**6}
        }


class DesignSerializer(serializers.ModelSerializer[Questionnaire]):
    design = serializers.DictField(source="content", help_text="As in a study's design file.")

    class Meta:
        model = Questionnaire
        fields = ("version", "published_at", "design")
        read_only_fields = ("version", "published_at")


class VersionSerializer(Shape):
    version = serializers.IntegerField(min_value=1, required=False, help_text="By default, the one in use.")


class LabelsSerializer(Shape):
    labels = serializers.ChoiceField(list(METHODS), default=MAJORITY)


class Studies(ApiView):
    @extend_schema(operation_id="list_studies", responses=StudySerializer(many=True))
    def get(self, request: Request) -> Response:
        """The studies that you are in."""
        return self.page_of(studies_of(self.user), StudySerializer)

    @extend_schema(operation_id="create_study", request=NewStudySerializer, responses={201: StudySerializer})
    def post(self, request: Request) -> Response:
        """Make a study, with you as its owner."""
        if not (self.user.may_create_studies or self.user.is_superuser):
            raise PermissionDenied("An admin has not allowed your account to make studies.")
        given = self.read(NewStudySerializer)
        if "design" in given:
            given["design"] = check_design(given["design"])
        return Response(StudySerializer(create_study(**given, by=self.user)).data, status=201)


class OneStudy(StudyView):
    reading = None

    @extend_schema(operation_id="get_study", responses=StudySerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A study's status and settings."""
        return Response(StudySerializer(self.study).data)

    @extend_schema(operation_id="change_study", request=StudyChangeSerializer, responses=StudySerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change its settings, or open, pause or close it."""
        given = self.read(StudyChangeSerializer)
        with transaction.atomic():
            set_status(study=self.study, status=given.pop("status", self.study.status), by=self.user)
            change_settings(study=self.study, by=self.user, **given)
        return Response(StudySerializer(self.study).data)


class StudyDesign(StudyView):
    def _version(self, version: int | None = None) -> Response:
        return Response(
            DesignSerializer(get_object_or_404(self.study.questionnaires, version=version or self.study.version)).data
        )

    @extend_schema(operation_id="get_design", parameters=[VersionSerializer], responses=DesignSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A published version of the design."""
        return self._version(**self.read(VersionSerializer, request.query_params))

    @extend_schema(operation_id="publish_design", request=DesignSerializer, responses=DesignSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Publish a design as the next version, unless it is the one in use. It replaces any unpublished draft."""
        design = check_design(self.read(DesignSerializer)["content"])
        with transaction.atomic():
            save_draft(study=self.study, design=design, by=self.user)
            if self.study.draft:
                publish_draft(study=self.study, by=self.user)
        return self._version()


class Report(StudyView):
    @extend_schema(operation_id="get_report", parameters=[LabelsSerializer], responses={200: dict[str, Any], **STARTED})
    def get(self, request: Request, slug: str) -> Response:
        """Progress, yield and agreement, as `uthan report` prints them.

        A large study's figures come from a worker: `stale` is true while they lag behind its answers, and until there
        are any the reply is 202, with the job.
        """
        labels = self.read(LabelsSerializer, request.query_params)["labels"]
        latest = latest_snapshot(self.study, *PARTS)
        if latest.content is None and latest.job:
            return started(latest.job)
        return Response(report_of(self.study, latest.content, labels) | {"stale": latest.stale})
