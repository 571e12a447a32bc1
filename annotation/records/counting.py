"""What is derived from answers: which of them stand, and each item's count and label (rule 2)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from django.db import transaction
from django.db.models import Case, F, When
from django.db.models.functions import Coalesce, Greatest

from annotation.database import in_chunks
from annotation.design.pooling import Pool
from annotation.design.types import CHOICE, Verdict
from annotation.models.answers import Answer, How, Outcome
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.records import queries
from annotation.records.pooling import pool_of
from annotation.records.queries import Flags, LockedItem, Response

_CROWD = 40
"""On an item that more people than this have seen, a sync reads only the answers that it can affect."""
Counted = Callable[[Study, Sequence[int] | None], None]
AFTER_COUNTING: list[Counted] = []


def after_counting(step: Counted) -> Counted:
    """Register what follows from the labels of these items, or of all. It runs in every sync, so it must be quick."""
    AFTER_COUNTING.append(step)
    return step


def standing(responses: Sequence[Response], pool: Pool | None = None, asked_from: int = 0) -> list[Response]:
    """Of one item's responses, in the order received, those that stand.

    That is one for each person, and another if they were asked again: for a new first question, for an edited text,
    or because their version was set aside.
    """
    chosen: dict[tuple[object, ...], list[Response]] = defaultdict(list)
    for one in _heads(responses):
        aside = one.version if pool and one.version in pool.set_aside else None
        kept = chosen[one.participant_id, one.how == How.GROUP, aside, min(one.revision, asked_from)]
        asked = pool.leaders.get(one.version) if pool else None
        if not any(asked is None or asked.was_put(other.version, other.values) for other in kept):
            kept.append(one)
    return [one for kept in chosen.values() for one in kept]


def _heads(responses: Sequence[Response]) -> list[Response]:
    """Those that nothing corrects. An answer outranks a skip, and then the first received does."""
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
    return sorted(heads, key=lambda one: (one.status != Outcome.ANSWERED, first_received(one)))


def _is_own(response: Response, item: LockedItem) -> bool:
    return response.how != How.GROUP and not response.excluded and not item.retired


def _flags(responses: Sequence[Response], pool: Pool, item: LockedItem) -> Iterator[tuple[Response, Flags]]:
    current, first = standing(responses, pool, item.asked_from), pool.first
    live = [one for one in current if one.version not in pool.set_aside and one.revision >= item.asked_from]
    votes = {one.id: first.vote_in(one.version, one.values) for one in live if first}
    fresh: dict[tuple[int, bool], int] = {}
    for one in sorted(live, key=lambda one: (not votes.get(one.id), one.status != Outcome.ANSWERED, one.id)):
        if first and first.was_put(one.version, one.values):
            fresh.setdefault((one.participant_id, one.how == How.GROUP), one.id)
    current_ids, fresh_ids = {one.id for one in current}, set(fresh.values())
    for one in responses:
        counted = _is_own(one, item) and one.id in votes and one.status == Outcome.ANSWERED
        is_fresh = one.id in fresh_ids
        yield one, Flags(one.id in current_ids, counted, is_fresh, votes[one.id] if is_fresh else "")


def majority(votes: Sequence[str], unsure: Collection[str]) -> tuple[str, bool]:
    """The label of a single choice, empty on a tie, and whether people disagree."""
    verdict = CHOICE.verdict(Counter(votes), unsure, ())
    return verdict.label, verdict.disputed


def recount(*, study: Study, item_ids: Iterable[int]) -> None:
    """Rebuild what is derived for these items. Call it after changing a decision, a goal, or who is left out."""
    for chunk in in_chunks(sorted(set(item_ids)), 500):
        with transaction.atomic():
            items = queries.lock_items(chunk)
            recount_locked(study, pool_of(study), items)


def recount_locked(study: Study, pool: Pool, items: Sequence[LockedItem], people: Collection[int] = ()) -> None:
    """With `people`, only their responses have changed."""
    if not items:
        return
    ids, responses = [item.id for item in items], defaultdict(list)
    narrow = 0 < len(people) <= _CROWD < max(item.seen for item in items)
    affected = {*people, *queries.people_in_moves(ids)} if narrow else None
    for response in queries.responses_to(ids, affected):
        responses[response.item_id].append(response)
    others = queries.tallies_of(ids, but=affected) if affected else {}
    flag_changes, item_changes = defaultdict(list), defaultdict(list)
    for item in items:
        seen, votes = others[item.id] if others and not item.retired else (0, Counter[str]())
        for response, flags in _flags(responses[item.id], pool, item):
            if flags != response.flags:
                flag_changes[flags].append(response.id)
            seen += flags.fresh and _is_own(response, item)
            if flags.fresh and flags.counted:
                votes[flags.first] += 1
        answered = votes.total()
        del votes[""]
        verdict = pool.first.verdict(votes) if pool.first else Verdict()
        goal = 0 if item.retired else study.labels_per_item if item.wanted is None else item.wanted
        needs = max(goal + (study.extra_labels if verdict.disputed and goal else 0) - answered, 0)
        label = "" if item.retired else item.decision or verdict.label
        item_changes[seen, answered, needs, label, verdict.disputed].append(item.id)
    for flags, changed in flag_changes.items():
        for chunk in in_chunks(changed):
            Answer.objects.filter(pk__in=chunk).update(**flags._asdict())
    for counts, changed in item_changes.items():
        queries.set_counts(changed, *counts)
    for step in AFTER_COUNTING:
        step(study, ids)


def refresh_needs(*, study: Study) -> None:
    """Apply a change of the study's labels per item, or of its extra labels, to every item."""
    goal = Coalesce("wanted", study.labels_per_item)
    extra = Case(When(wanted=0, then=0), When(disputed=True, then=study.extra_labels), default=0)
    for chunk in in_chunks(list(study.items.order_by("pk").values_list("pk", flat=True))):
        Item.objects.filter(pk__in=chunk, retired=False).update(needs=Greatest(goal + extra - F("people"), 0))
