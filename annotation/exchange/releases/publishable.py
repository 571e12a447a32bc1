"""What people agreed to publish: which answers, which items, and whose voices."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet

from annotation.database import in_chunks
from annotation.models.answers import Answer, How
from annotation.models.items import TUPLES, Item, Origin
from annotation.models.people import Consent
from annotation.models.rounds import Round
from annotation.models.studies import Study
from annotation.models.translation import Derivation
from annotation.quality.figures.evidence import in_figures
from annotation.quality.labels import Labels, item_labels
from annotation.records.decisions import Decided
from annotation.records.delivery import designs_of
from annotation.records.pooling import pool_of
from annotation.rounds.labelling import experts_labels
from annotation.rounds.linking import round_after, standing_links
from annotation.tuples.making import tuples_of
from mtbias.text.keys import text_digest


def publishable_answers(study: Study) -> QuerySet[Answer]:
    """A group's answer speaks for people whose consent is not on record, so it is never published."""
    agreed = study.participants.filter(may_publish=True, withdrawn_at=None, excluded=False)
    return in_figures(study, pool_of(study)).filter(participant__in=agreed).exclude(how=How.GROUP)


def experts_answers(second: Round) -> QuerySet[Answer]:
    """Those of a second round that may be published, on items that were sent to it."""
    return publishable_answers(second.experts).filter(item__in=standing_links(second).values("item"))


def publishable_labels(study: Study, method: str) -> dict[str, Labels]:
    """The first question's, and each other's that has any. What experts returned is worked out afresh too."""
    pool, given = pool_of(study), publishable_answers(study)
    names = [name for name, asked in pool.questions.items() if asked is pool.first or asked.kind.gives_labels]
    labels = {name: item_labels(study=study, method=method, question=name, answers=given) for name in names}
    if second := round_after(study):
        returned = experts_labels(second, standing_links(second).filter(returned=True), experts_answers(second))
        for name, one in labels.items():
            own = {item: vote for item, vote in one.decisions.items() if item not in one.returned}
            one.settle(Decided(own, returned.get(name, {})))
    return labels


def answered_items(study: Study, **which: Any) -> QuerySet[Item]:
    """Those with a response of this kind that may be published, in either round."""
    answered = Q(pk__in=publishable_answers(study).filter(**which).values("item"))
    if second := round_after(study):
        theirs = experts_answers(second).filter(**which).values("item")
        answered |= Q(pk__in=standing_links(second).filter(item__in=theirs).values("parent"))
    return study.items.filter(answered)


def publishable_texts(study: Study, *, leave_out: Collection[str]) -> dict[int, dict[int, list[Origin]]]:
    """For each item that may be published: the items whose text it shows, itself first, with their allowed origins.

    A tuple, or a later step of a test set, shows the words of other items, and is left out if any of those is.
    """
    answered = answered_items(study, counted=True).values_list("pk", flat=True)
    copied = dict(tuples_of(study).filter(pk__in=answered).values_list("pk", "data__members")) | _ancestors(study)
    shows = {item: [item, *copied.get(item, ())] for item in answered}
    allowed = Origin.objects.filter(Q(contributor=None) | Q(contributor__may_publish=True), batch__complete=True)
    allowed = allowed.filter(item__retired=False)
    allowed = allowed.exclude(batch__source__name__in=leave_out).select_related("batch__source").order_by("pk")
    origins = defaultdict(list)
    for chunk in in_chunks(sorted({text for texts in shows.values() for text in texts})):
        for origin in allowed.filter(item__in=chunk):
            origins[origin.item_id].append(origin)
    return {
        item: {text: origins[text] for text in texts}
        for item, texts in shows.items()
        if all(text in origins for text in texts)
    }


def _ancestors(study: Study) -> dict[int, list[int]]:
    """For each of its items that came from a first round or an earlier step, the items that it was built on."""
    parents: dict[int, list[int]] = defaultdict(list)
    steps = {study.pk}
    while links := list(
        Derivation.objects.filter(item__study__in=steps).values_list("item", "parent", "parent__study")
    ):
        steps = {step for item, _, step in links if item not in parents}
        for item, parent, _ in links:
            parents[item].append(parent)

    # A tuple that was sent to experts shows its members' words.
    sent = Derivation.objects.filter(item__study=study, parent__batch__method=TUPLES)
    parents.update(sent.values_list("parent", "parent__data__members"))

    def above(item: int) -> list[int]:
        return [one for parent in parents.get(item, ()) for one in (parent, *above(parent))]

    return {item: above(item) for item in parents}


def publishable_speakers(study: Study) -> set[int]:
    """Those who agreed to recording, and never in the shipped words, which promise that only researchers will hear."""
    designs, shipped = designs_of(study), set(study.shipped_wording.values_list("key", flat=True))
    agreed, promised = set(), set()
    consents = Consent.objects.filter(participant__study=study, participant__may_record=True, record=True)
    for person, version, language in consents.values_list("participant", "version", "language"):
        if wording := designs[version].consent.record:
            agreed.add(person)
            heard = [designs[version].say(wording, language)] if language else wording.values()
            if not shipped.isdisjoint(map(text_digest, heard)):
                promised.add(person)
    return agreed - promised
