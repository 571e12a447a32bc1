"""Files of items, of answers and of translations."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Shape, StudyView
from annotation.api.jobs import STARTED, started
from annotation.api.takeout import RetiringSerializer, retiring
from annotation.exchange.importing.batches import imports_of
from annotation.exchange.importing.mapping import ROLES
from annotation.exchange.uploads import READING_OPTIONS, save_upload
from annotation.jobs.queueing import start_job
from annotation.models.items import Batch
from annotation.translation.forms import MATCHINGS, SetForm
from annotation.translation.reports import figures_of
from annotation.translation.sets import JUDGE, add_systems, sets_of
from mtbias.text.files.pieces import UNITS


class FileSerializer(Shape):
    file = serializers.FileField()
    sheet = serializers.CharField(required=False, help_text="Only if a workbook has several.")
    encoding = serializers.CharField(required=False, help_text="This and the next two are found if left out.")
    separator = serializers.CharField(required=False, trim_whitespace=False)
    header_row = serializers.IntegerField(required=False, min_value=0, max_value=10**6)


class ItemsFileSerializer(FileSerializer):
    source = serializers.CharField(default="", help_text="By default, the file's name.")  # type: ignore[assignment]
    licence = serializers.CharField(default="")
    credit = serializers.CharField(default="")
    split = serializers.ChoiceField(UNITS, required=False, help_text="Make an item of each of these in a text.")
    mask = serializers.BooleanField(default=False, help_text="Mask links, handles, emails, numbers and listed names.")
    names = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="To add to the study's list. They imply `mask`."
    )
    update = serializers.BooleanField(default=False, help_text="Change the items that have these ids.")  # type: ignore[assignment]
    dry_run = serializers.BooleanField(default=False)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {f"{role}_column": serializers.CharField(required=False) for role in ROLES}


class AnswersFileSerializer(FileSerializer):
    version = serializers.IntegerField(required=False, min_value=1, max_value=10**6, help_text="Of the design.")


class ImportSerializer(serializers.ModelSerializer[Batch]):
    number = serializers.IntegerField(source="pk")
    source = serializers.CharField(source="source.name")  # type: ignore[assignment]

    class Meta:
        model = Batch
        fields = ("number", "source", "created_at")


class TranslationFilesSerializer(Shape):
    """Describes the fields of `SetForm`, which checks them."""

    hypothesis = serializers.FileField(help_text="The system's output, a translation on each line.")
    name = serializers.CharField(required=False, help_text="The system's.")
    source = serializers.FileField(required=False)  # type: ignore[assignment]
    reference = serializers.FileField(required=False)
    contrastive = serializers.FileField(required=False)
    table = serializers.FileField(required=False, help_text="The whole set, in place of those three.")
    scores = serializers.FileField(required=False, help_text="Contrastive scores.")
    matching = serializers.ChoiceField([name for name, _ in MATCHINGS], required=False)


class TranslationSetsSerializer(Shape):
    sets = serializers.ListField(child=serializers.DictField())


class ImportingView(StudyView):
    def upload(self, given: dict[str, Any]) -> dict[str, Any]:
        """Takes the file, and how to read it, out of `given`."""
        reading = {name: given.pop(name) for name in READING_OPTIONS if name in given}
        return {"upload": save_upload(study=self.study, file=given.pop("file")).token, "reading": reading}

    def import_items(self, given: dict[str, Any]) -> Response:
        columns = {role: given.pop(f"{role}_column", None) for role in ROLES}
        params = self.upload(given) | {"columns": columns, "options": given}
        return started(start_job(kind="import", study=self.study, params=params, by=self.user))


class FileView(ImportingView):
    parser_classes = [MultiPartParser]


class Imports(FileView):
    @extend_schema(operation_id="list_imports", responses=ImportSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The imports of items so far."""
        return self.page_of(imports_of(self.study).select_related("source"), ImportSerializer)

    @extend_schema(operation_id="import_items", request=ItemsFileSerializer, responses=STARTED)
    def post(self, request: Request, slug: str) -> Response:
        """Import a file of items. The job's result has `added`, `duplicates` and `rejected`."""
        return self.import_items(self.read(ItemsFileSerializer))


class OneImport(StudyView):
    @extend_schema(operation_id="undo_import", parameters=[RetiringSerializer], responses=STARTED)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Undo an import."""
        params = {"batch": get_object_or_404(imports_of(self.study), pk=number).pk, "retire": retiring(request)}
        return started(start_job(kind="undo-import", study=self.study, params=params, by=self.user, merge=True))


class AnswerImports(FileView):
    @extend_schema(operation_id="import_answers", request=AnswersFileSerializer, responses=STARTED)
    def post(self, request: Request, slug: str) -> Response:
        """Import a sheet with the columns `item`, `annotator`, and one for each question."""
        given = self.read(AnswersFileSerializer)
        return started(
            start_job(kind="import-answers", study=self.study, params=self.upload(given) | given, by=self.user)
        )


class Translations(FileView):
    @extend_schema(operation_id="get_translation_reports", responses=TranslationSetsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The evaluator's figures for each test set and system."""
        return Response({"sets": [figures_of(stored) for stored in sets_of(self.study)]})

    @extend_schema(operation_id="add_translations", request=TranslationFilesSerializer, responses=STARTED)
    def post(self, request: Request, slug: str) -> Response:
        """Judge a system's output against a test set, in a study from the template `mt-gender-check`."""
        form = SetForm(request.POST, request.FILES)
        self.check(form)
        test_set, system = form.read()
        matching = form.cleaned_data["matching"]
        added = add_systems(study=self.study, test_set=test_set, systems=[system], matching=matching, by=self.user)
        params = {"set": added.pk, "translate": system.name if system.model else ""}
        return started(start_job(kind=JUDGE, study=self.study, params=params, by=self.user))
