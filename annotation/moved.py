"""Modules that have moved, which stay importable under their old names."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

MOVED = {
    "annotation.accounts.admin_views": "annotation.members.account_views",
    "annotation.answering.phrases": "annotation.design.phrases",
    "annotation.quality.commands": "annotation.reporting.commands",
    "annotation.studies.design": "annotation.design.parts",
    "annotation.studies.files": "annotation.design.files",
    "annotation.studies.values": "annotation.design.values",
    "annotation.translation.phrases": "annotation.translation.reports",
    "annotation.web.outcomes": "annotation.web.translating",
    "annotation.web.tasks": "annotation.accounts.tasks",
}


class _OldNames(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever is in `sys.modules` afterwards, so both names are one module.
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])


def keep_old_names() -> None:
    sys.meta_path.append(_OldNames())
