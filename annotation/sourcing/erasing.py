"""After a redaction, the files that were kept for searching must not go on holding the words."""

from functools import partial

from django.db import transaction

from annotation.items.redacting import Redaction
from annotation.models.items import Batch
from annotation.models.sourcing import SourcingFile
from annotation.models.studies import Study
from annotation.sourcing.files import remove_from_disk
from annotation.sourcing.methods import METHODS
from annotation.sourcing.unlearning import retrain_scorers
from mtbias.errors import UserError
from mtbias.messages import Message

SEARCHED_BYTES = 5_000_000  # A researcher is waiting, and so is every other writer.


def erase_from_files(redaction: Redaction) -> None:
    for study in redaction.studies:
        gave = _files_that_gave(study, redaction.item_ids)
        for file in study.sourcing_files.order_by("pk"):
            if file.pk in gave or (file.size <= SEARCHED_BYTES and _holds(file, redaction)):
                _erase(file, redaction)
            elif file.size > SEARCHED_BYTES:
                said = Message(
                    "“{name}”, under Find, is too large to search. Delete it if it may hold the words.", name=file.name
                )
                redaction.notes.append(said)
        retrain_scorers(study)
    if redaction.study.listed_names.filter(name__in=list(redaction.words)).exists():
        redaction.notes.append(Message("The study's list of names to mask still has one of the words."))


def _files_that_gave(study: Study, item_ids: list[int]) -> set[int]:
    batches = Batch.objects.filter(source__study=study, origins__item__in=item_ids, details__has_key="job")
    jobs = study.jobs.filter(
        kind__in=METHODS, pk__in=[details["job"] for details in batches.values_list("details", flat=True)]
    )
    return {job.params["files"].get(role) for job in jobs for role in ("corpus", "originals")}


def _holds(file: SourcingFile, redaction: Redaction) -> bool:
    from mtbias.text.files import cell_text, open_table

    try:
        cells = (cell_text(cell) for row in open_table(file.file.path, name=file.name).rows() for cell in row.cells)
        return any(old in cell for cell in cells for old in redaction.replaced)
    except UserError:
        return False


def _erase(file: SourcingFile, redaction: Redaction) -> None:
    said = Message(
        "“{name}”, under Find, held the words and was deleted. Upload it again without them.", name=file.name
    )
    redaction.notes.append(said)
    for job in file.study.jobs.filter(kind__in=METHODS, params__files__labels=file.pk):
        said = Message("The scorer {name} learned from that file. Train it again.", name=job.params["scorer_name"])
        redaction.notes.append(said)
    SourcingFile.objects.filter(pk=file.pk).delete()
    transaction.on_commit(partial(remove_from_disk, file))
