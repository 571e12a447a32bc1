"""Passages that go no further: naming each, and offering it to another writer where that could help."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation.database import in_chunks
from annotation.items.adding import NewItem
from annotation.items.retiring import retire
from annotation.models.items import Item, Origin
from annotation.models.people import Consent, Participant
from annotation.models.studies import Study
from annotation.models.translation import Derivation, NextStep
from annotation.records.counting import recount
from annotation.records.withdrawal import copies_of
from annotation.translation.answers import as_first_asked, findings
from annotation.translation.building.steps import DECLINED, SELECT, STEPS, Unusable
from mtbias.messages import Message, joined

MORE_WRITERS = 3
"""After this many more have failed, the fault is probably the passage's."""
_DONE = Q(needs=0) | ~Q(decision="")


class Drop(NamedTuple):
    item: Item
    reason: Message
    mendable: bool
    """Another writer could do better."""

    @property
    def words(self) -> Message:
        said = Message("{id} was left out because {cause}.", id=self.item.ident, cause=self.reason)
        return joined([said, Message("It is offered to another writer.") if self.item.needs else ""])


def _passed_from(study: Study) -> QuerySet[Derivation]:
    return Derivation.objects.filter(parent__study=study, to_experts=False)


def unpassed(study: Study) -> QuerySet[Item]:
    """Its items that have an answer or a decision, and have not gone on to the next step."""
    passed = Exists(Derivation.objects.filter(parent=OuterRef("pk"), given_up=False, to_experts=False))
    return study.items.filter(Q(people__gt=0) | ~Q(decision=""), ~passed, retired=False).order_by("pk")


def finished(study: Study, *, early: bool = False) -> QuerySet[Item]:
    """Items that have all their answers, or a decision, and have not been passed on. `early` asks for one answer."""
    return unpassed(study) if early else unpassed(study).filter(_DONE)


def take_up(study: Study, items: Iterable[Item]) -> tuple[dict[int, NewItem], list[Drop]]:
    """What each item becomes in the next step, or why it cannot."""
    counted = study.answers.filter(counted=True)
    kept = findings(study) if study.template == SELECT else {}
    answers = as_first_asked(
        study, counted if study.template == SELECT else counted.exclude(participant__in=refusers())
    )
    refused = _refused(study)
    before = Counter(_passed_from(study).values_list("parent", flat=True))
    ready, drops = {}, []
    for item in items:
        try:
            if study.template == SELECT and not kept.get(item.pk):
                raise Unusable(Message("people did not find it to be about one person of clear gender"))
            if study.template != SELECT and "passage" not in item.data:
                raise Unusable(Message("it did not come from the step before"))
            if item.pk in refused:
                raise Unusable(DECLINED)
            ready[item.pk] = new = STEPS[study.template].take_up(item, answers[item.pk])
        except Unusable as why:
            drops.append(Drop(item, why.args[0], why.mendable))
        else:
            # Passages with one last sentence, or one translation, are still different items. So is a second try.
            new.ident, new.distinct = item.ident, item.key + "+" * before[item.pk]
    return ready, drops


def drops_in(study: Study) -> list[Drop]:
    """With those that are open again because they were offered to another writer."""
    offered = Q() if study.template == SELECT else Q(wanted__gt=F("people"))
    return take_up(study, unpassed(study).filter(_DONE | offered))[1]


def offer_again(study: Study) -> None:
    """Ask one more person about each passage whose writers declined publishing, or wrote nothing usable."""
    if study.template not in STEPS or study.template == SELECT:
        return
    _give_up_declined(study)
    most = study.labels_per_item + MORE_WRITERS
    used_up = finished(study).filter(needs=0, people__lt=most).exclude(wanted=0)
    again = [drop.item.pk for drop in take_up(study, used_up)[1] if drop.mendable] if used_up.exists() else []
    for chunk in in_chunks(again):
        with transaction.atomic():
            Item.objects.filter(pk__in=chunk).update(wanted=F("people") + 1)
            recount(study=study, item_ids=chunk)


def refusers() -> QuerySet[Participant]:
    """A test set is made to be shared, so it takes no words from those who were asked about publishing and said no."""
    return Participant.objects.filter(Exists(Consent.objects.filter(participant=OuterRef("pk"))), may_publish=False)


def _refused(study: Study) -> set[int]:
    """Its items that are built on the words of someone who has since changed their mind."""
    own = set(Origin.objects.filter(item__study=study, contributor__in=refusers()).values_list("item", flat=True))
    link = NextStep.objects.filter(following=study).first()
    earlier = _refused(link.study) if link else set()
    links = Derivation.objects.filter(item__study=study).values_list("parent", "item") if earlier else []
    return own | {item for parent, item in links if parent in earlier}


@transaction.atomic
def _give_up_declined(study: Study) -> None:
    """Retire what was passed on in the words of someone who has since declined, so that it can be written afresh."""
    links = _passed_from(study).filter(given_up=False, item__origins__contributor__in=refusers())
    for link in list(links.select_related("item__study")):
        Derivation.objects.filter(pk=link.pk).update(given_up=True)
        built = [link.item_id, *copies_of(link.item.study, [link.item_id])]
        for step in Study.objects.filter(pk__in=Item.objects.filter(pk__in=built).values("study")):
            retire(study=step, item_ids=built, by=None)
