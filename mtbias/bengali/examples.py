"""Reading a file to train on, whose labels may be verdicts or scores."""

from pathlib import Path

from mtbias.console import warn
from mtbias.messages import Message
from mtbias.text.files import open_table, parse_number, read_labelled
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.values import is_missing


def read_examples(
    path: Path, label_column: str, text_column: str | None = None, *, positive: str | None = None
) -> tuple[list[str], list[float]]:
    """Texts and their labels: 1 and 0, or the numbers themselves if the column holds any others."""
    if positive is None and (scored := _read_scores(path, label_column, text_column)):
        texts, labels, skipped = scored
    else:
        verdicts = read_labelled(path, label_column, text_column, positive=positive)
        texts, labels, skipped = verdicts.texts, [float(label) for label in verdicts.labels], verdicts.skipped
    warn_of_skipped(skipped)
    return texts, labels


def warn_of_skipped(count: int) -> None:
    if count:
        warn(Message("Left out {n:,} row(s) with no text or no label.", n=count))


def _read_scores(path: Path, label_column: str, text_column: str | None) -> tuple[list[str], list[float], int] | None:
    table = open_table(path, expect=[label_column, text_column or "text"])
    label_at = table.column(label_column, "--label-column")
    text_at = table.text_column(text_column, besides=[label_at])
    texts, scores, skipped, problem = [], [], 0, ""
    for row in table.sound_rows():
        text, written = row.text(text_at), row.text(label_at)
        if not text.strip() or is_missing(written):
            skipped += 1
        elif (score := parse_number(written)) is not None:
            texts.append(text)
            scores.append(score)
        else:
            problem = problem or Message(
                'row {n:,}: the score "{value}" is not a number.', n=row.number, value=written[:40]
            )
    # Two values are classes, and which of 1 and 2 means biased is not ours to guess.
    if len(set(scores)) <= 2:
        return None
    # Among 0 and 1, a few other numbers are slips, unless they look like shares of votes.
    odd = [score for score in scores if score not in (0, 1)]
    if len(odd) <= len(scores) / 10 and (len(odd) == 1 or not all(0 < score < 1 for score in odd)):
        return None
    if problem:
        raise table.error(problem)
    check_not_spoiled(texts, name=table.name)
    for warning in table.warnings:
        warn(Message("{name}: {cause}", name=table.name, cause=warning))
    return texts, scores, skipped
