"""Archiving a study, and deleting one."""

import shutil
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction

from annotation import audit
from annotation.database import empty_the_log
from annotation.models.accounts import User
from annotation.models.jobs import State
from annotation.models.studies import Status, Study
from annotation.models.translation import Derivation
from annotation.ranking.cache_files import features_path
from annotation.takeout.kinds import BEFORE_A_STUDY_GOES, FILES_OF_A_STUDY
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.keys import search_key


@transaction.atomic
def set_archived(*, study: Study, archived: bool, by: User | None) -> None:
    """An archived study is closed. Its results can still be read, and its participants can still withdraw."""
    if archived != study.archived:
        study.archived, study.status = archived, Status.CLOSED
        study.save(update_fields=["archived", "status"])
        audit.record(by=by, action="study.archived" if archived else "study.unarchived", study=study)


@transaction.atomic
def delete_study(*, study: Study, name: str, by: User | None) -> None:
    """Erase every row and file of the study, if `name` is its title or its slug. The audit log keeps who did what."""
    if search_key(name) not in (search_key(study.title), search_key(study.slug)):
        raise UserError(Message("That is not the study's name, so nothing was deleted."))
    study = Study.objects.select_for_update().get(pk=study.pk)
    if study.jobs.filter(state=State.RUNNING).exists():
        raise UserError(Message("A job of this study is running. Wait for it, or cancel it, and then try again."))
    later = Derivation.objects.filter(parent__study=study).exclude(item__study=study)
    if title := later.values_list("item__study__title", flat=True).first():
        # Its people's withdrawals could no longer reach their words there.
        raise UserError(Message("The study “{title}” was built on this one. Delete that first.", title=title))
    paths = [path for files_of in (_files, *FILES_OF_A_STUDY) for path in files_of(study)]
    counts = {"items": study.items.count(), "answers": study.answers.count()}
    audit.record(by=by, action="study.deleted", study=None, subject=study.slug, **counts)
    for step in BEFORE_A_STUDY_GOES:
        step(study)
    _delete_with_all_that_holds_it(study)
    transaction.on_commit(partial(_remove_paths, paths))
    transaction.on_commit(empty_the_log, robust=True)


def _files(study: Study) -> list[Path]:
    cache = Path(settings.UTHAN_CACHE)
    by_study = [*Path(settings.MEDIA_ROOT).glob(f"*/{study.pk}"), *cache.glob(f"*/{study.pk}")]
    # Recordings that are half uploaded are the exception: they lie under their participant's number.
    halves = [cache / "clips" / str(pk) for pk in study.participants.values_list("pk", flat=True)]
    return [*(path for path in by_study if path.parent != cache / "clips"), *halves, features_path(study).parent]


def _delete_with_all_that_holds_it(study: Study) -> None:
    """Answers and recordings are protected against every other deletion, so they are deleted by name, first."""
    study.answers.only("study").delete()
    study.held_records.all().delete()
    study.clips.all().delete()
    study.items.only("study").delete()
    study.delete()


def _remove_paths(paths: list[Path]) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
