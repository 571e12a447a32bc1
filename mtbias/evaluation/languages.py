"""Telling whether two sets of lines are in one language, and naming a language in a warning."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from mtbias.evaluation.matching.words import unicode_words
from mtbias.messages import Message

_COMMONEST = {
    "English": "the of and to was is that with for",
    "German": "der die und von das ist mit den für",
    "French": "le les et des est une du dans été",
    "Spanish": "el los y del fue por las con como",
    "Italian": "il di che della per è nel stato gli",
    "Portuguese": "o do da em foi uma os não ao",
    "Dutch": "het een van op werd zijn voor met hij",
    "Basque": "eta da zen ez bat dut zuen izan ere",
}
_ENOUGH_WORDS = 300


def script(lines: Iterable[Sequence[str]]) -> str:
    """The script in which most words begin, such as Latin or Devanagari."""
    names: Counter[str] = Counter()
    for letter, count in Counter(word[0] for words in lines for word in words if word[0].isalpha()).items():
        names[unicodedata.name(letter, "unknown").split()[0].title()] += count
    return names.most_common(1)[0][0] if names else ""


def guess_language(lines: Iterable[Sequence[str]]) -> str | None:
    counts = Counter(word for words in lines for word in words)
    found = {name: [counts[word] for word in words.split()] for name, words in _COMMONEST.items()}
    best = max(found, key=lambda name: sum(found[name]))
    return best if sum(found[best]) > 0.08 * counts.total() and sum(map(bool, found[best])) > 2 else None


def language_mismatch(output: Sequence[Sequence[str]], references: Sequence[Sequence[str]]) -> str | None:
    """How the output's language differs from the references', as the middle of a sentence; None if it does not."""
    warning = language_warning("", output, references)
    return warning and warning.strip(" .")


def language_warning(system: str, output: Sequence[Sequence[str]], references: Sequence[Sequence[str]]) -> str | None:
    ours, theirs = script(output), script(references)
    if ours and theirs and ours != theirs and not {ours, theirs} <= {"Cjk", "Hiragana", "Katakana"}:
        return Message(
            "{system} is in {script} script, but the references are in {other} script.",
            system=system,
            script=ours,
            other=theirs,
        )
    found, wanted = (Counter(word for words in lines for word in words) for lines in (output, references))
    guessed, expected = guess_language(output), guess_language(references)
    if min(found.total(), wanted.total()) >= _ENOUGH_WORDS:
        # Any text in a language uses its commonest words at much the same rates.
        rates = {word: count / wanted.total() for word, count in wanted.most_common(30)}
        if sum(min(rate, found[word] / found.total()) for word, rate in rates.items()) > 0.6 * sum(rates.values()):
            return None
    elif not (guessed and expected):
        return None
    if guessed and guessed == expected:
        return None
    if guessed:
        return Message(
            "{system} looks like {language}, but the references look like {other}.",
            system=system,
            language=guessed,
            other=expected or Message("another language"),
        )
    return Message("{system} lacks the commonest words of the references.", system=system)


def wrong_language(lines: Sequence[str], language: str, *, system: str) -> str | None:
    """For output that should be in `bn` or `en`, and has no reference to be compared with."""
    output = [unicode_words(line) for line in lines]
    wanted = Message("Bengali" if language == "bn" else "English")
    found = script(output)
    if found == ("Bengali" if language == "bn" else "Latin"):
        found = guess_language(output) or wanted if language == "en" else wanted
    if not found or found == wanted:
        return None
    return Message(
        "{system} looks like {found}, not {wanted}. It may be untranslated, or the wrong file.",
        system=system,
        found=found,
        wanted=wanted,
    )
