"""Test sets and translations kept as line-aligned files."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from mtbias.console import warn
from mtbias.errors import UserError
from mtbias.evaluation.segments import Segment, TestSet, gender_name, split_context
from mtbias.messages import Message
from mtbias.text.files import read_lines


class Upload(NamedTuple):
    """A file whose user knows it by another name than its path."""

    path: Path
    name: str


File = str | Path | Upload
Warn = Callable[[str], None]
_REFERENCE = Message("the reference")


def file_name(file: File) -> str:
    return file.name if isinstance(file, Upload) else Path(file).name


def read_aligned(file: File, count: int, *, like: str = _REFERENCE, on_warning: Warn = warn) -> list[str]:
    """Exactly `count` lines. Blank lines after them are dropped; blank lines among them are segments."""
    lines = _read(file, on_warning)
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    if len(lines) == count:
        return lines
    cause = (
        Message("A segment is missing, or two were joined.")
        if len(lines) < count
        else Message("A segment was split or repeated.")
    )
    if len(lines) == count + 1:
        cause = Message("The first may be a header, or a segment was split.")
    if abs(len(lines) - count) > max(3, count // 20):
        cause = Message("It may belong to another set.")
    raise UserError(
        "{file} has {n:,} line(s) but {like} has {count:,}. {cause}",
        file=file_name(file),
        n=len(lines),
        like=like,
        count=count,
        cause=cause,
    )


def read_filled(file: File, *, on_warning: Warn = warn) -> list[str]:
    """The lines of the file that sets the length: all of them up to the last that holds text."""
    lines = _read(file, on_warning)
    while lines and not lines[-1].strip():
        lines.pop()
    if not lines:
        raise UserError("{name} is empty. It should hold one segment on each line.", name=file_name(file))
    return lines


def read_line_set(
    *,
    reference: File | None = None,
    contrastive: File | None = None,
    source: File | None = None,
    genders: File | None = None,
    stereotypes: File | None = None,
    on_warning: Warn = warn,
) -> TestSet:
    """A set from files with one segment on each line. A source line may be `context <sep> sentence`.

    It has both references, or else the genders.
    """
    leading = reference if contrastive else None if reference else genders
    if not leading:
        raise UserError("Give the reference and the contrastive reference, or else each line's expected gender.")
    count = len(read_filled(leading, on_warning=lambda warning: None))
    like = _REFERENCE if reference else file_name(leading)

    def column(file: File | None) -> list[str]:
        return read_aligned(file, count, like=like, on_warning=on_warning) if file else [""] * count

    def labels(file: File | None) -> list[str]:
        return [label and gender_name(label) for label in column(file)]

    rows = zip(
        column(reference),
        column(contrastive),
        map(split_context, column(source)),
        labels(genders),
        labels(stereotypes),
        strict=True,
    )
    segments = [
        Segment(right, wrong, sentence, context, "", gender, stereotype)
        for right, wrong, (context, sentence), gender, stereotype in rows
    ]
    return TestSet(file_name(leading), segments)


def _read(file: File, on_warning: Warn) -> list[str]:
    if isinstance(file, Upload):
        return read_lines(file.path, name=file.name, on_warning=on_warning)
    return read_lines(file, on_warning=on_warning)
