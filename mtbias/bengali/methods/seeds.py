"""Seed sentences and adjectives: the user's own, or the model-written ones that come with the package."""

from pathlib import Path

from mtbias.messages import Message
from mtbias.text.files import open_table, parse_number
from mtbias.text.files.values import parse_yes_no
from mtbias.text.keys import search_key

DATA = Path(__file__).with_name("data")
_SCORE_COLUMNS = ("score", "biased", "label", "bias")


def shipped_seeds(language: str = "bn") -> list[str]:
    rows = [line.split("\t") for line in _lines("seeds.tsv")]
    return [row[rows[0].index(language)] for row in rows[1:]]


def shipped_adjectives() -> list[str]:
    return _lines("adjectives.txt")


def read_seeds(path: str | Path, *, text_column: str | None = None, name: str | None = None) -> list[str]:
    """A file's different sentences, the most biased first if it has scores or labels. Unbiased ones are left out."""
    table = open_table(path, name=name)
    text_at, score_at = table.text_column(text_column), table.find(*_SCORE_COLUMNS)
    rows = [(row.text(text_at), _score(row.text(score_at))) for row in table.sound_rows()]
    scored = [(text, score) for text, score in rows if score is not None]
    if scored:
        yes_or_no = {score for _, score in scored} <= {0, 1}
        texts = [text for text, score in sorted(scored, key=lambda row: -row[1]) if score or not yes_or_no]
    else:
        texts = [text for text, _ in rows]
    seeds = {search_key(text): text for text in texts if text.strip()}
    if not seeds:
        raise table.error(Message("it has no biased sentence to start from."))
    return list(seeds.values())


def _score(cell: str) -> float | None:
    verdict = parse_yes_no(cell)
    return parse_number(cell) if verdict is None else float(verdict)


def _lines(name: str) -> list[str]:
    return (DATA / name).read_text(encoding="utf-8").splitlines()
