"""Items sent as JSON, which go through the same import as a file."""

import json
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.imports import ImportingView, ItemsFileSerializer
from annotation.api.jobs import STARTED
from annotation.exchange.uploads import READING_OPTIONS
from mtbias.errors import UserError


class NewItemsSerializer(ItemsFileSerializer):
    def get_fields(self) -> dict[str, Any]:
        kept = {name: field for name, field in super().get_fields().items() if name not in ("file", *READING_OPTIONS)}
        items = serializers.ListField(
            child=serializers.JSONField(), min_length=1, help_text="Texts, or objects that are read as a file's rows."
        )
        return {"items": items, **kept, "source": serializers.CharField(default="api")}


class AddingItems(ImportingView):
    @extend_schema(operation_id="add_items", request=NewItemsSerializer, responses=STARTED)
    def post(self, request: Request, slug: str) -> Response:
        """Add items. The job's result has `added`, `duplicates` and `rejected`."""
        given = self.read(NewItemsSerializer)
        rows = [{"text": one} if isinstance(one, str) else one for one in given.pop("items")]
        if wrong := [place for place, row in enumerate(rows, 1) if not isinstance(row, dict)]:
            raise UserError(f"Item {wrong[0]:,} is neither a text nor an object.")
        file = SimpleUploadedFile("items.jsonl", "".join(json.dumps(row) + "\n" for row in rows).encode())
        return self.import_items(given | {"file": file})
