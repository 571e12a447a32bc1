"""Marks by which a phone learns that what it holds, or what it has sent, is out of date."""

import secrets

from django.db.models import Q

from annotation.models.people import ItemsStamp, Participant
from annotation.models.rounds import Round
from annotation.models.studies import AuditEntry, Study


def items_changed(study: Study) -> None:
    """Call it after editing, retiring or deleting items. Each phone then compares its own at its next sync."""
    ItemsStamp.objects.update_or_create(study=study, defaults={"stamp": secrets.token_hex(4)})


def items_stamp(study: Study) -> str:
    return ItemsStamp.objects.filter(study=study).values_list("stamp", flat=True).first() or ""


def withdrawals_so_far(study: Study) -> int:
    """Its own people's, and those of the experts in its second round."""
    experts = Round.objects.filter(study=study).values("experts")
    return Participant.objects.filter(Q(study=study) | Q(study__in=experts), withdrawn_at__isnull=False).count()


def era() -> str:
    """Changes when a backup is restored, which may lose records that phones have had receipts for."""
    restores = AuditEntry.objects.filter(study=None, action="backup.restored").order_by("-pk")
    last = restores.values_list("at", flat=True).first()
    return f"{int(last.timestamp() * 1000):x}" if last else ""
