"""Frozen datasets, and who has something in each."""

from django.db import models
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.people import Participant
from annotation.models.studies import Study


class Release(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="releases")
    number = models.PositiveIntegerField()
    summary = models.JSONField(help_text="What its release.json says: the options, and the counts.")
    file = models.FileField(max_length=200, blank=True, help_text="A zip archive; empty once recalled.")
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    participants = models.ManyToManyField(Participant, related_name="releases", help_text="Not their pseudonyms in it.")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    recalled_at = models.DateTimeField(null=True, help_text="When someone in it withdrew.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_release_per_number", fields=["study", "number"])]

    @property
    def name(self) -> str:
        return f"{self.study.slug}-release-{self.number}"
