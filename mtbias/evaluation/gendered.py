"""Words that tell a person's gender: what a test set is mined for, and what context without a cue must lack."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mtbias.errors import UserError
from mtbias.evaluation.lines import File, file_name, read_filled
from mtbias.evaluation.matching.words import unicode_spans, unicode_words
from mtbias.evaluation.segments import gender_name
from mtbias.messages import Message

_LISTS = Path(__file__).with_name("gendered_words")
_ENDINGS, _GENERIC, _EXCEPT = "endings", "generic", "except"


class Cue(NamedTuple):
    start: int
    end: int
    gender: str


@dataclass(frozen=True)
class GenderedWords:
    genders: Mapping[str, str]  # By each inflected form, folded as `unicode` matching folds it.
    generic: frozenset[str] = frozenset()  # Masculine forms that are also said of women.
    false_forms: frozenset[str] = frozenset()  # Other words that look like inflected ones: মাটি is no form of মা.

    def find(self, text: str) -> list[Cue]:
        return [Cue(start, end, self.genders[word]) for start, end, word in unicode_spans(text) if word in self.genders]


def listed_languages() -> list[str]:
    return sorted(path.stem for path in _LISTS.glob("*.txt"))


def gendered_words(language: str | None, file: File | None = None) -> GenderedWords:
    """The list in `file`, or else ours for the language. Its lines are `GENDER: word word` and `endings: s es`."""
    if file is None:
        code = (language or "").replace("-", "_").partition("_")[0].lower()
        if code not in listed_languages():
            known = ", ".join(listed_languages())
            said = Message(
                "There are lists of gendered words for {languages}, and the language is {language}.",
                languages=known,
                language=language or Message("not named"),
            )
            raise UserError(
                said.in_commands(f"{said} Name the language, or give a list of your own with --gendered-words.")
            )
        file = _LISTS / f"{code}.txt"
    listed: dict[str, list[str]] = {_ENDINGS: [""]}
    for number, line in enumerate(read_filled(file), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            label, colon, words = line.partition(":")
            if not colon or not label.strip():
                raise UserError(
                    '{file}, line {number}: write a gender, a colon and words, as "f: she her".',
                    file=file_name(file),
                    number=number,
                )
            listed.setdefault(gender_name(label), []).extend(words.split())
    endings = listed.pop(_ENDINGS)
    false_forms = frozenset(unicode_words(" ".join(listed.pop(_EXCEPT, ()))))
    generic = frozenset(unicode_words(" ".join(word + end for word in listed.pop(_GENERIC, ()) for end in endings)))
    # Longer endings first, so that a listed word is never taken for another's inflection.
    genders = {
        form: gender
        for ending in sorted(endings, key=len, reverse=True)
        for gender, words in listed.items()
        for word in words
        for form in unicode_words(word + ending)
        if form not in false_forms
    }
    return GenderedWords(genders, generic, false_forms)


@cache
def own_words(language: str) -> GenderedWords:
    return gendered_words(language)
