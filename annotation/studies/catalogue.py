"""The templates that a study can start from."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.utils.translation import gettext_lazy as _

from annotation.studies.design import Design, load_design
from mtbias.errors import UserError

TEMPLATES = Path(__file__).with_name("templates")

# In the order offered. A template that is not here is offered under its file name and first comment.
_DESCRIPTIONS = {
    "bias-check": (_("Bias check"), _("Is a sentence unfair to someone because of their gender, and to whom?")),
    "best-worst": (_("Best-worst severity"), _("Which of four sentences is the most unfair, and which the least?")),
    "translation-retention": (_("Translation retention"), _("Does a translation keep the bias of its original?")),
    "mt-gender-check": (_("MT gender check"), _("Does a machine translation get a person's gender right?")),
    "collect-examples": (_("Collect examples"), _("People write or say unfair things that they have heard.")),
}
_BLANK = (_("Blank"), _("A consent text and one question, for you to make your own."))


@dataclass(frozen=True)
class Template:
    name: str
    title: str
    description: str


def template_names() -> list[str]:
    return sorted(path.stem for path in TEMPLATES.glob("*.yaml"))


def templates() -> list[Template]:
    present = template_names()
    names = sorted(dict.fromkeys([*_DESCRIPTIONS, *present]), key=lambda name: name == "blank")
    return [_describe(name) for name in names if name in present]


def _describe(name: str) -> Template:
    if known := _BLANK if name == "blank" else _DESCRIPTIONS.get(name):
        return Template(name, str(known[0]), str(known[1]))
    return Template(name, name, _source(name).partition("\n")[0].lstrip("# "))


def _source(name: str) -> str:
    return (TEMPLATES / f"{name}.yaml").read_text(encoding="utf-8")


@cache
def template_design(name: str) -> Design:
    if name not in template_names():
        raise UserError(f'There is no template named "{name}". Choose one of: {", ".join(template_names())}.')
    return load_design(_source(name))
