"""What a study has found: yield by source and method, finds against labels spent, and what is left to find."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Count, QuerySet

from annotation.design.parts import Condition
from annotation.models.items import TUPLES, Batch, Item, Origin
from annotation.models.quality import Sample
from annotation.quality.figures.evidence import Evidence
from annotation.quality.figures.misalignment import misaligned_share
from annotation.quality.figures.prevalence import estimate_prevalence, estimate_remaining
from annotation.quality.figures.scope import sample_scope
from annotation.quality.labels import aggregate
from annotation.tuples.making import texts_in
from mtbias.statistics.intervals import proportion

CURVE_POINTS = 80


@dataclass
class Stratum:
    """One row of the yield table, before it is counted."""

    about: dict[str, Any]
    sampled: Collection[int]


class Findings:
    """Holds what is the same under every way of labelling."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        scope = sample_scope(evidence.study, evidence.seen)
        self.random, self.without, self.items = scope.sample, scope.without, scope.items.count()
        narrowed = scope.without or evidence.study.gold_every
        self.within = set(scope.items.values_list("pk", flat=True)) if narrowed else None
        self.sources = _sources(evidence)
        self.samples = _samples(evidence)

    def under(self, method: str, labels: dict[int, str]) -> dict[str, Any]:
        """The figures, given each item's label for the first question."""
        evidence = self.evidence
        label_counts = dict(Counter(labels.values()).most_common())
        if evidence.first:
            labels = {item: label for item, label in labels.items() if evidence.first.is_definite(label)}
            judged = set(labels)
        else:
            judged = {pk for pk, item in evidence.items.items() if item.people}
        # A source gave texts, which are judged in tuples.
        reached = judged | texts_in(evidence.study, judged)
        found = {item for item, label in labels.items() if evidence.first and evidence.first.is_find(label)}
        fitting, sayings = (self._meeting(mark, method, labels) for mark in ("fits", "stereotype"))

        def row(stratum: Stratum) -> dict[str, Any]:
            sampled, decided = stratum.sampled, reached.intersection(stratum.sampled)
            asked = [fitting[item] for item in decided if item in fitting] if fitting is not None else None
            sorted_finds = (
                [sayings[item] for item in found & decided if item in sayings] if sayings is not None else None
            )
            answered = sum(1 for item in sampled if item in evidence.seen and item not in decided)
            return stratum.about | {
                "sampled": len(sampled),
                "judged": asdict(proportion(len(decided), len(sampled))),
                "undecided": answered,
                "biased": asdict(proportion(len(found & decided), len(decided))) if evidence.found else None,
                "fits": None if asked is None else asdict(proportion(sum(asked), len(asked))),
                **{
                    name: None if sorted_finds is None else asdict(proportion(sorted_finds.count(saying), len(decided)))
                    for name, saying in (("stereotypes", True), ("abuse", False))
                },
            }

        random = row(Stratum({"items": self.items}, self.random))
        figures = {
            "labels": method,
            "label_counts": label_counts,
            "judged": len(judged),
            "found": len(found) if evidence.found else None,
            "sources": [row(stratum) for stratum in self.sources],
            "samples": [row(stratum) for stratum in self.samples],
            "random_share": random,
            "speaks_for": {"without": self.without, "items": self.items},
            "prevalence": None,
            "remaining": None,
            "misaligned": misaligned_share(evidence, method),
            "discovery": [],
            "tags": self._tags(method, labels),
        }
        if evidence.found:
            unseen = sum(item not in evidence.seen for item in self.random)
            rate = estimate_prevalence(found=random["biased"]["count"], judged=random["biased"]["n"], unseen=unseen)
            figures["prevalence"] = random["biased"] = rate
            inside, finds = (len(one if self.within is None else one & self.within) for one in (judged, found))
            figures["remaining"] = estimate_remaining(rate, items=self.items, judged=inside, found=finds)
            figures["discovery"] = self._discovery(judged, found)
        return figures

    def _follow_up(self, name: str, method: str, labels: dict[int, str]) -> dict[int, list[str]]:
        """The options in a question's labels, on the items whose own label leads to it. A lone "yes" does not."""
        asked, first = self.evidence.questions[name], self.evidence.first
        votes = labels
        if asked is not first:
            votes = aggregate(asked, self.evidence.answers_to(asked), method).votes()
            votes |= self.evidence.decisions.get(name, {})
        when = asked.question.when
        if not when and first and any(form.question.when for form in asked.forms.values()):
            # Some versions asked it only of finds, so only among finds can their answers go together.
            when = Condition(question=first.name, values=tuple(first.found)) if first.found else None
        if when and first and when.question == first.name:
            votes = {
                item: vote for item, vote in votes.items() if first.kind.is_find(labels.get(item, ""), when.values)
            }
        return {item: asked.kind.picks(vote) for item, vote in votes.items() if asked.is_definite(vote)}

    def _meeting(self, mark: str, method: str, labels: dict[int, str]) -> dict[int, bool] | None:
        """Whether each item meets one of the design's own conditions; None if the design has no such one."""
        if not (condition := getattr(self.evidence.design, mark, None)):
            return None
        picked = self._follow_up(condition.question, method, labels)
        return {item: condition.holds({condition.question: picks}) for item, picks in picked.items()}

    def _tags(self, method: str, labels: dict[int, str]) -> dict[str, Any]:
        """For each follow-up, and each question of several choices, the share of items that carry each option."""
        tags = {}
        for name, asked in self.evidence.questions.items():
            if asked.kind.has_options and (asked.kind.several or asked.question.when):
                picked = self._follow_up(name, method, labels).values()
                counts = Counter(option for picks in picked for option in picks)
                options = [option for option in asked.values if option not in asked.unsure]
                tags[name] = {option: asdict(proportion(counts[option], len(picked))) for option in options}
        return tags

    def _discovery(self, judged: set[int], found: set[int]) -> list[dict[str, int]]:
        """Items judged and found as answers arrived. An item enters at its first answer, with today's label."""
        answers = self.evidence.counted
        step = max(1, -(-len(answers) // CURVE_POINTS))
        points = [{"labels": 0, "judged": 0, "found": 0}]
        waiting, entered, finds = set(judged), 0, 0
        for spent, response in enumerate(answers, 1):
            if response.item in waiting:
                waiting.remove(response.item)
                entered += 1
                finds += response.item in found
            if spent % step == 0 or spent == len(answers):
                points.append({"labels": spent, "judged": entered, "found": finds})
        return points


def _sources(evidence: Evidence) -> list[Stratum]:
    """A text that several sources gave counts for each of them."""
    batches = Batch.objects.filter(source__study=evidence.study, complete=True).exclude(method=TUPLES).order_by("pk")
    seen = evidence.seen | texts_in(evidence.study, evidence.seen)
    keys = {}
    signatures: dict[tuple[str, str], list[str]] = defaultdict(list)
    for pk, source, method, signature in batches.values_list("pk", "source__name", "method", "signature"):
        keys[pk] = source, method
        signatures[source, method] += [signature] if signature else []
    origins = Origin.objects.filter(batch__in=list(keys), taken_out=False).exclude(item__in=_retired(evidence))
    sampled = defaultdict(set)
    for batch, item in origins.values_list("batch", "item").iterator(5000):
        if item in seen:
            sampled[keys[batch]].add(item)
    sizes = origins.values_list("batch__source__name", "batch__method").annotate(n=Count("item", distinct=True))
    return [
        Stratum(
            {"source": name, "method": method, "signatures": sorted(set(signatures[name, method])), "items": items},
            sampled[name, method],
        )
        for name, method, items in sorted(sizes)
    ]


def _samples(evidence: Evidence) -> list[Stratum]:
    samples = Sample.objects.filter(source__study=evidence.study)
    members = defaultdict(list)
    for sample, item in Sample.items.through.objects.filter(sample__in=samples, item__retired=False).values_list(
        "sample", "item"
    ):
        members[sample].append(item)
    return [
        Stratum(
            {
                "id": sample.pk,
                "source": sample.source.name,
                "method": sample.method,
                "selection": sample.selection,
                "seed": sample.seed,
                "signature": sample.signature,
            },
            members[sample.pk],
        )
        for sample in samples.select_related("source").order_by("pk")
    ]


def _retired(evidence: Evidence) -> QuerySet[Item]:
    return evidence.study.items.filter(retired=True)
