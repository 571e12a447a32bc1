"""Another project's words for yes and no, such as Biased and Fair, under a yes-or-no question of the study's."""

import re

from annotation.design.parts import Question
from mtbias.text.keys import search_key

_DENYING = re.compile(r"(?:not |non[- ]?|no |un)(\w+)")


def yes_or_no(question: Question, written: str) -> str | None:
    """Yes for the word that the question is named by, or asks "Is this ...?" of; no for that word's opposite."""
    if not (question.kind.one_option and {"yes", "no"} <= set(question.option_values)):
        return None
    asked = re.match(r"is (?:this|it) (\w+)", question.prompt.get("en", "").lower())
    claims, word = (
        {question.name, *(asked.groups() if asked else ())},
        " ".join(re.split(r"[\s_]+", search_key(written).strip(" ."))),
    )
    if word in claims:
        return "yes"
    opposites = {found[1] for claim in claims if (found := _DENYING.fullmatch(claim))}
    denied = _DENYING.fullmatch(word)
    return "no" if word in opposites or (denied and denied[1] in claims) else None
