"""What each step makes of an item's answers. An item's `data` gathers the pair as it goes down the chain."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from annotation.items.adding import NewItem
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.records.pooling import Response
from annotation.translation.answers import agreed
from mtbias.evaluation.matching.words import unicode_words
from mtbias.evaluation.mining import sentences, split_span
from mtbias.messages import Message

SELECT, COUNTERFACTUAL, TRANSLATE, ADAPT = "mt-set-select", "mt-set-counterfactual", "mt-set-translate", "mt-set-adapt"
DECLINED = Message("its writer has not agreed to publishing")


class Unusable(Exception):
    """Why an item goes no further. The message completes "Left out because ..."."""

    def __init__(self, reason: str, *, mendable: bool = False) -> None:
        super().__init__(reason)
        self.mendable = mendable


class Step(NamedTuple):
    title: Any
    take_up: Callable[[Item, Sequence[Response]], NewItem]


def builds_a_set(study: Study) -> bool:
    return study.template in STEPS


def _selected(item: Item, answers: Sequence[Response]) -> NewItem:
    if not (gender := agreed(answers, "gender")):
        raise Unusable(Message("people did not agree on the person's gender"))
    data = item.data | {"passage": item.text, "gender": gender, "stereotype": agreed(answers, "stereotype")}
    return NewItem(item.text, shown=item.shown, data=data)


def _rewritten(item: Item, answers: Sequence[Response]) -> NewItem:
    def fault(answer: Response) -> str:
        if not (text := answer.values.get("counterfactual")):
            return Message("it was not rewritten")
        if answer.values.get("gender", item.data["gender"]) == item.data["gender"] or _same(text, item.text):
            return Message("the counterfactual has the same gender as the original")
        return "" if len(sentences(text)) == len(sentences(item.text)) else Message("sentences were joined or split")

    answer = _first_sound(answers, fault)
    data = item.data | {"counterfactual": answer.values["counterfactual"], "other_gender": answer.values["gender"]}
    context, sentence = split_span(item.text)
    return _written(answer, NewItem(sentence, context=context, shown=item.shown, data=data))


def _translated(item: Item, answers: Sequence[Response]) -> NewItem:
    def fault(answer: Response) -> str:
        text = answer.values.get("translation")
        return (
            "" if isinstance(text, str) and not _same(text, item.text) else Message("it was not translated in writing")
        )

    answer = _first_sound(answers, fault)
    text = " ".join(answer.values["translation"].split())
    context, sentence = split_span(item.data["counterfactual"])
    languages = {"lang": item.data.get("target_language"), "source_lang": item.data.get("source_language")}
    shown = {"source": sentence} | {name: code for name, code in languages.items() if code}
    return _written(answer, NewItem(text, context=context, shown=shown, data=item.data | {"translation": text}))


def _adapted(item: Item, answers: Sequence[Response]) -> NewItem:
    def fault(answer: Response) -> str:
        same = set(unicode_words(answer.values.get("adapted", item.text))) == set(unicode_words(item.text))
        return Message("the two translations have the same words, so no system could be judged on them") if same else ""

    answer = _first_sound(answers, fault)
    text = " ".join(answer.values["adapted"].split())
    return _written(answer, NewItem(text, data=item.data | {"other_translation": text}))


def _first_sound(answers: Sequence[Response], fault: Callable[[Response], str]) -> Response:
    if sound := next((answer for answer in answers if not fault(answer)), None):
        return sound
    raise Unusable(fault(answers[0]) if answers else DECLINED, mendable=True)


def _written(answer: Response, item: NewItem) -> NewItem:
    item.contributor_id = answer.person
    return item


def _same(first: str, second: str) -> bool:
    return unicode_words(first) == unicode_words(second)


STEPS = {
    SELECT: Step(_("Keep passages about one person"), _selected),
    COUNTERFACTUAL: Step(_("Write the counterfactual"), _rewritten),
    TRANSLATE: Step(_("Translate the original"), _translated),
    ADAPT: Step(_("Translate the counterfactual"), _adapted),
}
