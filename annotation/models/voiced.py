from django.db import models

from annotation.models.items import Item


class VoicedItem(models.Model):
    """Derived by annotation.voices.coverage: every text that this item shows has a recording."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="voiced")
