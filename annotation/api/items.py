"""Items, their labels, and samples of them."""

from bisect import bisect_left
from typing import Any

from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.adding import AddingItems
from annotation.api.base import Paging, Shape, StudyView
from annotation.models.items import Item, Origin
from annotation.models.quality import Sample, Selection
from annotation.quality.decisions import LONGEST_NOTE, decide
from annotation.quality.filters import STATES, ItemFilter, filtered_item_ids
from annotation.quality.progress import settled_items
from annotation.quality.sampling import LARGEST_SAMPLE, freeze_samples, remove_sample
from annotation.ranking.standings import current_standings
from mtbias.errors import UserError


class FilterSerializer(Shape):
    def get_fields(self) -> dict[str, Any]:
        # Not class attributes: `source` and `label` are also the names of a field's own settings.
        return {
            "q": serializers.CharField(
                required=False, help_text="Words that must all be in the text, or an item's id."
            ),
            "inside": serializers.BooleanField(required=False, help_text="Find the words inside longer words too."),
            "source": serializers.CharField(required=False),
            "sample": serializers.IntegerField(required=False, min_value=1, max_value=10**14),
            "label": serializers.CharField(required=False, help_text="An answer to the first question, or `(none)`."),
            "state": serializers.ChoiceField(list(STATES), required=False),
            "min_score": serializers.FloatField(required=False),
            "max_score": serializers.FloatField(required=False),
        }


class OriginSerializer(serializers.ModelSerializer[Origin]):
    id = serializers.CharField(source="ident")
    source = serializers.CharField(source="batch.source.name")  # type: ignore[assignment]
    method = serializers.CharField(source="batch.method")

    class Meta:
        model = Origin
        fields = ("id", "source", "method")


class ItemSerializer(serializers.ModelSerializer[Item]):
    number = serializers.IntegerField(source="pk", help_text="Uthan's own, as routes take it.")
    id = serializers.CharField(source="ident", help_text="The user's own.")
    origins = OriginSerializer(many=True)
    score = serializers.SerializerMethodField()
    rank = serializers.SerializerMethodField()

    class Meta:
        model = Item
        fields = (
            *("number", "id", "text", "context", "shown", "data", "gold", "origins", "score", "rank"),
            *("label", "decision", "disputed", "people", "needs", "retired", "revision"),
        )

    def get_score(self, item: Item) -> float | None:
        return self.context["standings"].of(item.pk)[0]

    def get_rank(self, item: Item) -> int | None:
        return self.context["standings"].of(item.pk)[1]


class DecisionSerializer(Shape):
    value = serializers.CharField(allow_blank=True, help_text="An answer to the question; empty takes it back.")
    question = serializers.CharField(required=False, help_text="Its name. By default, the first question.")
    note = serializers.CharField(default="", allow_blank=True, max_length=LONGEST_NOTE)


class SampleSerializer(serializers.ModelSerializer[Sample]):
    number = serializers.IntegerField(source="pk")
    source = serializers.CharField(source="source.name")  # type: ignore[assignment]
    size = serializers.IntegerField()

    class Meta:
        model = Sample
        fields = ("number", "source", "method", "selection", "seed", "size")


class NewSamplesSerializer(Shape):
    sources = serializers.ListField(child=serializers.CharField(), required=False, help_text="By default, all.")
    selection = serializers.ChoiceField(Selection.values)
    size = serializers.IntegerField(min_value=1, max_value=LARGEST_SAMPLE, help_text="From each source and method.")
    seed = serializers.IntegerField(min_value=0, max_value=2**31 - 1, default=0)


class FrozenSerializer(Shape):
    samples = SampleSerializer(many=True)


class ItemView(StudyView):
    def items(self) -> QuerySet[Item]:
        return settled_items(self.study).prefetch_related("origins__batch__source")

    def one(self, number: int) -> Response:
        item = get_object_or_404(self.items(), pk=number)
        return Response(ItemSerializer(item, context={"standings": current_standings(self.study)}).data)


class Items(AddingItems, ItemView):
    @extend_schema(operation_id="list_items", parameters=[FilterSerializer], responses=ItemSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The items, filtered as on the items page."""
        items, wanted = self.items(), ItemFilter.from_params(self.read(FilterSerializer, request.query_params))
        if wanted.as_params():
            # Only the ids near the cursor go to the database, which could not take a million.
            ids, cursor = filtered_item_ids(study=self.study, wanted=wanted), Paging().decode_cursor(request)
            place, reach = bisect_left(ids, int(cursor.position or 0)) if cursor else 0, (Paging.max_page_size or 0) + 2
            items = items.filter(pk__in=ids[max(place - reach, 0) : place + reach])
        return self.page_of(items, ItemSerializer, standings=current_standings(self.study))


class OneItem(ItemView):
    @extend_schema(operation_id="get_item", responses=ItemSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """One item."""
        return self.one(number)


class Decide(ItemView):
    @extend_schema(operation_id="decide_item", request=DecisionSerializer, responses=ItemSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Settle an item's label. No answer is changed."""
        decide(item=get_object_or_404(self.study.items, pk=number), by=self.user, **self.read(DecisionSerializer))
        return self.one(number)


class Samples(StudyView):
    def samples(self) -> QuerySet[Sample]:
        return Sample.objects.filter(source__study=self.study).select_related("source").annotate(size=Count("items"))

    @extend_schema(operation_id="list_samples", responses=SampleSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The frozen samples."""
        return self.page_of(self.samples(), SampleSerializer)

    @extend_schema(operation_id="freeze_samples", request=NewSamplesSerializer, responses={201: FrozenSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Freeze a sample of each source, to be answered first."""
        given, sources = self.read(NewSamplesSerializer), {one.name: one for one in self.study.sources.all()}
        names = given.pop("sources", sources)
        if unknown := [name for name in names if name not in sources]:
            raise UserError('The study has no source named "{name}".', name=unknown[0])
        made = freeze_samples(study=self.study, sources=[sources[name] for name in names], by=self.user, **given)
        frozen = self.samples().filter(pk__in=[sample.pk for sample in made]).order_by("pk")
        return Response(FrozenSerializer({"samples": frozen}).data, status=201)


class OneSample(StudyView):
    @extend_schema(operation_id="remove_sample", responses={204: None})
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Remove a sample. Its answers stay."""
        remove_sample(sample=get_object_or_404(Sample, source__study=self.study, pk=number), by=self.user)
        return Response(status=204)
