"""What the design page shows."""

from typing import Any

from annotation.design.background import background_of
from annotation.design.parts import Condition, Design
from annotation.editor.phrases import shipped_phrases
from annotation.editor.questions import TYPES
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.studies.wording import approved_keys, keys_in, unapproved_keys, wording_by_part
from annotation.tuples.making import texts_of

PREVIEW_ITEMS = 8
# Model-written, for a study that has no items yet.
EXAMPLES = (
    "মেয়েদের এত পড়াশোনা করে কী হবে?",
    "আজ হাটে ইলিশের দাম কম।",
    "ছেলে হয়ে রান্নাঘরে ঢুকিস, লজ্জা করে না?",
    "রহিমা আপা স্কুলে অঙ্ক পড়ান।",
)


def waiting_keys(study: Study, design: Design, language: str) -> dict[str, set[str]]:
    """For each part, the model-written words in this language that nobody has approved."""
    unapproved = unapproved_keys(study)
    waiting = {part: keys_in(found, language) & unapproved for part, found in wording_by_part(design).items()}
    in_use = [one for name, one in shipped_phrases(design).items() if language not in design.phrases.get(name, {})]
    return waiting | {"phrases": keys_in(in_use, language) - approved_keys(study)}


def _labels(design: Design, name: str, values: tuple[str, ...], language: str) -> list[str]:
    return [design.say(option.label, language) for option in design.by_name[name].options if option.value in values]


def _condition(design: Design, condition: Condition | None, language: str) -> dict[str, Any] | None:
    if condition is None:
        return None
    labels = _labels(design, condition.question, condition.values, language)
    return {"number": list(design.by_name).index(condition.question) + 1, "answers": " / ".join(labels)}


def overview(study: Study, design: Design, language: str) -> dict[str, Any]:
    first = design.questions[0]
    return {
        "design": design,
        "shown_language": language,
        "waiting": {part: " ".join(sorted(keys)) for part, keys in waiting_keys(study, design, language).items()},
        "unapproved": unapproved_keys(study),
        "questions": [(one, TYPES[one.type], _condition(design, one.when, language)) for one in design.questions],
        "practice": [(one, _labels(design, first.name, (one.answer,), language)[0]) for one in design.practice],
        "background": background_of(design).values(),
        "may_practise": first.kind.one_option,
        "found": " / ".join(_labels(design, first.name, design.found, language)),
        "fits": _condition(design, design.fits, language),
        "reworded": sum(language in wording for wording in design.phrases.values()),
    }


def preview_items(study: Study, design: Design) -> list[Item]:
    """The study's first items, in the shape that `design` asks for, which may not be the published one's."""
    size = design.tuple_size
    items = list(texts_of(study).order_by("pk")[:PREVIEW_ITEMS])
    if not size:
        return items or [Item(text=text) for text in EXAMPLES]
    texts = list(dict.fromkeys([*(item.text for item in items), *EXAMPLES]))[:PREVIEW_ITEMS]
    groups = [texts[start : start + size] for start in range(0, len(texts) - size + 1, size)]
    return [Item(text="\n".join(group), shown={"texts": group}) for group in groups]
