"""The experts' study, and which of its questions and options are the first round's."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.design.identity import Identities, option_key
from annotation.design.pooling import Asked, Pool
from annotation.models.accounts import User
from annotation.models.answers import Answer
from annotation.models.quality import Decision
from annotation.models.rounds import SECOND_ROUND, Round
from annotation.models.studies import Role, Study
from annotation.models.translation import Derivation
from annotation.records.pooling import pool_of
from annotation.studies.creating import create_study, free_slug, publish_design
from annotation.studies.drafts import check_compatible
from mtbias.errors import UserError

# Each study names new questions by its own version numbers, so a copied identity is marked, and never meets one.
_COPIED = "first-round/"


class Shared(NamedTuple):
    """A question that both rounds have asked."""

    crowd: Asked
    experts: Asked
    values: dict[str, str]
    """The first round's export value for each of the experts' options that it has too."""

    def vote(self, theirs: str) -> str | None:
        """The experts' vote in the first round's values; None if it picks an option that only they had."""
        kind = self.crowd.kind
        if not kind.has_options:
            return theirs
        if not set(kind.picks(theirs)) <= self.values.keys():
            return None
        return kind.vote(kind.renamed(kind.value(theirs), self.values))


def round_after(study: Study) -> Round | None:
    return Round.objects.filter(study=study).select_related("study", "experts").first()


def round_of(study: Study) -> Round | None:
    """From either of its studies."""
    return Round.objects.filter(Q(study=study) | Q(experts=study)).select_related("study", "experts").first()


def links_of(second: Round) -> QuerySet[Derivation]:
    return Derivation.objects.filter(item__study=second.experts_id, to_experts=True)


def standing_links(second: Round) -> QuerySet[Derivation]:
    """Those whose item is retired in neither study."""
    return links_of(second).filter(item__retired=False, parent__retired=False)


def answered_links(second: Round) -> QuerySet[Derivation]:
    """Of those, the ones that have an answer to any question, or a decision, in the experts' study."""
    answered = Exists(Answer.objects.filter(item=OuterRef("item"), counted=True))
    return standing_links(second).filter(answered | Exists(Decision.objects.filter(item=OuterRef("item"))))


def shared_questions(crowd: Pool, experts: Pool) -> list[Shared]:
    """In the first round's order."""
    theirs, found = {asked.identity: asked for asked in experts.questions.values()}, []
    for asked in crowd.questions.values():
        if same := theirs.get(_COPIED + asked.identity):
            ours = {_COPIED + identity: value for identity, value in _options(crowd, asked).items()}
            values = {value: ours[identity] for identity, value in _options(experts, same).items() if identity in ours}
            found.append(Shared(asked, same, values))
    return found


def _options(pool: Pool, asked: Asked) -> dict[str, str]:
    """Today's export values, by identity."""
    return {
        pool.versions[version].identities[option_key(form.question.name, then)]: today
        for version, form in asked.forms.items()
        for then, today in form.values.items()
    }


@transaction.atomic
def open_round(*, study: Study, labels_per_item: int | None, by: User | None) -> Round:
    """Make the experts' study, or bring its design up to date."""
    study = Study.objects.select_for_update(no_key=True).get(pk=study.pk)
    if second := round_after(study):
        _copy_design_again(second, by)
        return second
    experts = create_study(
        slug=free_slug(f"{study.slug[:42]}-experts"),
        title=f"{study.title[:190]} (2/2)",
        template=SECOND_ROUND,
        design=study.design,
        labels_per_item=1 if labels_per_item is None else labels_per_item,
    )
    experts.questionnaires.update(identities=_copied_identities(study))
    kept: dict[str, Any] = {name: getattr(study, name) for name in ("description", "warn_offensive")}
    Study.objects.filter(pk=experts.pk).update(**kept)
    for member in study.members.exclude(role=Role.FACILITATOR):
        experts.members.create(user_id=member.user_id, role=member.role)
    return Round.objects.create(study=study, experts=experts, copied_version=study.version, copied_as=experts.version)


def _copied_identities(study: Study) -> Identities:
    return {key: _COPIED + identity for key, identity in pool_of(study).versions[study.version].identities.items()}


def _copy_design_again(second: Round, by: User | None) -> None:
    """Unless someone has changed the experts' own, or their answers so far do not allow it."""
    study, experts = second.study, second.experts
    if study.version == second.copied_version or experts.version != second.copied_as or experts.draft:
        return
    with suppress(UserError):
        check_compatible(experts, study.design)
        publish_design(study=experts, design=study.design, by=by, identities=_copied_identities(study))
        second.copied_version, second.copied_as = study.version, experts.version
        second.save(update_fields=["copied_version", "copied_as"])


def not_asked(second: Round) -> list[str]:
    """Today's questions of the first round that the experts are not asked."""
    crowd = pool_of(second.study)
    asked = {one.crowd.name for one in shared_questions(crowd, pool_of(second.experts)) if not one.experts.removed}
    return [name for name, one in crowd.questions.items() if not one.removed and name not in asked]
