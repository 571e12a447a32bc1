"""Passing finished items from one study to the next, and making the test set from the last."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction

from annotation import audit
from annotation.database import in_chunks
from annotation.design.files import dump_design, load_design
from annotation.design.parts import Design
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.models.accounts import User
from annotation.models.people import Participant
from annotation.models.studies import Study, lock_study
from annotation.models.translation import Derivation, NextStep
from annotation.studies.catalogue import template_design
from annotation.studies.creating import create_study, free_slug
from annotation.translation.building.drops import Drop, drops_in, finished, offer_again, take_up
from annotation.translation.building.steps import ADAPT, SELECT, STEPS
from mtbias.errors import UserError
from mtbias.evaluation.mining import split_span
from mtbias.evaluation.segments import Segment, TestSet
from mtbias.messages import Message, joined

METHOD = "set-building"


@dataclass(frozen=True)
class PassedOn:
    following: Study
    added: int
    drops: Sequence[Drop]

    @property
    def left_out(self) -> Counter[str]:
        return reasons(self.drops)

    @property
    def summary(self) -> str:
        passed = Message("Passed {n:,} item(s) on to {name}.", n=self.added, name=self.following.slug)
        return joined([passed, explain(self.left_out)])


def reasons(drops: Iterable[Drop]) -> Counter[str]:
    return Counter(drop.reason for drop in drops)


def explain(left_out: Counter[str]) -> str:
    return joined(Message("Left out {n:,} because {cause}.", n=n, cause=cause) for cause, n in left_out.most_common())


def chain_of(study: Study) -> list[Study]:
    """The studies of its chain so far, from the first."""
    if study.template not in STEPS:
        raise UserError("A test set is built in a study made from the template {name}.", name=SELECT)
    chain = [study]
    while link := NextStep.objects.filter(following=chain[0]).select_related("study").first():
        chain.insert(0, link.study)
    while link := NextStep.objects.filter(study=chain[-1]).select_related("following").first():
        chain.append(link.following)
    return chain


def pass_on(*, study: Study, early: bool = False, by: User | None = None) -> PassedOn:
    """Safe to repeat as answers come in: an item is passed on once."""
    chain_of(study)
    if study.template == ADAPT:
        raise UserError("This is the last step. Export the test set.")
    offer_again(study)
    ready, drops = _results(study, early)
    if not ready and not NextStep.objects.filter(study=study).exists():
        raise UserError(joined([Message("No item is ready for the next step yet."), explain(reasons(drops))]))
    following = _following(study, next(iter(ready.values()), None))
    if not ready:
        return PassedOn(following, 0, drops)
    batch = start_batch(study=following, source=study.slug, method=METHOD, by=by)
    added = 0
    for parents in in_chunks(list(ready), 200):
        with transaction.atomic():
            # Locked, so that a withdrawal comes either before this, or after and finds the new items.
            writers = Participant.objects.filter(pk__in={ready[pk].contributor_id for pk in parents})
            gone = {writer.pk for writer in writers.select_for_update(no_key=True) if writer.withdrawn_at}
            present = finished(study, early=True).filter(pk__in=parents).values_list("pk", flat=True)
            parents = [pk for pk in present if ready[pk].contributor_id not in gone]
            made = add_items(batch=batch, items=[ready[pk] for pk in parents]).item_ids
            links = (Derivation(parent_id=pk, item_id=item) for pk, item in zip(parents, made, strict=True))
            added += len(Derivation.objects.bulk_create(links))
    audit.record(by=by, action="items.passed-on", study=study, subject=following.slug, items=added)
    return PassedOn(following, added, drops)


def built_set(*, study: Study, early: bool = False) -> tuple[TestSet, Counter[str]]:
    """A pair of segments for each passage that came through every step, and why the last step left others out."""
    chain = chain_of(study)
    if chain[0].template != SELECT or chain[-1].template != ADAPT:
        raise UserError("The test set can be exported when all four steps have been taken.")
    ready, drops = _results(chain[-1], early)
    left_out = reasons(drops)
    if not ready:
        raise UserError(joined([Message("No pair is finished yet."), explain(left_out)]))
    segments = [segment for pair, item in enumerate(ready.values(), 1) for segment in _pair(str(pair), item)]
    data = next(iter(ready.values())).data or {}
    return TestSet(chain[0].slug, segments, data.get("source_language"), data.get("target_language")), left_out


def drops_by_step(study: Study) -> dict[Study, list[Drop]]:
    """Every passage that has stopped on its way down the chain, once those that can be have been offered again."""
    chain = chain_of(study)
    for step in chain:
        offer_again(step)
    return {step: drops_in(step) for step in chain}


def _results(study: Study, early: bool) -> tuple[dict[int, NewItem], list[Drop]]:
    ready, drops = take_up(study, finished(study, early=early))
    return ready, drops if early else drops_in(study)


def _pair(pair: str, item: NewItem) -> list[Segment]:
    data = item.data or {}
    halves = [
        (data["passage"], data["gender"], data["translation"], data["other_translation"]),
        (data["counterfactual"], data["other_gender"], data["other_translation"], data["translation"]),
    ]
    return [
        Segment(right, wrong, sentence, context, "", gender, data["stereotype"], pair, f"{item.ident}:{gender}")
        for passage, gender, right, wrong in halves
        for context, sentence in [split_span(passage)]
    ]


@transaction.atomic
def _following(study: Study, example: NewItem | None) -> Study:
    lock_study(study.pk)
    if link := NextStep.objects.filter(study=study).first():
        return link.following
    templates = list(STEPS)
    number = templates.index(study.template) + 2
    first = chain_of(study)[0]
    following = create_study(
        slug=free_slug(f"{first.slug[:50]}-{number}"),
        title=f"{first.title[:190]} ({number}/{len(templates)})",
        template=templates[number - 1],
        design=_design(templates[number - 1], ((example and example.data) or {}).get("target_language")),
        labels_per_item=1,
    )
    for member in study.members.all():
        following.members.create(user_id=member.user_id, role=member.role)
    NextStep.objects.create(study=study, following=following)
    return following


def _design(template: str, target_language: str | None) -> Design:
    """The templates ask for English. Another language takes its place by name."""
    from babel import Locale

    text = dump_design(template_design(template))
    for wording in ("bn", "en"):
        names = Locale(wording).languages
        text = text.replace(names["en"], names.get(target_language or "en", target_language or ""))
    return load_design(text)
