"""The scorers that a study has, and which of them rank it."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from django.conf import settings

from annotation.installation import ALLOWED_MODELS, check_model_allowed, get_setting
from annotation.models.ranking import ScorerChoice
from annotation.models.studies import Study
from mtbias.bengali.scorers import DEFAULT, MANIFEST, NAMED, PROBE, Scorer, load_scorer, probe_model, read_manifest
from mtbias.errors import UserError

OUTSIDE = "outside"  # Scores that came in with the items.
ALL = "all"
HINTS = ".hints"  # The researchers' seed sentences and words. No folder's scorer can have this name.
RESERVED = (DEFAULT, "lexicon", OUTSIDE, ALL)
JUDGED_TRANSLATIONS = "mt-evaluation"  # The method of batches whose outside score is the evaluator's doubt.


def scorer_folder(study: Study) -> Path:
    """Where the study's trained scorers lie, each in a folder of its name."""
    return Path(settings.MEDIA_ROOT) / "scorers" / str(study.pk)


def trained_scorers(study: Study) -> list[str]:
    names = (manifest.parent.name for manifest in scorer_folder(study).glob(f"*/{MANIFEST}"))
    return sorted(name for name in names if not name.startswith(".") and name not in RESERVED)


def has_outside_scores(study: Study) -> bool:
    return study.items.filter(outside_score__isnull=False).exists()


def judges_translations(study: Study) -> bool:
    """Such a study is ordered by the evaluator's doubt: a translation's words say nothing of whether it is right."""
    return study.sources.filter(batches__method=JUDGED_TRANSLATIONS).exists()


def own_scorers(study: Study) -> list[str]:
    return [*trained_scorers(study), *([OUTSIDE] if has_outside_scores(study) else [])]


def available_scorers(study: Study) -> list[str]:
    probe = probe_model() in get_setting(ALLOWED_MODELS, []) or PROBE in picked_scorers(study)
    return list(dict.fromkeys([*NAMED, *[PROBE] * probe, *own_scorers(study)]))


def picked_scorers(study: Study) -> list[str]:
    """What a researcher picked, if anyone has."""
    return ScorerChoice.objects.filter(study=study).values_list("names", flat=True).first() or []


def chosen_scorers(study: Study) -> list[str]:
    """Those of a study with one ranking, which does not seek stereotypes apart."""
    if picked := picked_scorers(study):
        return picked
    if judges_translations(study):
        return [OUTSIDE]
    return [DEFAULT, *own_scorers(study)]


def choose_scorers(*, study: Study, names: Sequence[str]) -> None:
    """Rank by these from now on. With none, or "all", the study blends whatever it has."""
    if not names or ALL in names:
        ScorerChoice.objects.filter(study=study).delete()
        return
    available = available_scorers(study)
    if PROBE in names and PROBE not in available:
        check_model_allowed(probe_model())
    if unknown := [name for name in names if name not in available]:
        raise UserError(
            'The study {slug} has no scorer "{value}". Name one of {available}, or a folder from `mtbias train`.',
            slug=study.slug,
            value=unknown[0],
            available=", ".join(available),
        )
    ScorerChoice.objects.update_or_create(study=study, defaults={"names": list(dict.fromkeys(names))})


def adopt_scorer(*, study: Study, folder: Path) -> str:
    """Copy a trained scorer into the study, so that workers and backups have it too, and return its name there."""
    load_scorer(folder)
    name = f"{folder.resolve().name.lstrip('.')[:60]}-{digest_of(folder)[:6]}"
    target = scorer_folder(study) / name
    if target.resolve().is_relative_to(folder.resolve()):
        raise UserError("{folder} holds Uthan's own data. Keep the scorer in a folder by itself.", folder=folder)
    # The manifest goes last: it is what makes the folder a scorer.
    shutil.copytree(folder, target, ignore=shutil.ignore_patterns(MANIFEST), dirs_exist_ok=True)
    shutil.copyfile(folder / MANIFEST, target / MANIFEST)
    return name


def load_choice(study: Study, name: str) -> Scorer:
    """A built-in scorer, or one of the study's own. No other folder can be named."""
    if name in trained_scorers(study):
        return load_scorer(scorer_folder(study) / name)
    if name not in NAMED:
        raise UserError('The study has no scorer "{name}". Choose another on its Ranking page.', name=name)
    scorer: Scorer = resolve_name(NAMED[name])()
    return scorer


def is_probe(study: Study, name: str) -> bool:
    """A study's own scorer may be older than the built-in one of that name."""
    return name == PROBE and name not in trained_scorers(study)


def is_slow(study: Study, name: str) -> bool:
    """Whether the scorer runs a neural model, so that its values are made apart and kept."""
    return name in trained_scorers(study) and read_manifest(scorer_folder(study) / name)["method"] != "ngrams"


def digest_of(folder: Path) -> str:
    return hashlib.sha256((folder / MANIFEST).read_bytes()).hexdigest()
