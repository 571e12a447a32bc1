"""Joins the client's modules into one script, so that a first visit costs one round trip and Uthan needs no Node.

The modules are ordinary ES modules, kept to named imports and exports. Joined, they share one scope; a later bundle
is a second script in the same page, and so sees all that the first declared.
"""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path

import rjsmin

from annotation.design.types import BEST_WORST, CORRECT, KINDS, MULTI, PAIR, SPANS, TEXT

CLIENT = Path(__file__).resolve().parents[1] / "static" / "phone"
_IMPORT = re.compile(r'^import\s+(?:\{(?![^}]*\sas\s)[^}]*\}\s+from\s+)?"(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export\s+(?=const|let|class|function|async)", re.MULTILINE)
_DECLARED = re.compile(r"^(?:const|let|class|function|async function)\s+([\w$]+)", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
# The first question's own module travels with the page; a single choice always does.
_ASKERS = {
    BEST_WORST: "compare",
    PAIR: "compare",
    MULTI: "several",
    SPANS: "spans",
    TEXT: "writing",
    CORRECT: "writing",
}
# Modules that only some pages need before the first question. The others get them with the rest.
_EARLY = {"limits": "ask/limits.js", "listed": "listed.js", "trial": "trial.js"}


class BundleError(Exception):
    """A module that cannot be joined with the rest."""


@dataclass(frozen=True)
class Bundle:
    script: str
    modules: tuple[Path, ...]


def fingerprint(content: str | bytes) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()[:12]


@cache
def _read(path: Path) -> tuple[str, tuple[Path, ...]]:
    """A module's code without its imports, and the modules that they named."""
    source = path.read_text(encoding="utf-8")
    code = _EXPORT.sub("", _IMPORT.sub("", source))
    if left := _LEFT_OVER.search(code):
        raise BundleError(f"{path.name}: only named imports and exports can be joined, not `{left[0]}`")
    return code, tuple((path.parent / name).resolve() for name in _IMPORT.findall(source))


@cache
def bundle(*entries: Path, after: Bundle | None = None) -> Bundle:
    """The entries and all that they import, each after its imports, leaving out what `after` holds."""
    earlier = after.modules if after else ()
    seen, ordered = set(earlier), []

    def add(path: Path) -> None:
        if path not in seen:
            seen.add(path)
            for imported in _read(path)[1]:
                add(imported)
            ordered.append(path)

    for entry in entries:
        add(entry.resolve())
    declared: dict[str, Path] = {}
    for path in (*earlier, *ordered):
        for name in _DECLARED.findall(_read(path)[0]):
            if declared.setdefault(name, path) != path:
                raise BundleError(f"{path.name} and {declared[name].name} both declare `{name}`; rename one")
    script = rjsmin.jsmin('"use strict";\n' + "\n".join(_read(path)[0] for path in ordered))
    return Bundle(script, (*earlier, *ordered))


def opening(question_type: str, **early: object) -> str:
    """Names a page's script, as "choice+limits": its first question's type, and those of `_EARLY` that it needs."""
    return "+".join([question_type, *(name for name in _EARLY if early.get(name))])


def openings() -> list[str]:
    some = [names for size in range(len(_EARLY) + 1) for names in combinations(_EARLY, size)]
    return ["+".join([question_type, *names]) for question_type in KINDS for names in some]


def first_bundle(opening: str) -> Bundle:
    question_type, *early = opening.split("+")
    module = _ASKERS.get(KINDS[question_type])
    asker = [CLIENT / "js" / "ask" / f"{module}.js"] if module else []
    return bundle(CLIENT / "js" / "main.js", *asker, *(CLIENT / "js" / _EARLY[name] for name in early))


@cache
def later_bundle(opening: str) -> Bundle:
    first = first_bundle(opening)
    later = bundle(CLIENT / "js" / "later" / "index.js", after=first)
    # The page's content policy admits no second style element, but its sheet can be added to.
    rule = json.dumps(f"@media all{{{_minified(*_sheets(later.modules[len(first.modules) :]))}}}")
    return replace(
        later, script=f"{later.script};{{const[s]=document.styleSheets;s.insertRule({rule},s.cssRules.length)}}"
    )


def whole_bundle(*extra: Path) -> Bundle:
    return bundle(CLIENT / "js" / "main.js", CLIENT / "js" / "later" / "index.js", *extra)


def styles(*extra: Path) -> str:
    """Every style of the phone's, for a page that has the whole client or none of it."""
    return _minified(CLIENT / "phone.css", *_sheets(whole_bundle().modules), CLIENT / "forms.css", *extra)


def first_styles(opening: str) -> str:
    return _minified(CLIENT / "phone.css", *_sheets(first_bundle(opening).modules))


@cache
def _sheets(modules: tuple[Path, ...]) -> tuple[Path, ...]:
    """A module's own style sheet lies beside it."""
    return tuple(sheet for module in modules if (sheet := module.with_suffix(".css")).exists())


@cache
def _minified(*sheets: Path) -> str:
    css = "".join(path.read_text(encoding="utf-8") for path in sheets)
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    return re.sub(r"\s*([{};,>])\s*|(:)\s+", lambda found: found[1] or found[2], css).replace(";}", "}")


@cache
def pictures() -> dict[str, str]:
    """Every drawing and icon by name, as markup to put in a page."""
    files = sorted([*CLIENT.glob("pictures/*.svg"), *CLIENT.glob("icons/*.svg")])
    return {path.stem: re.sub(r' xmlns="[^"]*"|\n', "", path.read_text(encoding="utf-8")) for path in files}


@cache
def client_build() -> str:
    """Changes whenever the client does, which tells phones to fetch it again."""
    return fingerprint(whole_bundle().script + styles() + "".join(pictures().values()))


def later_version(opening: str) -> str:
    """Covers both parts, since the later script works only beside the first one of its own release."""
    return fingerprint(first_bundle(opening).script + later_bundle(opening).script)
