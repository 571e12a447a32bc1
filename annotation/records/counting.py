"""What is derived from answers: which of them stand, and each item's count and label (rule 2)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db import transaction
from django.db.models import Case, F, When
from django.db.models.functions import Coalesce, Greatest

from annotation.database import in_chunks
from annotation.design.parts import Design
from annotation.models.answers import Answer, How, Outcome
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.records import queries
from annotation.records.delivery import designs_of
from annotation.records.queries import LockedItem, Response


def standing(responses: Sequence[Response]) -> list[Response]:
    """Of one item's responses, in the order received, the one that stands for each person."""
    by_id = {response.record_id: response for response in responses}
    corrects = {}
    for response in responses:
        target = by_id.get(response.supersedes)
        if target and (response.may_move or target.participant_id == response.participant_id):
            corrects[response.record_id] = target
    superseded = {target.record_id for target in corrects.values()}

    def first_received(response: Response) -> int:
        """A correction takes the place in line of what it corrects."""
        chain = {response.record_id: response.id}
        while (earlier := corrects.get(response.record_id)) and earlier.record_id not in chain:
            response, chain[earlier.record_id] = earlier, earlier.id
        return min(chain.values())

    heads = [one for one in responses if one.record_id not in superseded and one.status != Outcome.RETRACTED]
    # An answer outranks a skip, whichever came first.
    heads.sort(key=lambda one: (one.status != Outcome.ANSWERED, first_received(one)))
    chosen: dict[tuple[int, bool], Response] = {}
    for response in heads:
        chosen.setdefault((response.participant_id, response.how == How.GROUP), response)
    return list(chosen.values())


def majority(votes: Sequence[str], unsure: Collection[str]) -> tuple[str, bool]:
    """The label, empty on a tie, and whether people disagree. "Not sure" wins only with more than half the votes."""
    definite = Counter(vote for vote in votes if vote not in unsure).most_common(2)
    doubts = [vote for vote in votes if vote in unsure]
    disputed = len(definite) > 1
    if 2 * len(doubts) > len(votes):
        return doubts[0], disputed
    if not definite or (disputed and definite[0][1] == definite[1][1]):
        return "", disputed
    return definite[0][0], disputed


def recount(*, study: Study, item_ids: Iterable[int]) -> None:
    """Rebuild what is derived for these items. Call it after changing a decision, a goal, or who is left out."""
    designs = designs_of(study)
    for chunk in in_chunks(sorted(set(item_ids)), 500):
        with transaction.atomic():
            recount_locked(study, designs, queries.lock_items(chunk))


def recount_locked(study: Study, designs: Mapping[int, Design], items: Sequence[LockedItem]) -> None:
    if not items:
        return
    responses = defaultdict(list)
    for response in queries.responses_to([item.id for item in items]):
        responses[response.item_id].append(response)
    asked = designs[max(designs)].questions[0] if designs else None
    # Answers to a version that began with another question say nothing of this label.
    comparable = {version for version, design in designs.items() if asked and design.questions[0].name == asked.name}

    flag_changes, item_changes = defaultdict(list), defaultdict(list)
    for item in items:
        current = standing(responses[item.id])
        own = [one for one in current if one.how != How.GROUP and not one.excluded and not item.retired]
        counted = [one for one in own if one.status == Outcome.ANSWERED]
        for response in responses[item.id]:
            flags = (response in current, response in counted)
            if flags != (response.current, response.counted):
                flag_changes[flags].append(response.id)
        votes = [one.first for one in counted if one.first and one.version in comparable]
        label, disputed = majority(votes, asked.unsure_values if asked else ())
        goal = 0 if item.retired else study.labels_per_item if item.wanted is None else item.wanted
        needs = max(goal + (study.extra_labels if disputed and goal else 0) - len(counted), 0)
        item_changes[len(own), len(counted), needs, item.decision or label, disputed].append(item.id)

    for (is_current, is_counted), ids in flag_changes.items():
        Answer.objects.filter(pk__in=ids).update(current=is_current, counted=is_counted)
    for counts, ids in item_changes.items():
        queries.set_counts(ids, *counts)


def refresh_needs(*, study: Study) -> None:
    """Apply a change of the study's labels per item, or of its extra labels, to every item."""
    goal = Coalesce("wanted", study.labels_per_item)
    extra = Case(When(wanted=0, then=0), When(disputed=True, then=study.extra_labels), default=0)
    for chunk in in_chunks(list(study.items.order_by("pk").values_list("pk", flat=True))):
        Item.objects.filter(pk__in=chunk, retired=False).update(needs=Greatest(goal + extra - F("people"), 0))
