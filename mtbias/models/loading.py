"""From a hub id or a folder to a loaded model. Only safetensors are read, and no code that comes with a model runs."""

import hashlib
import json
import os
import re
import sys
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from mtbias.errors import UserError, require_extra
from mtbias.models.downloads import Download
from mtbias.models.sizes import needs_of

_HUB_ID = re.compile(r"(?P<repo>(?:\w[\w.-]*/)?\w[\w.-]*)(?:@(?P<revision>\w[\w./-]*))?", re.ASCII)
_FILES = {
    "allow_patterns": ["*.json", "*.txt", "*.model", "*.spm", "*.jinja", "*model*.safetensors"],
    "ignore_patterns": ["onnx/*", "openvino/*", "coreml/*", "original/*"],
}

ONE_AT_A_TIME = threading.RLock()
"""Held to load or convert a model: transformers and torch change process-wide state while they do."""


class ModelError(UserError):
    """A model cannot be found, loaded or run."""


@dataclass(frozen=True)
class Model:
    """A model whose files are on this disk."""

    name: str
    folder: Path
    revision: str  # The hub's commit, or a digest of a folder's weights.

    @property
    def signature(self) -> str:
        return f"{self.name}@{self.revision[:12]}"

    @property
    def config(self) -> dict[str, Any]:
        return read_json(self.folder / "config.json")


def resolve(name: str | Path) -> Model:
    """Find a folder, a hub id or `id@revision`, downloading it if need be."""
    require_extra("models", "torch", "transformers")
    name = str(name).strip()
    if name and os.path.isdir(os.path.expanduser(name)):  # noqa: PTH111, PTH112 - these never raise on odd names
        folder = Path(name).expanduser().resolve()
        _check_files(name, folder)
        files = sorted([folder / "config.json", *folder.glob("*.safetensors")])
        return Model(name, folder, _digest(tuple((file, file.stat().st_mtime_ns) for file in files)))
    if not (match := _HUB_ID.fullmatch(name)):
        raise ModelError(
            'The model "{model}" is neither a folder that exists nor a hub id such as owner/name.', model=name
        )
    return _from_hub(match["repo"], match["revision"])


def load_tokenizer(model: Model) -> Any:
    tokenizer = _load("AutoTokenizer", model)
    # Without its files, transformers builds an empty tokenizer that reads every word as unknown.
    if len(tokenizer) <= len(tokenizer.all_special_tokens) + 1:
        raise ModelError(
            "The model {model} has no tokenizer files. Save its tokenizer in the same folder.", model=model.name
        )
    return tokenizer


def load_network(model: Model, auto_class: str = "AutoModel", *, device: str | None = None, **options: Any) -> Any:
    """The model as one of transformers' `Auto` classes, in float32 unless `dtype` is given, ready for inference."""
    options.setdefault("dtype", "float32")
    network, report = _load(auto_class, model, use_safetensors=True, output_loading_info=True, **options)
    # transformers fills gaps with random numbers. A pooler is often left out, and we never use it.
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise ModelError(
            "The model {model} is not of the kind needed here: it has no weights for {part}.",
            model=model.name,
            part=missing[0],
        )
    return network.to(choose_device(device)).eval()


def choose_device(wanted: str | None = None) -> str:
    """`wanted`, or else MTBIAS_DEVICE, or else a GPU if there is one."""
    import torch

    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    wanted = wanted or os.environ.get("MTBIAS_DEVICE") or "auto"
    if wanted == "auto":
        return next(kind for kind, found in present.items() if found)
    if not present.get(wanted.partition(":")[0]):
        choices = ", ".join(kind for kind, found in present.items() if found)
        raise ModelError(
            'There is no device "{device}" on this computer. Choose from: {choices}.', device=wanted, choices=choices
        )
    return wanted


