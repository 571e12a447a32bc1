"""Scoring a file of any size, a part at a time."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from mtbias.atomic import replacing
from mtbias.bengali.default import CHARACTERS_AT_ONCE, FeatureScorer
from mtbias.bengali.flaws import Flaws
from mtbias.bengali.scorers import Scorer
from mtbias.console import Progress, no_progress, warn
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.bijoy import BIJOY_WARNING, looks_like_bijoy
from mtbias.text.files import open_table
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.names import ID_NAMES
from mtbias.text.files.pieces import Piece, proposed_split, read_pieces

_NEURAL_CHARACTERS_AT_ONCE = 50_000  # Small enough for the progress bar to move.
_CHECKED_FOR_BIJOY = 2000


class Part(NamedTuple):
    texts: list[str]
    beside: list[dict[str, Any]]  # What is written beside each text: its id, its document and its place.


class TextFile:
    """A file's texts, whole or split, which can be read more than once."""

    def __init__(self, path: Path, text_column: str | None = None, split: str | None = None) -> None:
        self.table = open_table(path, expect=[text_column] if text_column else [])
        self.flaws, self._split = Flaws(), split
        self._column = self.table.text_column(text_column)
        ident = self.table.find(*ID_NAMES)
        self._ident = None if ident == self._column else ident
        if not split and proposed_split(self.table, self._column):
            said = Message("Its texts are long, and each got one score.")
            self.table.warn(said.in_commands(f"{said} To score sentences, add --split sentences."))

    def parts(self, characters: int = CHARACTERS_AT_ONCE) -> Iterator[Part]:
        part, filled, self.flaws = Part([], []), 0, Flaws()
        nothing: dict[str, Any] = {}
        plain = self._ident is None and not self._split
        for piece in read_pieces(self.table, self._column, self._split):
            if piece.row.problem:
                raise self.table.error(Message("row {n:,}: {cause}.", n=piece.row.number, cause=piece.row.problem))
            self.flaws.note(piece.text, piece.row.number)
            # A text costs memory however short it is.
            cost = len(piece.text) + (40 if plain else 120)
            if part.texts and filled + cost > characters:
                yield part
                part, filled = Part([], []), 0
            part.texts.append(piece.text)
            part.beside.append(nothing if plain else self._beside(piece))
            filled += cost
        if part.texts:
            yield part

    def _beside(self, piece: Piece) -> dict[str, Any]:
        named = {} if self._ident is None else {"id": piece.row.text(self._ident)}
        return named | {"document": piece.document, "place": piece.place} if self._split else named


def score_file(
    *,
    path: Path,
    output: Path,
    scorer: Scorer,
    text_column: str | None = None,
    progress: Progress = no_progress,
    on_warning: Callable[[str], None] = warn,
    split: str | None = None,
) -> int:
    """Write {"text", "score"} for every row, in order, with its id if it has one, and return how many there were."""
    source = TextFile(path, text_column, split)
    check_output(path, output)
    return write_scores(source=source, output=output, scorer=scorer, progress=progress, on_warning=on_warning)


def write_scores(
    *, source: TextFile, output: Path, scorer: Scorer, progress: Progress, on_warning: Callable[[str], None] = warn
) -> int:
    """`score_file`, for a file that was opened to be read first: a pipe cannot be opened twice."""
    table = source.table
    limit = CHARACTERS_AT_ONCE if isinstance(scorer, FeatureScorer) else _NEURAL_CHARACTERS_AT_ONCE
    done = 0
    with replacing(output) as scratch, scratch.open("wb") as lines:
        for texts, beside in source.parts(limit):
            if not done:
                check_not_spoiled(texts, name=table.name)
                if any(map(looks_like_bijoy, texts[:_CHECKED_FOR_BIJOY])):
                    table.warn(BIJOY_WARNING)
            lines.writelines(
                orjson.dumps({**more, "text": text, "score": score}, option=orjson.OPT_APPEND_NEWLINE)
                for text, more, score in zip(texts, beside, scorer.score(texts).tolist(), strict=True)
            )
            done += len(texts)
            progress(done, None)
        if not done:
            raise table.error(Message("it has a header but no rows."))
    for warning in (*table.warnings, *source.flaws.scored()):
        on_warning(Message("{name}: {cause}", name=table.name, cause=warning))
    return done


def check_output(path: Path, output: Path) -> None:
    if output.is_file() and path.exists() and output.samefile(path):
        raise UserError("{output} is the file being scored. Name another to write.", output=output)
