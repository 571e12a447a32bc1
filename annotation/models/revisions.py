"""What an item said before it was edited, and gold answers that wait for their question to come first again."""

from django.db import models
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.items import Item


class Revision(models.Model):
    """An item's words until an edit, and that edit. After a redaction the erased words are blocked out."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField(help_text="What answers that were given to these words hold as `revision`.")
    text = models.TextField()
    context = models.TextField(blank=True)
    shown = models.JSONField(default=dict)
    erased = models.JSONField(default=list, help_text="Keyed digests of redacted words, to know them in a late answer.")
    asked_again = models.BooleanField(default=False)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_revision_per_number", fields=["item", "number"])]


class ShelvedGold(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField(help_text="It answers this version's first question.")
    value = models.CharField(max_length=200)
