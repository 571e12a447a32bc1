"""Test sets, what systems made of them, and the chain of studies that builds a new set."""

from django.db import models
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.fields import MessagesField
from annotation.models.items import Batch, Item
from annotation.models.studies import Study


class TranslationSet(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="translation_sets")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=32, help_text="Of the segments: the same files again are the same set.")
    size = models.PositiveIntegerField()
    source_language = models.CharField(max_length=20, blank=True)
    target_language = models.CharField(max_length=20, blank=True)
    segments = models.JSONField(help_text="A list for each field of mtbias's Segment, or of its Case in an audit.")
    audit = models.JSONField(default=dict, help_text="For Uthan's own set: its direction and signature.")
    matching = models.CharField(max_length=20, default="official")
    comparisons = models.JSONField(default=list, help_text="Derived: the paired tests between its systems.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_set_per_digest", fields=["study", "digest"])]

    def __str__(self) -> str:
        return self.name


class SystemOutput(models.Model):
    test_set = models.ForeignKey(TranslationSet, models.CASCADE, related_name="outputs")
    name = models.CharField(max_length=150)
    hypotheses = models.JSONField(default=list, help_text="Shorter than the set while a model is still translating.")
    scores = models.JSONField(default=list, help_text="Contrastive: (log-probability, tokens) for both references.")
    model = models.JSONField(default=dict, help_text="The name and context of a model that Uthan runs itself.")
    signatures = models.JSONField(default=dict, help_text="What made the translation, and what the scores.")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    # Derived by annotation.translation.judging.
    batch = models.OneToOneField(Batch, models.SET_NULL, null=True, related_name="+")
    summary = MessagesField(default=dict)
    contrastive = MessagesField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_output_per_name", fields=["test_set", "name"])]


class NextStep(models.Model):
    """Links a study that builds a test set to the one that takes up its results."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    following = models.OneToOneField(Study, models.CASCADE, related_name="+")


class Derivation(models.Model):
    """An item that was passed on, and the item that it became. A withdrawal follows these."""

    parent = models.ForeignKey(Item, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    given_up = models.BooleanField(default=False, help_text="Its writer declined publishing; the parent is done again.")
    to_experts = models.BooleanField(default=False, help_text="The same words, in the second round.")
    returned = models.BooleanField(default=False, help_text="The experts' labels stand as the parent's decisions.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="passed_on_once", fields=["parent", "to_experts"], condition=models.Q(given_up=False)
            )
        ]
