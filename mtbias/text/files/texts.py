"""A file's texts, and their labels, for scoring and training."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mtbias.console import warn
from mtbias.messages import Message, joined
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.listing import rows_listed
from mtbias.text.files.names import column_key
from mtbias.text.files.opening import open_table
from mtbias.text.files.table import Table
from mtbias.text.files.values import is_missing, parse_yes_no

_NO_VERDICT = {"unsure", "notsure", "skip", "skipped", "unclear", "tie", "?"}
_VERDICTS = {"biased": True, "unbiased": False, "notbiased": False}


@dataclass
class Labelled:
    texts: list[str] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)  # 1 or 0.
    positions: list[int] = field(default_factory=list)  # Each text's place among the file's rows, from 0.
    skipped: int = 0  # Rows with no text, no label, or "unsure".


def read_texts(
    path: str | Path,
    text_column: str | None = None,
    *,
    name: str | None = None,
    on_warning: Callable[[str], None] = warn,
) -> list[str]:
    """The text of every row, in order. A row whose text cell is empty gives ""."""
    table = open_table(path, name=name, expect=[text_column] if text_column else [])
    column = table.text_column(text_column)
    texts = [row.text(column) for row in table.sound_rows()]
    _check(table, texts, on_warning)
    return texts


def read_labelled(
    path: str | Path,
    label_column: str,
    text_column: str | None = None,
    *,
    positive: str | None = None,
    name: str | None = None,
    on_warning: Callable[[str], None] = warn,
) -> Labelled:
    """Texts labelled yes or no (1 or 0, true or false). With `positive`, that label is yes and any other is no."""
    table = open_table(path, name=name, expect=[label_column, text_column or "text"])
    label_at = table.column(label_column, "--label-column")
    text_at = table.text_column(text_column, besides=[label_at])
    # Among named classes, None is one of them. Among yes and no, it is Python's word for a gap.
    named_classes = positive is not None and parse_yes_no(positive) is None
    result, odd = Labelled(), []
    for position, row in enumerate(table.sound_rows()):
        text, written = row.text(text_at), row.text(label_at)
        key = column_key(written)
        if key == "none" and named_classes:
            table.warn(Message('"None" was read as a label like the others, and not as a missing one.'))
        elif is_missing(written) or key in _NO_VERDICT:
            text = ""
        if not text.strip():
            result.skipped += 1
            continue
        label = _VERDICTS.get(key, parse_yes_no(written)) if positive is None else _same(written, positive)
        if label is None:
            odd.append((row.number, written[:40]))
            continue
        result.texts.append(text)
        result.labels.append(int(label))
        result.positions.append(position)
    if odd:
        _account_for(table, odd, label_at, among=len(result.texts))
    if not result.texts:
        raise table.error(Message('no row has both a text and a label in "{name}".', name=table.columns[label_at]))
    _check(table, result.texts, on_warning)
    return result


def _account_for(table: Table, odd: list[tuple[int, str]], label_at: int, *, among: int) -> None:
    """A few odd labels are slips. Many mean that the column is not yes and no."""
    if len(odd) <= (among + len(odd)) / 10:
        rows = rows_listed([f'{number} ("{written}")' for number, written in odd])
        table.warn(Message("These rows were left out, since their label is not yes or no: {rows}.", rows=rows))
        return
    (number, written), name = odd[0], table.columns[label_at]
    said = Message('row {n:,}: the label "{label}" in "{name}" is not yes or no.', n=number, label=written, name=name)
    advice = Message("Use 1 and 0, or fill in “Label that means biased”.").in_commands(
        "Use 1 and 0, or name the label that means biased with --positive."
    )
    raise table.error(joined([said, advice]))


def _same(written: str, positive: str) -> bool:
    return written.strip().casefold() == positive.strip().casefold() or (
        parse_yes_no(positive) is not None and parse_yes_no(written) == parse_yes_no(positive)
    )


def _check(table: Table, texts: Sequence[str], on_warning: Callable[[str], None]) -> None:
    if not texts:
        raise table.error(Message("it has a header but no rows."))
    check_not_spoiled(texts, name=table.name)
    for warning in table.warnings:
        on_warning(Message("{name}: {cause}", name=table.name, cause=warning))
