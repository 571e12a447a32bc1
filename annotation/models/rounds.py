"""A second round: the study in which experts judge some of another study's items."""

from django.db import models

from annotation.models.studies import Study

SECOND_ROUND = "second-round"
"""The template of an experts' study, and the method of each batch that was sent to it."""


class Round(models.Model):
    """Links the two studies. Their items are linked by `Derivation`."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    experts = models.OneToOneField(Study, models.CASCADE, related_name="+")
    copied_version = models.PositiveIntegerField(help_text="The first round's questionnaire that was last copied.")
    copied_as = models.PositiveIntegerField(help_text="The version that it became for the experts.")
