"""The Label Studio projects that a study's answers are pulled from."""

import secrets

from django.db import models

from annotation.models.studies import Study


def new_mark() -> str:
    return secrets.token_hex(8)


class LinkedProject(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="label_studio_projects")
    version = models.PositiveIntegerField(help_text="The questionnaire that its annotations answer.")
    number = models.BigIntegerField(null=True, help_text="Its id there; null until the server has said it.")
    born = models.CharField(max_length=40, blank=True, help_text="Tells it from another server's of that number.")
    title = models.CharField(max_length=200)
    mark = models.CharField(max_length=16, default=new_mark, help_text="Finds it again if the reply was lost.")
    imported = models.BooleanField(default=False, help_text="Made by someone else, and never written to.")
    renamed = models.JSONField(default=dict, help_text="The question that each of its controls answers.")
    tasks = models.PositiveIntegerField(default=0)
    pulled_at = models.DateTimeField(null=True)
