"""Which of a person's answers to gold items were a blind test, and how they did on those."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

from django.db.models import F

from annotation.models.gold import Feedback
from annotation.quality.figures.evidence import Evidence
from annotation.records.gold import notes_on
from annotation.records.pooling import Reading
from mtbias.statistics.intervals import proportion


class GoldScores:
    def __init__(self, evidence: Evidence) -> None:
        study, self._first = evidence.study, evidence.first
        self._gold = {pk: item.gold for pk, item in evidence.items.items() if item.gold}
        self._told: dict[int, dict[int, str]] = defaultdict(dict)
        self._disputed: dict[int, set[int]] = defaultdict(set)
        if not (self._gold and self._first):
            return
        reading = Reading(study)
        before_feedback = study.answers.filter(
            pk__in=Feedback.objects.filter(participant__study=study).values("answer"),
            revision__gte=F("item__asked_from"),
        )
        for response in reading.responses(before_feedback.exclude(version__in=reading.pool.set_aside)):
            if (value := response.to(self._first)) is not None:
                self._told[response.person][response.item] = self._first.kind.vote(value)
        settled = study.items.filter(gold_note__settled=True)
        notes = notes_on(self._first, settled)
        earlier = study.answers.filter(item__in=settled, pk__lte=F("item__gold_note__after"))
        for person, item in earlier.values_list("participant", "item"):
            if item in notes:
                self._disputed[person].add(item)

    def of(self, person: int, votes: dict[int, str]) -> dict[str, Any]:
        """`votes` are theirs that stand. Once a gold answer has been sent to them, the vote before it counts."""
        given = {
            item: vote
            for item, vote in (votes | self._told[person]).items()
            if item in self._gold and self._first and self._first.is_definite(vote)
        }
        blind = [vote == self._gold[item] for item, vote in given.items() if item not in self._disputed[person]]
        return {"gold": asdict(proportion(sum(blind), len(blind))), "gold_unscored": len(given) - len(blind)}
