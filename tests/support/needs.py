"""What a test needs from the machine. Where it is absent the test is skipped, with a line on how to get it."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXTRA_MODULES = {
    *("ctranslate2", "faiss", "onnx", "onnxruntime", "peft", "safetensors", "sentencepiece", "tokenizers", "torch"),
    *("transformers", "label_studio_sdk", "httpx", "gunicorn", "psycopg"),
}


def lacking(reason):
    """Skip, or fail where CI has promised to install everything."""
    if os.environ.get("UTHAN_TEST_NO_SKIPS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def shared_data(*parts):
    """A path in the public data, which may not be redistributed and so lies beside the clone."""
    path = ROOT.parent.joinpath("shared", "data", *parts)
    if not path.exists():
        pytest.skip(f"needs ../shared/data/{'/'.join(parts)}: docs/testing.md says where it comes from")
    return path


def program(*names, install):
    for name in names:
        if found := shutil.which(name):
            return found
    return lacking(f"needs {names[0]}: {install}")


def extra(name, module):
    if importlib.util.find_spec(module) is None:
        lacking(f"needs the `{name}` extra: python3 run.py test --{name}")


def is_of_an_extra(error):
    """Whether an ImportError says only that an extra is not installed."""
    return isinstance(error, ModuleNotFoundError) and (error.name or "").partition(".")[0] in EXTRA_MODULES


def postgres_folder():
    extra("postgres", "psycopg")
    # Debian keeps the server's programs off the path.
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
    return Path(program(*debian, "initdb", install="apt install postgresql")).parent


def server_programs():
    """PostgreSQL's folder, Redis and Caddy."""
    redis, caddy = (program(name, install=f"apt install {name}") for name in ("redis-server", "caddy"))
    return postgres_folder(), redis, caddy


def hub_model(name):
    """The model's name, once its configuration has been fetched or found in the cache."""
    extra("models", "transformers")
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(name, "config.json")
    except Exception as error:
        lacking(f"needs the model {name}: connect to huggingface.co once ({type(error).__name__})")
    return name
