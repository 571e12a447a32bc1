"""Researchers' decisions, frozen samples, and the figures last worked out for a study."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.items import Item, Source
from annotation.models.studies import Study


class Decision(models.Model):
    """An adjudication of one question of an item.

    A researcher's are only ever added: the latest stands, and an empty one undoes. One that was returned from a second
    round is derived from the experts' answers, changes with them, and stands while no researcher's does.
    """

    item = models.ForeignKey(Item, models.CASCADE, related_name="decisions")
    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    question = models.CharField(max_length=40)
    version = models.PositiveIntegerField(default=0, help_text="The questionnaire that gives its name and value.")
    value = models.TextField(blank=True)
    note = models.TextField(blank=True)
    returned = models.BooleanField(default=False, help_text="The experts' label, from the second round.")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class Selection(models.TextChoices):
    TOP = "top", _("The best ranked")
    OWN_SCORE = "own-score", _("The highest by the source's own score")
    RANDOM = "random", _("At random")


class Sample(models.Model):
    """Items of one source, chosen once to be validated. Later imports and rankings leave it as it is."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="samples")
    method = models.CharField(max_length=40, help_text="The method that found the items in that source.")
    selection = models.CharField(max_length=10, choices=Selection)
    seed = models.PositiveIntegerField(null=True)
    signature = models.TextField(blank=True, help_text="The ranking that chose the top.")
    items = models.ManyToManyField(Item, related_name="samples")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class Snapshot(models.Model):
    """A study's figures at one moment. Derived: it can be deleted at any time. Each page reads only its own part."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    basis = models.CharField(max_length=32, help_text="Changes when the format does, or someone withdraws.")
    fingerprint = models.CharField(max_length=32, help_text="Changes with anything that the figures depend on.")
    computed_at = models.DateTimeField()
    summary = models.JSONField()
    annotators = models.JSONField()
    groups = models.JSONField()
    labels = models.BinaryField(help_text="Dawid-Skene's labels for the first question, packed.")
    scores = models.JSONField(help_text="Best-worst scores, by question.")