def cache_folder(*parts: str) -> Path:
    """Where converted models and embeddings are kept: MTBIAS_CACHE, or the user's cache folder."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("MTBIAS_CACHE") or user_cache_path("mtbias")).joinpath(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise ModelError(
            "{path} is missing or damaged ({detail}). Fetch the model again.", path=path, detail=first_line(error)
        ) from error


def first_line(error: BaseException) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:200].rstrip(". ")


def _load(auto_class: str, model: Model, **options: Any) -> Any:
    try:
        with ONE_AT_A_TIME:
            import transformers

            transformers.logging.set_verbosity_error()
            transformers.logging.disable_progress_bar()
            loader = getattr(transformers, auto_class)
            return loader.from_pretrained(model.folder, trust_remote_code=False, local_files_only=True, **options)
    except Exception as error:  # Each architecture and file format raises its own kinds.
        if "trust_remote_code" in str(error):
            raise ModelError(
                "The model {model} needs its own code, which is never run. Choose another.", model=model.name
            ) from error
        raise ModelError(
            "The model {model} could not be loaded: {detail}. Choose another.",
            model=model.name,
            detail=first_line(error),
        ) from error


@lru_cache(maxsize=32)
def _from_hub(repo: str, revision: str | None) -> Model:
    download = Download(repo, revision, notes=cache_folder("downloads"))
    at_hand = download.folder() or _cached_by_the_hub(repo, revision)
    if at_hand is None and (needs := needs_of(repo)):
        print(needs, file=sys.stderr, flush=True)
    try:
        folder = _download(repo, revision)
        if revision is None and not any(folder.glob("*.safetensors")) and (converted := _converted_revision(repo)):
            folder = _download(repo, converted)
        _check_files(repo, folder)
    except ModelError:
        if at_hand is None:
            raise
        folder = at_hand
    download.remember(folder)
    return Model(repo, folder, folder.name)


def _cached_by_the_hub(repo: str, revision: str | None) -> Path | None:
    """A whole model that another program downloaded."""
    from huggingface_hub import snapshot_download

    try:
        folder = Path(snapshot_download(repo, revision=revision, local_files_only=True, **_FILES))
        _check_files(repo, folder)
    except Exception:
        return None
    return folder


def _download(repo: str, revision: str | None) -> Path:
    import huggingface_hub

    huggingface_hub.logging.set_verbosity_error()
    try:
        return Path(huggingface_hub.snapshot_download(repo, revision=revision, tqdm_class=_bar(), **_FILES))
    except Exception as error:  # The hub's client raises a dozen kinds, and those of its HTTP library.
        raise ModelError(
            "The model {model} is not a folder here and could not be downloaded ({detail}). Check the name and "
            "the connection to huggingface.co, or name a folder that holds the model.",
            model=repo,
            detail=type(error).__name__,
        ) from error


def _bar() -> type:
    """A download bar that shows only on a terminal, and only for a wait."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options.pop("name", None)
            options.update(disable=None, leave=False, delay=2)
            super().__init__(*arguments, **options)

    return Bar


def _converted_revision(repo: str) -> str | None:
    """Older models have only pickled weights, but the hub's own bot offers safetensors in a pull request."""
    from huggingface_hub import get_repo_discussions

    try:
        offers = get_repo_discussions(repo, author="SFconvertbot", discussion_type="pull_request")
        return next((offer.git_reference for offer in offers), None)
    except Exception:  # The caller goes on to explain that there are no safetensors.
        return None


def _check_files(name: str, folder: Path) -> None:
    if not (folder / "config.json").is_file():
        raise ModelError(
            "{model} holds no config.json, so it is not a transformers model. Name the model's own folder.",
            model=name,
        )
    if not any(folder.glob("*.safetensors")):
        raise ModelError(
            "The model {model} has no .safetensors weights. Pickled weights (.bin, .pt) can run code and are "
            "never loaded: if you trust the model, save it again with transformers' save_pretrained and name "
            "that folder.",
            model=name,
        )
    # transformers would follow an adapter to a base model that nobody has checked.
    if (folder / "adapter_config.json").exists():
        raise ModelError("{model} is an adapter. Merge it into its base model and name the merged folder.", model=name)


@lru_cache(maxsize=32)
def _digest(files: tuple[tuple[Path, int], ...]) -> str:
    """Of the files' content. Their times are in the argument so that a change is noticed."""
    digest = hashlib.sha256()
    for path, _modified in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
