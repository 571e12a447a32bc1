"""Files of answers that were imported, and what each brought, so that one can be taken out again."""

from django.db import models
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.studies import Study


class AnswerSheet(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="answer_sheets")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=32, help_text="Of its rows: the same file again is the same sheet.")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_sheet_per_digest", fields=["study", "digest"])]

    def __str__(self) -> str:
        return self.name


class SheetRecord(models.Model):
    """An answer or a consent that a sheet has. Several sheets may have one, and it stays until the last has gone."""

    sheet = models.ForeignKey(AnswerSheet, models.CASCADE, related_name="records", db_index=False)
    record_id = models.CharField(max_length=64, db_index=True, help_text="For a held one, its id once accepted.")
    held = models.CharField(max_length=32, blank=True, help_text="The digest of its held record.")

    class Meta:
        constraints = [models.UniqueConstraint(name="once_in_a_sheet", fields=["sheet", "record_id", "held"])]
