"""Lines that were broken at a margin, as in a PDF or an old text file, and not where a paragraph ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mtbias.text.sentences import each_sentence, ends_a_sentence


@dataclass(frozen=True)
class Wrapping:
    width: int  # Of a full line, in characters.

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Wrapping | None":
        """None unless most lines reach one margin, stop in mid-sentence, and have sentences ending inside them."""
        lines = [line.strip() for line in lines if line.strip()]
        if len(lines) < 4:
            return None
        lengths = sorted(map(len, lines))
        width = lengths[len(lengths) * 3 // 4]
        if not 40 <= width <= 160 or lengths[-1] > 1.3 * width:
            return None
        full = [line for line in lines if len(line) > 0.8 * width]
        broken = [line for line in full if not ends_a_sentence(line)]
        inner = sum(len(list(each_sentence(line))) > 1 for line in full)
        return cls(width) if len(broken) > max(len(lines) / 2, 0.7 * len(full)) and inner >= len(full) / 4 else None

    def continues(self, line: str) -> bool:
        """Whether the paragraph goes on in the next line."""
        return len(line.strip()) > (0.9 if ends_a_sentence(line) else 0.7) * self.width


def paragraphs_in(lines: Sequence[str]) -> Iterator[str]:
    """The lines that are not blank, joined again if they were broken at a margin."""
    wrapping = Wrapping.of(lines[:200])
    held: list[str] = []
    for line in (*lines, ""):
        if line.strip():
            held.append(line.strip())
        if held and not (wrapping and wrapping.continues(line)):
            yield " ".join(held)
            held = []
