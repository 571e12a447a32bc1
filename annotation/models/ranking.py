"""A study's ranking, what it is made from, and who holds which items."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.items import Item
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study


class Ranking(models.Model):
    """Built aside, page by page, and then made current. Everything here can be rebuilt."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="rankings")
    current = models.BooleanField(default=False)
    signature = models.TextField()
    lanes = models.JSONField(default=list, help_text="For each thing sought, what its score is a sum of.")
    shortlist = models.JSONField(default=list, help_text="The best open items, before any language model's say.")
    items = models.PositiveIntegerField()
    labels = models.PositiveIntegerField(default=0, help_text="Labelled items that it learned from.")
    answers = models.PositiveIntegerField(default=0, help_text="The answers behind those labels.")
    open_pages = models.PositiveIntegerField(help_text="The leading pages, which hold the items that were open.")
    last_item = models.BigIntegerField()
    last_answer = models.BigIntegerField()
    goals = models.CharField(max_length=40, help_text="What decided which items were there and open.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_current_ranking", fields=["study"], condition=models.Q(current=True))
        ]

    @property
    def slopes(self) -> dict[str, float]:
        """By scorer: how far the score rises with that scorer's value."""
        return {name: slope for lane in self.lanes for name, slope in lane["slopes"].items()}


class RankingPage(models.Model):
    """A run of items as packed arrays: a row for each item would make every refit a long write."""

    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="pages", db_index=False)
    number = models.PositiveIntegerField()
    entries = models.BinaryField(help_text="See annotation.ranking.standings.ENTRY.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_page_per_number", fields=["ranking", "number"])]


class ScorerChoice(models.Model):
    """The scorers that a researcher picked. A study with no such row blends all that it has."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    names = models.JSONField()


class Seeks(models.TextChoices):
    BOTH = "both", _("Stereotypes and abuse, dealt in turn")
    STEREOTYPES = "stereotypes", _("Stereotypes: sayings about what a gender is or should do")
    ABUSE = "abuse", _("Abuse: insults and obscenity")
    ANY = "any", _("Any bias, in one ranking")


class Aim(models.Model):
    """What a study looks for, and what its researchers have told the ranker. A study with no row has the defaults."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    seeks = models.CharField(max_length=12, choices=Seeks, default=Seeks.BOTH)
    seeds = models.JSONField(default=list, help_text="Sentences like those sought.")
    words = models.JSONField(default=list, help_text="Words, as of a dialect, that raise an item.")
    prompt = models.TextField(blank=True, help_text="For the language model; empty for the usual one.")
    consulted = models.TextField(blank=True, help_text="The signature of the language model's ratings, if any.")

    @classmethod
    def of(cls, study: Study) -> "Aim":
        return cls.objects.filter(study=study).first() or cls(study=study)


class Limits(models.Model):
    """What a person chose not to be shown, or what a field session's plan keeps from one of its phones."""

    participant = models.OneToOneField(Participant, models.CASCADE, null=True, related_name="limits")
    phone = models.OneToOneField(Phone, models.CASCADE, null=True, related_name="limits")
    without = models.JSONField(default=list, help_text="Any of annotation.ranking.limits.BARRIERS.")


class SlowScores(models.Model):
    """A neural scorer's values for some items, kept because they take long to make."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    scorer = models.CharField(max_length=64, help_text="The digest of its scorer.json.")
    entries = models.BinaryField()


class Lease(models.Model):
    """An item handed to a person, or to a phone at a field session. It only lowers the item's priority (rule 4)."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="+", db_index=False)
    participant = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="+", db_index=False)
    phone = models.ForeignKey(Phone, models.CASCADE, null=True, related_name="+", db_index=False)
    people = models.PositiveSmallIntegerField(default=1, help_text="The answers that it is expected to bring.")
    firm = models.BooleanField(help_text="About to be shown, and not only held in reserve against a lost signal.")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_lease_per_person", fields=["participant", "item"]),
            models.UniqueConstraint(name="one_lease_per_phone", fields=["phone", "item"]),
        ]
        indexes = [
            models.Index(name="lease_by_item", fields=["item", "expires_at"]),
            # Reserves are twenty to one, and a head must not have to read past them.
            models.Index(name="firm_lease_by_item", fields=["item", "expires_at"], condition=models.Q(firm=True)),
        ]
