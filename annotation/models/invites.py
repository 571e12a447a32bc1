"""The codes by which a phone joins a study."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study


class Invite(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="invites")
    code = models.CharField(max_length=20, unique=True, help_text="Latin digits.")
    note = models.CharField(max_length=200, blank=True)
    participant = models.ForeignKey(
        Participant, models.CASCADE, null=True, related_name="invites", help_text="Set on a personal code."
    )
    limit = models.PositiveIntegerField(null=True, blank=True, help_text="How many phones may join.")
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked = models.BooleanField(default=False)
    phones = models.ManyToManyField(Phone, related_name="invites")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("phone", args=[self.code])

    @property
    def grouped_code(self) -> str:
        size = 3 if len(self.code) % 4 else 4
        return " ".join(self.code[start : start + size] for start in range(0, len(self.code), size))

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def open(self) -> bool:
        """Whether one more phone may join. Those that have joined go on whatever this says."""
        return not (self.revoked or self.expired) and (self.limit is None or self.phones.count() < self.limit)
