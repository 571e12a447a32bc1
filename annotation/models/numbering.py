"""Numbers that a restored study must not give out."""

from django.db import models

from annotation.models.studies import Study


class Floor(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="floors")
    series = models.CharField(max_length=80)
    number = models.PositiveIntegerField(help_text="The series goes on above this.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_floor_per_series", fields=["study", "series"])]
