"""The experts' labels as decisions of the first round. Once an item's are returned, they follow the answers."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.db import transaction
from django.db.models import QuerySet

from annotation import audit
from annotation.database import in_chunks
from annotation.design.pooling import Pool
from annotation.models.accounts import User
from annotation.models.quality import Decision
from annotation.models.rounds import Round
from annotation.models.studies import Study
from annotation.models.translation import Derivation
from annotation.quality.decisions import new_decision
from annotation.records.counting import recount
from annotation.records.decisions import decided_in, refresh_decisions
from annotation.records.pooling import pool_of
from annotation.rounds.labelling import Votes, experts_labels
from annotation.rounds.linking import answered_links, links_of, round_after
from mtbias.errors import UserError
from mtbias.messages import Message, joined

_CHUNK = 500


@dataclass(frozen=True)
class Returned:
    items: int
    """Those whose labels were returned for the first time."""
    before: int
    unclear: int
    """Answered items with no label to return: a tie, or "not sure"."""
    overruled: int
    """Labels that differ from a researcher's own decision, which stands."""

    @property
    def summary(self) -> str:
        overruled = Message("A researcher's own decision differs for {n:,} label(s), and stands.", n=self.overruled)
        parts = [
            Message("Returned the experts' labels for {n:,} item(s).", n=self.items),
            Message("{n:,} had been returned before.", n=self.before) if self.before else "",
            Message("The experts have no clear label for {n:,}.", n=self.unclear) if self.unclear else "",
            overruled if self.overruled else "",
        ]
        return joined(parts)

    def as_json(self) -> dict[str, int]:
        return asdict(self)


def the_round_after(study: Study) -> Round:
    if second := round_after(study):
        return second
    raise UserError("No item of this study has been sent to experts.")


def return_labels(*, study: Study, by: User | None = None) -> Returned:
    """Safe to repeat. A researcher's own decision is never replaced."""
    second = the_round_after(study)
    links = answered_links(second)
    labels = experts_labels(second, links)
    labelled = {item for votes in labels.values() for item in votes}
    new = 0
    for chunk in in_chunks(sorted(labelled), _CHUNK):
        with transaction.atomic():
            new += links_of(second).filter(parent__in=chunk, returned=False).update(returned=True)
            follow(second, links_of(second).filter(parent__in=chunk))
    if new:
        audit.record(by=by, action="labels.returned", study=study, subject=second.experts.slug, items=new)
    decided = decided_in(pool_of(study), Decision.objects.filter(study=study, returned=False))
    differing = sum(decided[name].own.get(item, vote) != vote for name in labels for item, vote in labels[name].items())
    answered = set(links.values_list("parent", flat=True))
    return Returned(new, len(labelled) - new, len(answered - labelled), differing)


def take_back_labels(*, study: Study, by: User | None = None) -> int:
    """The reverse. Returns how many items had been returned."""
    second = the_round_after(study)
    if count := take_back(second, links_of(second)):
        audit.record(by=by, action="labels.taken_back", study=study, subject=second.experts.slug, items=count)
    return count


def take_back(second: Round, links: QuerySet[Derivation]) -> int:
    returned = list(links.filter(returned=True).values_list("pk", flat=True))
    for chunk in in_chunks(returned, _CHUNK):
        with transaction.atomic():
            Derivation.objects.filter(pk__in=chunk).update(returned=False)
            follow(second, Derivation.objects.filter(pk__in=chunk))
    return len(returned)


def follow_items(experts: Study, item_ids: Sequence[int] | None) -> None:
    """After something has changed for these items of the experts', or for all."""
    links = Derivation.objects.filter(item__study=experts, returned=True)
    returned = list((links if item_ids is None else links.filter(item__in=item_ids)).values_list("pk", flat=True))
    for chunk in in_chunks(returned, _CHUNK):
        second = Round.objects.select_related("study", "experts").get(experts=experts)
        follow(second, Derivation.objects.filter(pk__in=chunk))


@transaction.atomic
def follow(second: Round, links: QuerySet[Derivation]) -> None:
    """Make the returned decisions of these items what the experts' answers come to. Old ones leave no trace."""
    # Under the study's lock, so that no version is published between reading a question and deciding it.
    study = Study.objects.select_for_update(no_key=True).get(pk=second.study_id)
    pool, wanted = pool_of(study), experts_labels(second, links.filter(returned=True))
    stored = Decision.objects.filter(item__in=links.values("parent"), returned=True)
    have = decided_in(pool, stored)
    differences = (one.returned.items() ^ wanted.get(name, {}).items() for name, one in have.items())
    changed = sorted({item for differing in differences for item, _ in differing})
    if not changed:
        return
    stored.filter(item__in=changed).delete()
    Decision.objects.bulk_create(_decisions(study, pool, wanted, changed))
    refresh_decisions(pool, changed)
    recount(study=study, item_ids=changed)


def _decisions(study: Study, pool: Pool, labels: Votes, item_ids: list[int]) -> list[Decision]:
    return [
        new_decision(pool.questions[name], study=study, item_id=item, value=votes[item], returned=True)
        for item in item_ids
        for name, votes in labels.items()
        if item in votes
    ]
