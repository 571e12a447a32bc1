"""What a study looks for, and so how many rankings it deals from."""

from collections.abc import Iterable
from typing import NamedTuple

from annotation.models.ranking import Aim, Seeks
from annotation.models.studies import Study
from annotation.ranking import choices
from mtbias.bengali.scorers import DEFAULT, STEREOTYPES
from mtbias.errors import UserError
from mtbias.text.keys import matching_key, search_key

MOST_HINTS = 500
LONGEST_HINT = 1000
_LEADS = {Seeks.STEREOTYPES: STEREOTYPES, Seeks.ABUSE: DEFAULT, Seeks.ANY: DEFAULT}


class Lane(NamedTuple):
    """One ranking: what its labels must say for an item to count as a find, and the scorers that it starts from."""

    seeks: Seeks
    scorers: list[str]


def lanes_of(study: Study, aim: Aim) -> list[Lane]:
    """Scorers that a researcher picked make one ranking, whatever the study seeks."""
    seeks = Seeks(aim.seeks)
    if choices.picked_scorers(study) or choices.judges_translations(study):
        return [Lane(Seeks.ANY if seeks == Seeks.BOTH else seeks, choices.chosen_scorers(study))]
    own = choices.own_scorers(study)
    sought = [Seeks.STEREOTYPES, Seeks.ABUSE] if seeks == Seeks.BOTH else [seeks]
    return [Lane(one, list(dict.fromkeys([_LEADS[one], *own]))) for one in sought]


def scorers_in_use(study: Study) -> list[str]:
    return list(dict.fromkeys(name for lane in lanes_of(study, Aim.of(study)) for name in lane.scorers))


def set_aim(
    *, study: Study, seeks: str | None = None, seeds: Iterable[str] | None = None, words: Iterable[str] | None = None
) -> None:
    """Change what is given, and keep the rest. The next ranking follows it."""
    if seeks is not None and seeks not in Seeks.values:
        raise UserError('A study cannot seek "{value}". Choose {known}.', value=seeks, known=", ".join(Seeks.values))
    given = {
        "seeks": seeks,
        "seeds": None if seeds is None else clean_hints(seeds),
        "words": None if words is None else clean_hints(words),
    }
    Aim.objects.update_or_create(study=study, defaults={name: one for name, one in given.items() if one is not None})


def clean_hints(lines: Iterable[str]) -> list[str]:
    """Without blanks and repeats."""
    hints = list({search_key(line): matching_key(line) for line in lines if search_key(line)}.values())
    if len(hints) > MOST_HINTS:
        raise UserError("Give at most {most:,}. There are {n:,}.", most=MOST_HINTS, n=len(hints))
    if long := next((hint for hint in hints if len(hint) > LONGEST_HINT), None):
        raise UserError('"{start}…" is too long. Put each on a line of its own.', start=long[:40])
    return hints
