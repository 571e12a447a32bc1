"""The names that a study's researchers want masked."""

from django.db import models

from annotation.models.studies import Study


class ListedName(models.Model):
    """Never exported or released, and shown only to researchers."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="listed_names", db_index=False)
    name = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_listed_name_each", fields=["study", "name"])]
