"""An item's label on each question, as its page shows them."""

from collections import Counter
from typing import Any

from django.utils.translation import get_language

from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.quality.questions import Asked
from annotation.records.decisions import decided_in
from annotation.records.pooling import Reading


def label_choices(asked: Asked | None) -> list[tuple[str, str]]:
    if asked is None or not asked.kind.gives_labels:
        return []
    return [(value, asked.say(value, get_language())) for value in asked.values]


def labelled_questions(study: Study, item: Item) -> list[dict[str, Any]]:
    """Each question that has labels. A removed one is listed only where it was answered or decided."""
    reading, language = Reading(study), get_language()
    pool, responses = reading.pool, list(reading.responses(item.answers.filter(counted=True)))
    decided, history = decided_in(pool, item.decisions.all()), list(item.decisions.select_related("by").order_by("-pk"))
    rows = []
    for name, asked in pool.questions.items():
        votes = Counter(asked.kind.vote(one.to(asked)) for one in responses if one.to(asked) is not None)
        past = [one for one in history if pool.named(one.question, one.version) is asked and not one.returned]
        own, returned = (votes_by_item.get(item.pk, "") for votes_by_item in decided[name])
        if not asked.kind.gives_labels or (asked.removed and not (votes or past or returned)):
            continue
        verdict = asked.verdict(votes)
        rows.append(
            {
                "name": name,
                "first": asked is pool.first,
                "prompt": asked.design.say(asked.question.prompt, language),
                "removed": asked.removed,
                "choices": label_choices(asked),
                "several": asked.kind.several,
                "own": own and asked.say(own, language),
                "returned": returned and asked.say(returned, language),
                "voted": votes
                and {"words": verdict.label and asked.say(verdict.label, language), "confidence": verdict.share},
                "history": [
                    (one, one.value and asked.say(asked.today(one.value, one.version), language)) for one in past
                ],
            }
        )
    return rows
