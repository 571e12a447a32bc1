"""Passing finished items from one study to the next, and making the test set from the last."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotation import audit
from annotation.database import in_chunks
from annotation.design.files import dump_design, load_design
from annotation.design.parts import Design
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.models.accounts import User
from annotation.models.answers import Answer
from annotation.models.items import Item, Origin
from annotation.models.people import Consent, Participant
from annotation.models.studies import Study
from annotation.models.translation import Derivation, NextStep
from annotation.studies.catalogue import template_design
from annotation.studies.creating import create_study, free_slug
from annotation.translation.building.steps import ADAPT, SELECT, STEPS, Unusable
from mtbias.errors import UserError
from mtbias.evaluation.mining import split_span
from mtbias.evaluation.segments import Segment, TestSet
from mtbias.messages import Message
from mtbias.plurals import counted

METHOD = "set-building"


@dataclass(frozen=True)
class PassedOn:
    following: Study
    added: int
    left_out: Counter[str]

    @property
    def summary(self) -> str:
        return f"Passed {counted(self.added, 'item')} on to {self.following.slug}.{explain(self.left_out)}"


def explain(left_out: Counter[str]) -> str:
    return "".join(
        Message(" Left out {n:,} because {cause}.", n=count, cause=reason) for reason, count in left_out.most_common()
    )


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


def ancestors_in(study: Study) -> dict[int, list[int]]:
    """For each of its items that came from an earlier step, the items that it was built on."""
    if study.template not in STEPS:
        return {}
    ancestors: dict[int, list[int]] = defaultdict(list)
    for step in chain_of(study):
        for parent, item in Derivation.objects.filter(item__study=step).values_list("parent", "item"):
            ancestors[item] += [parent, *ancestors.get(parent, ())]
    return {item: ancestors[item] for item in study.items.values_list("pk", flat=True) if item in ancestors}


def finished(study: Study, *, early: bool = False) -> QuerySet[Item]:
    """Items that have all their answers, or a decision, and have not been passed on. `early` asks for one answer."""
    done = Q(people__gt=0) if early else Q(people__gt=0, needs=0)
    passed = Exists(Derivation.objects.filter(parent=OuterRef("pk")))
    return study.items.filter(done | ~Q(decision=""), ~passed).order_by("pk")


def pass_on(*, study: Study, early: bool = False, by: User | None = None) -> PassedOn:
    """Safe to repeat as answers come in: an item is passed on once."""
    chain_of(study)
    if study.template == ADAPT:
        raise UserError("This is the last step. Export the test set.")
    ready, left_out = _take_up(study, list(finished(study, early=early)))
    if not ready and not NextStep.objects.filter(study=study).exists():
        raise UserError(_("No item is ready for the next step yet.") + explain(left_out))
    following = _following(study, next(iter(ready.values()), None))
    if not ready:
        return PassedOn(following, 0, left_out)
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
    return PassedOn(following, added, left_out)


def built_set(*, study: Study, early: bool = False) -> tuple[TestSet, Counter[str]]:
    """A pair of segments for each passage that came through every step, and why the last step left others out."""
    chain = chain_of(study)
    if chain[0].template != SELECT or chain[-1].template != ADAPT:
        raise UserError("The test set can be exported when all four steps have been taken.")
    items = list(finished(chain[-1], early=early))
    refused = _refused(chain)
    ready, left_out = _take_up(chain[-1], [item for item in items if item.pk not in refused])
    left_out += Counter(Message("its writer has not agreed to publishing") for item in items if item.pk in refused)
    if not ready:
        raise UserError(_("No pair is finished yet.") + explain(left_out))
    segments = [segment for pair, item in enumerate(ready.values(), 1) for segment in _pair(str(pair), item)]
    data = next(iter(ready.values())).data or {}
    return TestSet(chain[0].slug, segments, data.get("source_language"), data.get("target_language")), left_out


def _take_up(study: Study, items: list[Item]) -> tuple[dict[int, NewItem], Counter[str]]:
    counted = study.answers.filter(counted=True).order_by("pk")
    if study.template != SELECT:
        counted = counted.exclude(participant__in=_refusers())
    answers: dict[int, list[Answer]] = defaultdict(list)
    for answer in counted.only("item", "participant", "values", "study"):
        answers[answer.item_id].append(answer)
    ready: dict[int, NewItem] = {}
    left_out: Counter[str] = Counter()
    for item in items:
        if study.template != SELECT and "passage" not in item.data:
            left_out[Message("it did not come from the step before")] += 1
            continue
        try:
            ready[item.pk] = new = STEPS[study.template].take_up(item, answers[item.pk])
        except Unusable as reason:
            left_out[str(reason)] += 1
        else:
            # Passages with one last sentence, or one translation, are still different items.
            new.ident, new.distinct = item.ident, item.key
    return ready, left_out


def _refusers() -> QuerySet[Participant]:
    """A test set is made to be shared, so it takes no words from those who were asked about publishing and said no."""
    return Participant.objects.filter(Exists(Consent.objects.filter(participant=OuterRef("pk"))), may_publish=False)


def _refused(chain: list[Study]) -> set[int]:
    """Items built on the words of someone who has since changed their mind."""
    items = set(
        Origin.objects.filter(item__study__in=chain, contributor__in=_refusers()).values_list("item", flat=True)
    )
    links = Derivation.objects.filter(item__study=chain[-1]).values_list("parent", "item")
    return items | {item for parent, item in links if parent in items}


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
    Study.objects.select_for_update(no_key=True).get(pk=study.pk)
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
