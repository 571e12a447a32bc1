"""Mending one item, or all that pass a filter."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Shape, StudyView
from annotation.api.items import FilterSerializer
from annotation.mending import actions
from annotation.mending.actions import Change, Mended
from annotation.models.items import Item
from annotation.quality.filters import ItemFilter, filtered_item_ids
from mtbias.errors import UserError


class ChangeSerializer(Shape):
    action = serializers.ChoiceField(["edit", "redact", "retire", "restore", "gold", "ask-more"])
    words = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="To edit or redact: the words to look for."
    )
    replacement = serializers.CharField(default=actions.GAP, allow_blank=True, help_text="What takes their place.")
    ask_again = serializers.BooleanField(default=False, help_text="Keep the answers so far, but no longer count them.")
    value = serializers.CharField(required=False, allow_blank=True, help_text="For gold; empty removes it.")
    explanation = serializers.CharField(required=False, allow_blank=True, help_text="For gold; annotators may read it.")
    people = serializers.IntegerField(default=1, help_text="How many more to ask; 0 goes back to the study's goal.")


class ItemChangeSerializer(ChangeSerializer):
    def get_fields(self) -> dict[str, Any]:
        # Not class attributes: a serializer has a `context` of its own.
        return super().get_fields() | {
            "text": serializers.CharField(required=False, trim_whitespace=False, help_text="In place of `words`."),
            "context": serializers.CharField(required=False, trim_whitespace=False, allow_blank=True),
        }


class ItemsChangeSerializer(ChangeSerializer):
    filter = FilterSerializer(help_text="As for listing items. An empty one is every item.")


class MendedSerializer(Shape):
    changed = serializers.IntegerField()
    summary = serializers.CharField()
    releases = serializers.ListField(child=serializers.IntegerField(), help_text="Those that were recalled.")
    warnings = serializers.ListField(child=serializers.CharField())


class _Mending(StudyView):
    def mend(self, ids: list[int], given: dict[str, Any], item: Item | None = None) -> Response:
        return Response(actions.finish(self.study, self._act(ids, given, item)).as_json())

    def _act(self, ids: list[int], given: dict[str, Any], item: Item | None) -> Mended:
        study, by, action = self.study, self.user, given["action"]
        if action in ("retire", "restore"):
            return (actions.retire if action == "retire" else actions.restore)(study=study, item_ids=ids, by=by)
        if action == "ask-more":
            return actions.ask_more(study=study, item_ids=ids, people=given["people"], by=by)
        if action == "gold":
            if "value" not in given:
                raise UserError("Give the gold answer as `value`.")
            return actions.set_gold(
                study=study, item_ids=ids, value=given["value"], explanation=given.get("explanation"), by=by
            )
        changes: list[Change]
        if item and given.keys() & {"text", "context"}:
            changes = [(item, given.get("text"), given.get("context"))]
        else:
            changes = actions.replacing(study, ids, given.get("words", ()), given["replacement"])
        if action == "redact":
            return actions.redact(study=study, changes=changes, ask_again=given["ask_again"], by=by)
        return actions.edit(changes=changes, ask_again=given["ask_again"], by=by)


class ChangeItem(_Mending):
    @extend_schema(operation_id="change_item", request=ItemChangeSerializer, responses=MendedSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Edit, redact, retire or restore an item, set its gold, or ask more people about it."""
        return self.mend([number], self.read(ItemChangeSerializer), get_object_or_404(self.study.items, pk=number))


class ChangeItems(_Mending):
    @extend_schema(operation_id="change_items", request=ItemsChangeSerializer, responses=MendedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """The same for every item that passes a filter."""
        given = self.read(ItemsChangeSerializer)
        # A misspelt filter would otherwise pass every item.
        if unknown := sorted(set(request.data["filter"]) - set(FilterSerializer().fields)):  # type: ignore[call-overload]
            raise UserError("There is no filter named {name}.", name=ascii(unknown[0]))
        return self.mend(filtered_item_ids(study=self.study, wanted=ItemFilter.from_params(given["filter"])), given)
