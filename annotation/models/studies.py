"""A study, the frozen versions of its questionnaire, its members, and who did what in it."""

import secrets
from collections.abc import Collection

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.design.parts import Design
from annotation.models.accounts import User


def new_seed() -> int:
    return secrets.randbits(31)


class Status(models.TextChoices):
    DRAFT = "draft", _("Draft")
    OPEN = "open", _("Open")
    PAUSED = "paused", _("Paused")
    CLOSED = "closed", _("Closed")


class Study(models.Model):
    slug = models.CharField(max_length=60, unique=True)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    template = models.CharField(max_length=60)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    draft = models.JSONField(null=True, blank=True, help_text="Changes to the design that are not yet published.")
    draft_identities = models.JSONField(default=dict, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="The questionnaire in use; 0 before the first.")
    labels_per_item = models.PositiveSmallIntegerField(default=3)
    extra_labels = models.PositiveSmallIntegerField(default=0, help_text="Asked for only where people disagree.")
    random_every = models.PositiveSmallIntegerField(default=10, help_text="One slot in so many is drawn at random.")
    seed = models.PositiveIntegerField(default=new_seed)
    daily_cap = models.PositiveIntegerField(null=True, blank=True, help_text="Items for one person in a day.")
    warn_offensive = models.BooleanField(default=False)
    voiced_only = models.BooleanField(default=False)
    asks_limits = models.BooleanField(default=False, help_text="People may leave out Latin letters or obscene text.")
    pass_mark = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Practice items to get as we would.")
    gold_every = models.PositiveSmallIntegerField(null=True, blank=True, help_text="About one item in so many is gold.")
    gold_feedback = models.BooleanField(default=False, help_text="After answering a gold item, people see its answer.")
    simulated = models.BooleanField(default=False, help_text="Holds answers that no person gave.")
    archived = models.BooleanField(default=False, help_text="Closed, and listed apart.")
    recount_due = models.BooleanField(default=False, help_text="Its labels were counted by an earlier release.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.CheckConstraint(name="study_wants_labels", condition=models.Q(labels_per_item__gte=1))]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.slug])

    @property
    def design(self) -> Design:
        """The published design. Each use costs a query."""
        return Questionnaire.objects.defer("content").get(study=self, version=self.version).design


def lock_study(pk: int) -> None:
    """Make others who change this study wait until the transaction ends."""
    Study.objects.select_for_update(no_key=True).only("pk").get(pk=pk)


class Questionnaire(models.Model):
    """One published version of a study's design. It never changes, so an answer's meaning never does."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="questionnaires")
    version = models.PositiveIntegerField()
    content = models.JSONField()
    digest = models.CharField(max_length=64)
    identities = models.JSONField(default=dict, help_text="See annotation.design.identity.")
    set_aside = models.BooleanField(default=False, help_text="Its answers are kept, and do not count; a pilot, say.")
    published_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_questionnaire_per_version", fields=["study", "version"])]

    @property
    def design(self) -> Design:
        return design_of(self.digest)


_DESIGNS: dict[str, Design] = {}
_MOST_DESIGNS = 2000


def designs_by_digest(digests: Collection[str]) -> dict[str, Design]:
    """Each is parsed once in a process, since a published design never changes."""
    found = {digest: design for digest in digests if (design := _DESIGNS.get(digest))}
    if missing := set(digests) - found.keys():
        contents = dict(Questionnaire.objects.filter(digest__in=missing).values_list("digest", "content"))
        found |= {digest: Design.model_validate(content) for digest, content in contents.items()}
        if len(_DESIGNS) > _MOST_DESIGNS:
            _DESIGNS.clear()
        _DESIGNS.update(found)
    return found


def design_of(digest: str) -> Design:
    return designs_by_digest([digest])[digest]


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    RESEARCHER = "researcher", _("Researcher")
    FACILITATOR = "facilitator", _("Facilitator")
    VIEWER = "viewer", _("Viewer")


class Member(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_role_per_study", fields=["study", "user"])]


class AuditEntry(models.Model):
    study = models.ForeignKey(Study, models.SET_NULL, null=True, related_name="audit_entries")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=60)
    subject = models.CharField(max_length=200, blank=True)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)
