"""Files that the sourcing methods read: corpora, seeds, adjectives and labelled sets."""

from django.db import models
from django.utils import timezone

from annotation.models.studies import Study


class SourcingFile(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="sourcing_files")
    name = models.CharField(max_length=255, help_text="As the user called it.")
    file = models.FileField()
    digest = models.CharField(max_length=64)
    size = models.BigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
