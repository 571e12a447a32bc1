"""Which of a study's words a model wrote, and who has since read and approved them."""

from django.db import models

from annotation.models.accounts import User
from annotation.models.studies import Study


class ShippedWording(models.Model):
    """Kept with the study, so that the mark outlives a later release's rewording of its templates."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="shipped_wording")
    key = models.CharField(max_length=32)
    approved_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    approved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_mark_per_wording", fields=["study", "key"])]
