"""What the written report says. It is worked out from what a release would hold, and from nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from annotation.design.pooling import Asked
from annotation.design.types import BEST_WORST
from annotation.exchange.releases.contents import gather
from annotation.exchange.releases.facts import is_simulated, second_round_facts, who_annotated
from annotation.exchange.releases.identifying import suspects_in
from annotation.exchange.releases.options import next_options
from annotation.exchange.releases.publishable import publishable_labels
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.quality.basis import is_sample_enough
from annotation.quality.figures.misalignment import misaligned_share
from annotation.quality.figures.prevalence import estimate_prevalence
from annotation.quality.figures.reliability import best_worst, question_figures
from annotation.quality.figures.scope import sample_scope
from annotation.reporting.dates import dates_of
from mtbias.errors import UserError
from mtbias.statistics.disclosure import showable
from mtbias.statistics.intervals import proportion

QUOTED, OFFERED = 5, 30


@dataclass(frozen=True)
class Quotation:
    item: Item
    agreeing: int
    people: int


class Contents:
    def __init__(self, study: Study) -> None:
        self.study, self.options = study, next_options(study)
        self._release = gather(study, self.options)
        self.evidence = self._release.evidence
        self.first: Asked = next(iter(self.evidence.questions.values()))
        self.people = {response.person for response in self.evidence.counted}
        self.items = {response.item for response in self.evidence.counted}
        by_question = publishable_labels(study, self.options.labels)
        self.evidence.decisions = {name: one.decisions for name, one in by_question.items()}
        labels = by_question[self.first.name]
        self.decided = len(self.items & (labels.decisions.keys() - labels.returned))
        self.second_round = second_round_facts(self._release)
        votes = labels.votes().items()
        self.labels = {item: vote for item, vote in votes if item in self.items and self.first.is_definite(vote)}
        self.found = {item for item, vote in self.labels.items() if self.first.is_find(vote)}

    @property
    def simulated(self) -> bool:
        return is_simulated(self._release)

    @property
    def left_out(self) -> int:
        """Answers that count in the study, and may not be published."""
        return self.study.answers.filter(counted=True).count() - len(self.evidence.counted)

    def questions(self) -> list[tuple[Asked, dict[str, Any]]]:
        figures = ((one, question_figures(self.evidence, one, codes={})) for one in self.evidence.questions.values())
        return [(asked, own) for asked, own in figures if own["answers"]]

    def who(self) -> dict[str, dict[str, int]]:
        return who_annotated([person for person in self._release.annotators if person.pk in self.people])

    @cached_property
    def prevalence(self) -> dict[str, Any] | None:
        if not self.first.found:
            return None
        scope = sample_scope(self.study, self.items)
        judged = self.labels.keys() & scope.sample
        unseen = len(set(scope.sample) - self.items)
        rate = estimate_prevalence(found=len(judged & self.found), judged=len(judged), unseen=unseen)
        speaks_for = {"without": scope.without, "items": scope.items.count()}
        return rate | {"speaks_for": speaks_for} if is_sample_enough(rate) else None

    @cached_property
    def misaligned(self) -> dict[str, Any] | None:
        return misaligned_share(self.evidence, self.options.labels)

    def by_source(self) -> list[tuple[str, dict[str, Any]]]:
        """The share of finds among each source's judged items."""
        sources = self.study.items.exclude(people=0).values_list("pk", "batch__source__name")
        allowed = {batch.source.name for batch in self._release.batches}
        names = {pk: name for pk, name in sources if pk in self.labels and name in allowed}
        judged, found = Counter(names.values()), Counter(name for pk, name in names.items() if pk in self.found)
        return [(name, asdict(proportion(found[name], count))) for name, count in judged.most_common(12)]

    def sessions(self) -> list[dict[str, Any]]:
        """Without their places, and without any so small that it would point to someone."""
        dates = dates_of(self.study)
        keys = {person.pk: person.session_key for person in self._release.annotators if person.pk in self.people}
        sizes, answers = Counter(keys.values()), Counter(keys[response.person] for response in self.evidence.counted)
        shown = sorted(dates.keys() & showable(sizes), key=lambda key: (dates[key], key))
        return [{"date": dates[key], "people": sizes[key], "answers": answers[key]} for key in shown]

    @cached_property
    def _unfit(self) -> set[int]:
        return {suspect.item.pk for suspect in suspects_in(self.study, self.options)}

    def quotations(self, chosen: Sequence[int] | None = None, most: int = QUOTED) -> list[Quotation]:
        """Those chosen, or else the finds on which most people agree, and that are not obscene."""
        people, agreeing = Counter[int](), Counter[int]()
        for item, _, value in self.evidence.answers_to(self.first):
            people[item] += 1
            agreeing[item] += self.first.is_find(self.first.kind.vote(value))
        fit = self.found - self._unfit
        if chosen is None:
            coarse = set(self.study.items.filter(obscene=True).values_list("pk", flat=True))
            chosen = sorted(fit - coarse, key=lambda pk: (people[pk] - 2 * agreeing[pk], pk))[:most]
        elif not fit.issuperset(chosen):
            raise UserError("Only a find that may be published, and that identifies nobody, can be quoted.")
        items = self.study.items.in_bulk(chosen)
        return [Quotation(items[pk], agreeing[pk], people[pk]) for pk in dict.fromkeys(chosen)]

    def worst_texts(self) -> list[dict[str, Any]]:
        """In a best-worst study, the texts that scored highest."""
        if self.first.kind is not BEST_WORST:
            return []
        unfit = self.study.items.filter(pk__in=self._unfit) | self.study.items.filter(obscene=True)
        hidden = set(unfit.values_list("text", flat=True))
        return [row for row in best_worst(self.evidence, self.first)[1] if row["text"] not in hidden][:QUOTED]
