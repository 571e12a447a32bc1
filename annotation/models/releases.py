"""Frozen datasets, and who has something in each."""

from django.db import models
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.items import Item
from annotation.models.people import Participant
from annotation.models.studies import Study


class Recall(models.TextChoices):
    WITHDRAWAL = "withdrawal"
    CONSENT = "consent"
    REDACTION = "redaction"
    DELETION = "deletion"


class Release(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="releases")
    number = models.PositiveIntegerField()
    summary = models.JSONField(help_text="What its release.json says: the options, and the counts.")
    file = models.FileField(max_length=200, blank=True, help_text="A zip archive; empty once recalled.")
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    participants = models.ManyToManyField(Participant, related_name="releases", help_text="Not their pseudonyms in it.")
    items = models.ManyToManyField(Item, related_name="releases", help_text="Those whose words it holds.")
    left_out = models.JSONField(default=list, help_text="Sources, by name. Its files do not name them.")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    recalled_at = models.DateTimeField(null=True)
    recalled_for = models.CharField(max_length=12, choices=Recall, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_release_per_number", fields=["study", "number"])]

    @property
    def name(self) -> str:
        return f"{self.study.slug}-release-{self.number}"

    def known_in(self, study: Study) -> str:
        """Its number, or its whole name where that would be taken for another study's."""
        return str(self.number) if self.study_id == study.pk else self.name
