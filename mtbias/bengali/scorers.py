"""What a scorer is, and finding one by its name or folder. A new scorer is one file and one line in a table."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Protocol

from mtbias.atomic import replacing
from mtbias.errors import UserError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DEFAULT = "default"
STEREOTYPES = "stereotypes"
# These two are not in NAMED: they are made for the texts at hand, by `options.scorer_for`.
ENDPOINT = "endpoint"
PROBE = "probe"
PROBE_BEST = 500
MANIFEST = "scorer.json"
FORMAT = 1

NAMED: dict[str, str] = {
    # name: a function of no arguments that returns the scorer
    DEFAULT: "mtbias.bengali.default:default_scorer",
    "lexicon": "mtbias.bengali.default:LexiconScorer",
    STEREOTYPES: "mtbias.bengali.stereotypes:stereotype_scorer",
}
SAVED: dict[str, str] = {
    # the `method` in scorer.json: a function of (folder, manifest) that returns the scorer
    "ngrams": "mtbias.bengali.ngram_scorer:NgramScorer",
    "classifier": "mtbias.bengali.methods.trained:TrainedScorer",
    "fsb": "mtbias.bengali.methods.trained:TrainedScorer",
}


class Scorer(Protocol):
    signature: str  # Names everything that could change a score.

    def score(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """One value for each text, in order; higher means more likely biased."""


def load_scorer(name_or_folder: str | Path = DEFAULT) -> Scorer:
    """A built-in scorer by its name, or one that `mtbias train` saved."""
    folder = Path(name_or_folder)
    # Someone's own scorer may be older than the built-in one of its name.
    shadowed = name_or_folder == STEREOTYPES and (folder / MANIFEST).is_file()
    if isinstance(name_or_folder, str) and name_or_folder in NAMED and not shadowed:
        return resolve_name(NAMED[name_or_folder])()
    manifest = read_manifest(folder)
    return resolve_name(SAVED[manifest["method"]])(folder, manifest)


def probe_model() -> str:
    """The encoder on whose vectors the probe is fitted."""
    from mtbias.bengali.methods.settings import LABSE

    return os.environ.get("MTBIAS_PROBE_MODEL", "").strip() or LABSE


def read_manifest(folder: Path) -> dict[str, Any]:
    """The description of a saved scorer, checked to be one that this release can load."""
    path = folder / MANIFEST
    if not path.is_file():
        raise UserError(
            'No scorer "{folder}". Name one of {named}, or a folder with a {manifest} from `mtbias train`.',
            folder=folder,
            named=", ".join(NAMED),
            manifest=MANIFEST,
        )
    try:
        manifest = json.loads(path.read_text(encoding="utf-8-sig"))
        version, method = int(manifest["format"]), str(manifest["method"])
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(
            "{path} is damaged: it must be JSON with `format` and `method`. Train it again.", path=path
        ) from error
    if version > FORMAT:
        raise UserError(
            "{path} has format {version}, from a later release. Upgrade to use it.", path=path, version=version
        )
    if method not in SAVED:
        raise UserError(
            '{path} names the method "{method}". This release knows {saved}.',
            path=path,
            method=method,
            saved=", ".join(SAVED),
        )
    return manifest


def write_manifest(folder: Path, *, method: str, details: Mapping[str, Any]) -> None:
    """Write scorer.json. Call it last: it is what makes a folder a scorer."""
    manifest = {"format": FORMAT, "method": method, **details}
    with replacing(folder / MANIFEST) as scratch:
        scratch.write_text(json.dumps(manifest, ensure_ascii=False, indent=2, allow_nan=False), encoding="utf-8")
