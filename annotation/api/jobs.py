"""Following, cancelling and retrying jobs, and starting those that rank or find items."""

from typing import Any

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import audit
from annotation.api.base import Shape, StudyView
from annotation.api.errors import Conflict
from annotation.jobs.kinds import KINDS
from annotation.jobs.queueing import cancel_job, retry_job
from annotation.models.jobs import Job
from annotation.models.ranking import Seeks
from annotation.ranking.aims import set_aim
from annotation.ranking.choices import choose_scorers
from annotation.ranking.jobs import request_ranking
from annotation.sourcing.forms import MethodForm
from annotation.sourcing.methods import METHODS
from annotation.sourcing.starting import start_method


class JobSerializer(serializers.ModelSerializer[Job]):
    number = serializers.IntegerField(source="pk")
    active = serializers.BooleanField(help_text="False once it is done, failed or cancelled.")
    result = serializers.DictField()

    class Meta:
        model = Job
        fields = ("number", "kind", "state", "active", "done", "total", "result", "error", "created_at", "finished_at")


STARTED = {202: JobSerializer}


def started(job: Job) -> Response:
    return Response(JobSerializer(job).data, status=202)


class RankingSerializer(Shape):
    scorers = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="Rank by these from now on; none blends all that it has.",
    )
    seeks = serializers.ChoiceField(Seeks.values, required=False, help_text="What the ranking looks for from now on.")
    seeds = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Sentences like those sought."
    )
    words = serializers.ListField(child=serializers.CharField(), required=False, help_text="Words that mark them.")


class Jobs(StudyView):
    @extend_schema(operation_id="list_jobs", responses=JobSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The study's jobs."""
        return self.page_of(self.study.jobs.filter(parent=None).defer("params", "checkpoint"), JobSerializer)


class OneJob(StudyView):
    @extend_schema(operation_id="get_job", responses=JobSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """A job's progress, and its result or error."""
        return Response(JobSerializer(get_object_or_404(self.study.jobs, pk=number)).data)


class Cancel(StudyView):
    @extend_schema(operation_id="cancel_job", request=None, responses=JobSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Stop a job."""
        job = get_object_or_404(self.study.jobs, pk=number, parent=None)
        if not cancel_job(job=job):
            raise Conflict("The job has already ended.")
        audit.record(by=self.user, action="job.cancelled", study=self.study, subject=job.pk, kind=job.kind)
        return Response(JobSerializer(Job.objects.get(pk=job.pk)).data)


class Retry(StudyView):
    @extend_schema(operation_id="retry_job", request=None, responses=STARTED)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Queue a failed or cancelled job again."""
        job = get_object_or_404(self.study.jobs, pk=number, parent=None, kind__in=KINDS)
        if not retry_job(job=job):
            raise Conflict("Only a job that failed or was cancelled can be tried again.")
        audit.record(by=self.user, action="job.retried", study=self.study, subject=job.pk, kind=job.kind)
        return started(Job.objects.get(pk=job.pk))


class Rankings(StudyView):
    @extend_schema(operation_id="rank", request=RankingSerializer, responses=STARTED)
    def post(self, request: Request, slug: str) -> Response:
        """Rank the items now."""
        aim = self.read(RankingSerializer)
        with transaction.atomic():
            if (names := aim.pop("scorers", None)) is not None:
                choose_scorers(study=self.study, names=names)
                audit.record(by=self.user, action="ranking.scorers_chosen", study=self.study, scorers=names)
            if aim:
                set_aim(study=self.study, **aim)
                audit.record(by=self.user, action="ranking.aimed", study=self.study)
        return started(request_ranking(study=self.study, by=self.user))


class Method(StudyView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="start_method",
        parameters=[OpenApiParameter("name", str, "path", enum=list(METHODS))],
        request={"multipart/form-data": {"type": "object", "additionalProperties": {"type": "string"}}},
        responses=STARTED,
    )
    def post(self, request: Request, slug: str, name: str) -> Response:
        """Run one of the methods that find text.

        The fields are those of the method's page, and have its defaults. A file goes in `corpus_upload`,
        `seeds_upload`, `labels_upload`, `originals_upload` or `adjectives_upload`.
        """
        if name not in METHODS:
            raise Http404
        blank = MethodForm(study=self.study, method=METHODS[name])
        if unknown := [field for field in request.data if field not in blank.fields]:
            known = ", ".join(blank.fields)
            raise serializers.ValidationError({field: [f"The method has only: {known}."] for field in unknown})
        values: dict[str, Any] = {field.name: field.initial for field in blank if field.initial is not None}
        form = MethodForm(values | request.POST.dict(), request.FILES, study=self.study, method=METHODS[name])
        self.check(form)
        chosen = {"settings": form.settings_chosen(), "files": form.files_chosen(), "choices": form.choices_made()}
        return started(start_method(study=self.study, method=name, by=self.user, **chosen))
