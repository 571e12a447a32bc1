"""The parts of a participant's background by which answers are compared."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

BACKGROUNDS = {
    "gender": _("Gender"),
    "district": _("District"),
    "religion": _("Religion"),
    "caste": _("Caste or community"),
    "livelihood": _("Livelihood"),
    "age": _("Age"),
    "schooling": _("Schooling"),
}

# The values that field sessions offer. A district, or anything else, is shown as it was typed.
_VALUES = {
    "woman": _("Women"),
    "man": _("Men"),
    "hijra": _("Hijra"),
    "muslim": _("Muslim"),
    "hindu": _("Hindu"),
    "buddhist": _("Buddhist"),
    "christian": _("Christian"),
    "dalit": _("Dalit or scheduled caste"),
    "adivasi": _("Adivasi"),
    "backward": _("Another backward class"),
    "general": _("General caste"),
    "farming": _("Farming or fishing"),
    "labour": _("Day labour"),
    "home": _("Work at home"),
    "trade": _("Trade or craft"),
    "salaried": _("A salaried job"),
    "student": _("Students"),
    "none": _("No schooling"),
    "primary": _("Primary school"),
    "secondary": _("Secondary school"),
    "higher": _("Higher education"),
}


def describe(part: str, value: str) -> str:
    if not value:
        return gettext("%(part)s: not given") % {"part": BACKGROUNDS[part]}
    if value == "other":
        return gettext("%(part)s: another") % {"part": BACKGROUNDS[part]}
    return str(_VALUES.get(value, value))
