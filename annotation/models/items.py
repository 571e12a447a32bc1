"""Items, and where each came from."""

from django.db import models
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.fields import MessagesField
from annotation.models.people import Participant
from annotation.models.studies import Study

TUPLES = "tuples"
"""The method of a batch whose items each show several of the study's texts."""


class Source(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="sources")
    name = models.CharField(max_length=200)
    licence = models.CharField(max_length=200, blank=True)
    credit = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_source_per_name", fields=["study", "name"])]

    def __str__(self) -> str:
        return self.name


class Batch(models.Model):
    """One import, or one run of a method that finds text."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="batches")
    method = models.CharField(max_length=40, default="import")
    signature = models.TextField(blank=True, help_text="The model, revision and settings that found the items.")
    details = MessagesField(default=dict)
    complete = models.BooleanField(default=True, help_text="False while an import is still writing.")
    taken_out = models.BooleanField(default=False, help_text="It stays only for its retired items.")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class Item(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="items", db_index=False)
    key = models.CharField(max_length=32, help_text="Equal for texts that differ only in how they were typed.")
    ident = models.TextField(help_text="The user's own id, from the item's first origin.")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="items", help_text="Its first origin's batch.")
    text = models.TextField()
    search = models.TextField()
    context = models.TextField(blank=True)
    shown = models.JSONField(default=dict, help_text="What else a phone shows: a source sentence, a tuple's texts.")
    data = models.JSONField(default=dict, help_text="Never sent to a phone.")
    gold = models.CharField(max_length=200, blank=True, help_text="The known answer to the first question.")
    script = models.CharField(max_length=7, blank=True, help_text="bengali, latin, other, or empty with no letters.")
    obscene = models.BooleanField(default=False, help_text="Shows a word that the lexicon knows as obscene.")
    outside_score = models.FloatField(null=True)
    draw = models.BigIntegerField(help_text="Orders the study's seeded permutation of all its items.")
    wanted = models.PositiveSmallIntegerField(null=True, help_text="Replaces labels per item; 0 is never served.")
    validating = models.BooleanField(default=False, help_text="In a frozen sample, and so served first.")
    decision = models.TextField(blank=True, help_text="The latest adjudication.")
    revision = models.PositiveIntegerField(default=0, help_text="How many times its words have been edited.")
    asked_from = models.PositiveIntegerField(default=0, help_text="Answers to an earlier revision do not count.")
    retired = models.BooleanField(default=False, help_text="Out of packs, figures, exports and releases.")

    # Derived by annotation.records.counting.
    seen = models.PositiveIntegerField(default=0, help_text="People who answered or skipped it.")
    people = models.PositiveIntegerField(default=0, help_text="People whose answer counts.")
    needs = models.PositiveSmallIntegerField(help_text="People still wanted; the item is open while above 0.")
    label = models.TextField(blank=True, help_text="The decision, or else the majority.")
    disputed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_item_per_key", fields=["study", "key"])]
        indexes = [
            models.Index(name="item_permutation", fields=["study", "draw"]),
            models.Index(name="item_validating", fields=["study", "draw"], condition=models.Q(validating=True)),
            models.Index(name="item_latin", fields=["study"], condition=models.Q(script="latin")),
            models.Index(name="item_obscene", fields=["study"], condition=models.Q(obscene=True)),
            models.Index(name="item_gold", fields=["study", "draw"], condition=models.Q(gold__gt="")),
            # Last, since among equals SQLite takes the newest index, and only this one reads a study's rows in order.
            models.Index(name="item_in_order", fields=["study"]),
        ]


class Origin(models.Model):
    """One row that gave an item. A repeated text has several."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="origins")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="origins")
    ident = models.TextField()
    row = models.PositiveIntegerField(null=True)
    contributor = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="+", db_index=False)
    gold = models.CharField(max_length=200, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="The questionnaire whose values its gold is in.")
    said = models.JSONField(null=True, help_text="The rest of a repeated row; the item holds that of its first.")
    taken_out = models.BooleanField(default=False, help_text="It stays only because its item has been answered.")

    class Meta:
        indexes = [
            models.Index(
                name="origin_contributor", fields=["contributor"], condition=models.Q(contributor__isnull=False)
            )
        ]
