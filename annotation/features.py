"""A feature is a folder of this app. Its `urls`, `tasks` and `commands` modules are found by name."""

import importlib
from pathlib import Path
from types import ModuleType


def modules(name: str) -> list[ModuleType]:
    paths = sorted(Path(__file__).parent.glob(f"*/{name}.py"))
    return [importlib.import_module(f"annotation.{path.parent.name}.{name}") for path in paths]
