"""How people did in the practice, what lies behind a gold answer, and who has been told one."""

from django.db import models

from annotation.models.items import Item
from annotation.models.people import Participant


class Trial(models.Model):
    """A person's tries at a practice that has a pass mark."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="trial")
    tries = models.JSONField(default=list, help_text="Each has `right`, `of`, and the `mark` that it was held to.")
    let_in = models.BooleanField(default=False, help_text="They may work, whatever their tries came to.")


class GoldNote(models.Model):
    """What is known of a gold answer that was set by hand. It holds only while the item has that answer."""

    item = models.OneToOneField(Item, models.CASCADE, related_name="gold_note")
    version = models.PositiveIntegerField(help_text="The questionnaire whose values `value` is in.")
    value = models.CharField(max_length=200)
    explanation = models.TextField(blank=True)
    after = models.BigIntegerField(default=0, help_text="The item's last answer when it became gold; 0 with none.")
    settled = models.BooleanField(default=False, help_text="It is a researcher's decision on those answers.")


class Feedback(models.Model):
    """An item's gold answer has been sent to this person."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="+", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    answer = models.BigIntegerField(help_text="Their answer until then, which is the one that is scored.")
    seen = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_feedback_per_item", fields=["participant", "item"])]
