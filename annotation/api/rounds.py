"""A second round. Its figures are in the report, and a sending is taken out of the experts' study."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Shape, StudyView
from annotation.api.items import FilterSerializer
from annotation.api.jobs import STARTED, started
from annotation.jobs.queueing import start_job
from annotation.quality.filters import ItemFilter
from annotation.rounds.returning import return_labels, take_back_labels
from annotation.rounds.sending import check_sending
from annotation.rounds.tasks import SEND
from annotation.studies.creating import MOST_LABELS


class SendingSerializer(Shape):
    filters = FilterSerializer(required=False, help_text="As for the list of items. By default, every item.")
    labels_per_item = serializers.IntegerField(
        required=False, min_value=1, max_value=MOST_LABELS, help_text="When the experts' study is made. By default, 1."
    )


class TakenBackSerializer(Shape):
    items = serializers.IntegerField()


class ReturnedSerializer(Shape):
    items = serializers.IntegerField(help_text="Returned for the first time.")
    before = serializers.IntegerField(help_text="Returned earlier.")
    unclear = serializers.IntegerField(help_text="Answered, with no clear label.")
    overruled = serializers.IntegerField(help_text="Labels on which a researcher's own decision differs, and stands.")


class Sendings(StudyView):
    @extend_schema(operation_id="send_to_experts", request=SendingSerializer, responses=STARTED)
    def post(self, request: Request, slug: str) -> Response:
        """Send items to a linked study for experts, which the job's result names. An item is sent once."""
        given = self.read(SendingSerializer)
        check_sending(self.study, self.user)
        params = given | {"filters": ItemFilter.from_params(given.get("filters", {})).as_params()}
        return started(start_job(kind=SEND, study=self.study, params=params, by=self.user, merge=True))


class ExpertsLabels(StudyView):
    @extend_schema(operation_id="return_labels", request=None, responses=ReturnedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Make the experts' labels decisions of this study."""
        return Response(return_labels(study=self.study, by=self.user).as_json())

    @extend_schema(operation_id="take_back_labels", responses={200: TakenBackSerializer})
    def delete(self, request: Request, slug: str) -> Response:
        """Take back all that was returned."""
        return Response({"items": take_back_labels(study=self.study, by=self.user)})
