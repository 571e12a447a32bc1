"""What the commands that take a scorer share."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from mtbias.bengali.prompts import MOST_BEST, USUAL_BEST, USUAL_PROMPT, check_prompt
from mtbias.bengali.scorers import ENDPOINT, MANIFEST, PROBE, PROBE_BEST, STEREOTYPES, Scorer, load_scorer
from mtbias.console import progress_bar, warn
from mtbias.errors import UserError
from mtbias.plurals import counted

Command = TypeVar("Command", bound=Callable[..., Any])

file_argument = click.argument("file", type=click.Path(path_type=Path))
text_option = click.option("--text-column", help="The column with the text, if it is not found by its name.")
label_option = click.option("--label-column", required=True, help="The column with the labels.")
positive_option = click.option("--positive", help="The label that means biased, if labels are not 1 and 0.")
seed_option = click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
split_option = click.option("--split", type=click.Choice(["sentences", "paragraphs"]), help="Cut each text into these.")
alone_option = click.option("--alone", is_flag=True, help="For stereotypes: learn nothing from the other rows.")
_first_option = click.option(
    "--first", default=STEREOTYPES, show_default=True, help="For endpoint: the scorer that picks what to ask about."
)
_prompt_option = click.option(
    "--prompt",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="For endpoint: a file with the question, and {text} where each text goes.",
)
_yes_option = click.option("--yes", is_flag=True, help="For endpoint: send without asking first.")
_BEST = click.IntRange(1, MOST_BEST)


def endpoint_options(command: Command) -> Command:
    said = "For endpoint: how many texts to ask about."
    best = click.option("--best", type=_BEST, default=USUAL_BEST, show_default=True, help=said)
    return best(_prompt_option(_yes_option(command)))


def second_stage_options(command: Command) -> Command:
    """What `scorer_for` takes."""
    said = f"How many texts a second stage reads.  [default: {USUAL_BEST} for endpoint, {PROBE_BEST} for probe]"
    return _first_option(click.option("--best", type=_BEST, help=said)(_prompt_option(_yes_option(command))))


def read_prompt(path: Path | None) -> str | None:
    if path is None:
        return None
    data = path.read_bytes()
    try:
        return check_prompt(data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError("{path} is not UTF-8. Save it again as UTF-8.", path=path) from None


def agree_to(*, requests: int, texts: int, model: str, yes: bool) -> None:
    """Say what is about to be sent. A person at a terminal is asked; a script has chosen by naming the scorer."""
    kept = f" ({texts - requests:,} need none: their replies are kept)" if requests < texts else ""
    click.echo(f"{counted(requests, 'request')} to {model}, about the best {texts:,}, masked{kept}.", err=True)
    if requests and not yes and sys.stdin.isatty():
        click.confirm("Send them?", abort=True, err=True)


def scorer_for(
    name: str,
    parts: Callable[[], Iterable[Sequence[str]]],
    *,
    first: str = STEREOTYPES,
    best: int | None = None,
    prompt: Path | None = None,
    yes: bool = False,
    alone: bool = False,
) -> Scorer:
    """The scorer of this name or folder, made ready for the texts that `parts` gives each time that it is called."""
    from mtbias.bengali.default import suited_to

    def suited(scorer: Scorer) -> Scorer:
        return scorer if alone else suited_to(scorer, parts())

    if name not in (ENDPOINT, PROBE) or Path(name, MANIFEST).is_file():
        return suited(load_scorer(name))
    if name == PROBE:
        from mtbias.bengali.probe import probed
        from mtbias.bengali.stereotypes import stereotype_scorer

        if first != STEREOTYPES:
            raise UserError("The probe adds to the stereotypes scorer and no other. Choose no other first stage.")
        with progress_bar("Encoding") as progress:
            return probed(suited(stereotype_scorer()), parts(), best=best or PROBE_BEST, progress=progress)

    from mtbias.bengali.asking import RatedScorer, Rater, best_texts
    from mtbias.models.endpoint import Endpoint

    rater, cheap = Rater(Endpoint.from_environment(), read_prompt(prompt) or USUAL_PROMPT), suited(load_scorer(first))
    texts = list(best_texts(parts(), cheap, best or USUAL_BEST))
    agree_to(requests=rater.requests(texts), texts=len(texts), model=rater.model, yes=yes)
    with progress_bar("Asking") as progress:
        ratings = rater.rate(texts, progress=progress)
    for warning in rater.warnings:
        warn(warning)
    return RatedScorer(cheap, texts, ratings, by=rater.signature)
