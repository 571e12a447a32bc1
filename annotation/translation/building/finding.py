"""The first step: passages with gendered words, found in a researcher's documents."""

from collections.abc import Iterator
from pathlib import Path

from annotation.exchange.importing.batches import whole_batches
from annotation.exchange.uploads import find_upload
from annotation.items.adding import Added, NewItem, add_items
from annotation.models.accounts import User
from annotation.models.studies import Study
from annotation.translation.building.steps import SELECT
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.evaluation.gendered import GenderedWords, gendered_words
from mtbias.evaluation.mining import find_spans
from mtbias.messages import Message
from mtbias.text.files import read_texts


def summary_of(added: Added) -> str:
    return Message("Passages added: {n:,}. There already: {repeats:,}.", n=added.added, repeats=added.duplicates)


def find_passages(
    *,
    study: Study,
    path: Path,
    name: str,
    languages: tuple[str, str],
    words: GenderedWords,
    text_column: str | None = None,
    running: bool = False,
    by: User | None = None,
    progress: Progress = no_progress,
) -> Added:
    """Each row or line is a document, unless the file is `running` text, whose lines follow on from each other."""
    if study.template != SELECT:
        raise UserError("A test set is built in a study made from the template {name}.", name=SELECT)
    documents = read_texts(path, text_column=text_column, name=name)
    if running:
        documents = [" ".join(documents)]
    found = list(_passages(documents, name, languages, words, progress))
    if not found:
        raise UserError(
            "{name} has no three sentences in a row with words of one gender. Check its language; "
            "if it has one sentence on each line, say that it is running text.",
            name=name,
        )
    with whole_batches(study=study, method="gendered-words", by=by) as batches:
        return add_items(batch=batches.of(name), items=found)


def find_in_upload(
    *, study: Study, upload: str, languages: list[str], running: bool, by: User | None, progress: Progress
) -> Added:
    file = find_upload(study=study, token=upload)
    source, target = languages
    return find_passages(
        study=study,
        path=file.folder / "file",
        name=file.name,
        languages=(source, target),
        words=gendered_words(source),
        running=running,
        by=by,
        progress=progress,
    )


def _passages(
    documents: list[str], name: str, languages: tuple[str, str], words: GenderedWords, progress: Progress
) -> Iterator[NewItem]:
    source, target = languages
    for row, document in enumerate(documents, 1):
        progress(row, len(documents))
        for span in find_spans(document, words):
            data = {"source_language": source, "target_language": target, "cues": span.words}
            ident = f"{Path(name).stem}:{row}:{span.first_sentence}"
            yield NewItem(span.text, ident=ident, row=row, shown={"lang": source}, data=data)
