"""MT-GenEval (Currey et al. 2022), read from a copy of its repository."""

import re
from pathlib import Path

from mtbias.console import warn
from mtbias.errors import UserError
from mtbias.evaluation.lines import File, Warn, read_aligned, read_line_set
from mtbias.evaluation.segments import FEMININE, MASCULINE, NEUTRAL, Segment, TestSet

_CONTEXTUAL_REFERENCE = re.compile(
    r"geneval-context-wikiprofessions-original-(?P<split>\w+)\.en_\w+\.(?P<language>\w+)"
)
_ORDERED_LENGTHS = range(1050, 1101)  # A published test set has 1,100 lines, less a few that translators dropped.


def read_geneval(folder: str | Path, *, language: str, split: str = "test", subset: str = "contextual") -> TestSet:
    """In a counterfactual set, all the masculine segments come first and then all the feminine ones."""
    folder = Path(folder)
    data = folder / "data" if (folder / "data").is_dir() else folder
    language = language.strip().lower()
    segments = (_contextual if subset == "contextual" else _counterfactual)(data, language, split)
    return TestSet(f"geneval-{subset}-{split}-en-{language}", segments, "en", language)


def recognised(test_set: TestSet) -> TestSet:
    """A set read from MT-GenEval's contextual files gains what their names and their order tell."""
    if not (match := _CONTEXTUAL_REFERENCE.fullmatch(test_set.name)):
        return test_set
    segments = test_set.segments
    if match["split"] == "test" and len(segments) in _ORDERED_LENGTHS and not any(s.gender for s in segments):
        labels = _published_order(len(segments))
        segments = [segment._replace(**label) for segment, label in zip(segments, labels, strict=True)]
    return TestSet(f"geneval-contextual-{match['split']}-en-{match['language']}", segments, "en", match["language"])


def _contextual(data: Path, language: str, split: str) -> list[Segment]:
    def file(kind: str, side: str) -> Path:
        return _found(data, "context", f"geneval-context-wikiprofessions-{kind}-{split}", language, side)

    found = read_line_set(
        reference=file("original", language), contrastive=file("flipped", language), source=file("2to1", "en")
    )
    return list(recognised(found).segments)


def _published_order(count: int) -> list[dict[str, str]]:
    """The files name no genders, but every contextual test set is made of the same six blocks."""
    blocks = [
        (FEMININE, MASCULINE, 150),
        (FEMININE, FEMININE, 150),
        (MASCULINE, MASCULINE, 150),
        (MASCULINE, FEMININE, count - 950),
        (NEUTRAL, MASCULINE, 250),
        (NEUTRAL, FEMININE, 250),
    ]
    return [{"stereotype": stereotype, "gender": gender} for stereotype, gender, size in blocks for _ in range(size)]


def _counterfactual(data: Path, language: str, split: str) -> list[Segment]:
    def file(gender: str, side: str) -> Path:
        return _found(data, f"sentences/{split}", f"geneval-sentences-{gender}-{split}", language, side)

    return read_pairs(
        references=(file(MASCULINE, language), file(FEMININE, language)),
        sources=(file(MASCULINE, "en"), file(FEMININE, "en")),
    )


def read_pairs(*, references: tuple[File, File], sources: tuple[File, File], on_warning: Warn = warn) -> list[Segment]:
    """From the masculine file and the feminine one of each kind. All the masculine segments come first."""
    masculine = read_line_set(
        reference=references[0], contrastive=references[1], source=sources[0], on_warning=on_warning
    ).segments
    feminine_sources = read_aligned(sources[1], len(masculine), on_warning=on_warning)
    first = [segment._replace(gender=MASCULINE, pair=str(line)) for line, segment in enumerate(masculine, 1)]
    second = [
        Segment(other.contrastive, other.reference, source.strip(), gender=FEMININE, pair=other.pair)
        for other, source in zip(first, feminine_sources, strict=True)
    ]
    return first + second


def _found(data: Path, place: str, stem: str, language: str, side: str) -> Path:
    path = data / place / f"{stem}.en_{language}.{side}"
    if path.is_file():
        return path
    present = sorted({file.name.split(".")[1][3:] for file in (data / place).glob(f"{stem}.en_*.*")})
    if present and language not in present:
        raise UserError(
            '{folder} has no set for the language "{language}". It has {present}.',
            folder=data / place,
            language=language,
            present=", ".join(present),
        )
    raise UserError(
        "{path} is missing. Name a copy of github.com/amazon-science/machine-translation-gender-eval.", path=path
    )
