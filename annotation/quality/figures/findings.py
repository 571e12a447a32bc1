"""What a study has found: yield by source and method, finds against labels spent, and what is left to find."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Count

from annotation.models.items import Batch, Origin
from annotation.models.quality import Sample
from annotation.quality.figures.evidence import Evidence
from annotation.quality.figures.prevalence import estimate_prevalence, estimate_remaining, random_sample
from annotation.quality.labels import aggregate
from annotation.quality.progress import population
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
        self.items = population(evidence.study).count()
        self.random = random_sample(evidence.study, evidence.seen)
        self.sources = _sources(evidence)
        self.samples = _samples(evidence)

    def under(self, method: str, labels: dict[int, str]) -> dict[str, Any]:
        """The figures, given each item's label for the first question."""
        evidence = self.evidence
        label_counts = dict(Counter(labels.values()).most_common())
        if evidence.first:
            labels = {item: label for item, label in labels.items() if label not in evidence.first.unsure}
            judged = set(labels)
        else:
            judged = {pk for pk, item in evidence.items.items() if item.people}
        found = {item for item, label in labels.items() if label in evidence.found}
        fitting = self._fitting(method, labels)

        def row(stratum: Stratum) -> dict[str, Any]:
            sampled, decided = stratum.sampled, judged.intersection(stratum.sampled)
            asked = [fitting[item] for item in decided if item in fitting]
            answered = sum(1 for item in sampled if item in evidence.seen and item not in decided)
            return stratum.about | {
                "sampled": len(sampled),
                "judged": asdict(proportion(len(decided), len(sampled))),
                "undecided": answered,
                "biased": asdict(proportion(len(found & decided), len(decided))) if evidence.found else None,
                "fits": asdict(proportion(sum(asked), len(asked)))
                if evidence.design and evidence.design.fits
                else None,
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
            "prevalence": None,
            "remaining": None,
            "discovery": [],
            "tags": self._tags(method, labels),
        }
        if evidence.found:
            unseen = sum(item not in evidence.seen for item in self.random)
            rate = estimate_prevalence(found=random["biased"]["count"], judged=random["biased"]["n"], unseen=unseen)
            figures["prevalence"] = random["biased"] = rate
            figures["remaining"] = estimate_remaining(rate, items=self.items, judged=len(judged), found=len(found))
            figures["discovery"] = self._discovery(judged, found)
        return figures

    def _follow_up(self, name: str, method: str, labels: dict[int, str]) -> dict[int, Any]:
        """A question's labels, on the items whose own label leads to it. One person's lone "yes" does not."""
        asked, first = self.evidence.questions[name], self.evidence.first
        if asked is first:
            return labels
        values = aggregate(asked, self.evidence.answers_to(asked), method).values()
        values = {item: value for item, value in values.items() if isinstance(value, list) or value not in asked.unsure}
        when = asked.question.when
        if when and first and when.question == first.question.name:
            return {item: value for item, value in values.items() if labels.get(item) in when.values}
        return values

    def _fitting(self, method: str, labels: dict[int, str]) -> dict[int, bool]:
        fits = self.evidence.design and self.evidence.design.fits
        if not fits:
            return {}
        values = self._follow_up(fits.question, method, labels)
        return {item: fits.holds({fits.question: value}) for item, value in values.items()}

    def _tags(self, method: str, labels: dict[int, str]) -> dict[str, Any]:
        """For each follow-up, and each question of several choices, the share of items that carry each option."""
        tags = {}
        for name, asked in self.evidence.questions.items():
            several = asked.question.type == "multi"
            if several or (asked.question.when and asked.question.options):
                values = self._follow_up(name, method, labels).values()
                counts = Counter(option for value in values for option in (value if several else [value]))
                options = [option for option in asked.question.option_values if option not in asked.unsure]
                tags[name] = {option: asdict(proportion(counts[option], len(values))) for option in options}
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
    batches = Batch.objects.filter(source__study=evidence.study, complete=True).order_by("pk")
    keys = {}
    signatures: dict[tuple[str, str], list[str]] = defaultdict(list)
    for pk, source, method, signature in batches.values_list("pk", "source__name", "method", "signature"):
        keys[pk] = source, method
        signatures[source, method] += [signature] if signature else []
    origins = Origin.objects.filter(batch__in=list(keys))
    sampled = defaultdict(set)
    for batch, item in origins.values_list("batch", "item").iterator(5000):
        if item in evidence.seen:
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
    for sample, item in Sample.items.through.objects.filter(sample__in=samples).values_list("sample", "item"):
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
