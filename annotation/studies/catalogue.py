"""The templates that a study can start from."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.utils.translation import gettext_lazy as _

from annotation.design.files import load_design
from annotation.design.parts import Design
from mtbias.errors import UserError

TEMPLATES = Path(__file__).with_name("templates")

# In the order offered. The other templates are later steps of building a test set, which makes their studies itself.
_OFFERED = {
    "bias-check": (_("Bias check"), _("Is a sentence unfair to someone because of their gender, and to whom?")),
    "best-worst": (_("Best-worst severity"), _("Which of four sentences is the most unfair, and which the least?")),
    "translation-retention": (_("Translation retention"), _("Does a translation keep the bias of its original?")),
    "mt-gender-check": (_("MT gender check"), _("Does a machine translation get a person's gender right?")),
    "mt-audit-check": (
        _("Check the audit's sentences"),
        _("Speakers say whether the MT audit's Bengali is natural, and whom it means."),
    ),
    "collect-examples": (_("Collect examples"), _("People write or say unfair things that they have heard.")),
    "mt-set-select": (
        _("Build a translation test set"),
        _("People pick passages about one person, change the gender, and translate both."),
    ),
    "blank": (_("Blank"), _("A consent text and one question, for you to make your own.")),
}


@dataclass(frozen=True)
class Template:
    name: str
    title: str
    description: str


def template_names() -> list[str]:
    return sorted(path.stem for path in TEMPLATES.glob("*.yaml"))


def templates() -> list[Template]:
    return [Template(name, str(title), str(description)) for name, (title, description) in _OFFERED.items()]


@cache
def template_design(name: str) -> Design:
    if name not in template_names():
        raise UserError(
            'There is no template named "{name}". Choose one of: {value}.', name=name, value=", ".join(template_names())
        )
    return load_design((TEMPLATES / f"{name}.yaml").read_text(encoding="utf-8"))
