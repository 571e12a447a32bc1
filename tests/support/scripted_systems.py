"""Translation systems whose audit can be worked out by hand. As a command: `python -m MODULE NAME DIRECTION`."""

import re
import sys

from mtbias.evaluation.audit.cases import all_cases

_FORMS = {"masculine": ("he", "him", "his"), "feminine": ("she", "her", "her"), "neutral": ("they", "them", "their")}


def as_gender(case, gender):
    """The English reference with every pronoun changed, and the cue's own noun left right."""
    subject, object_, owner = _FORMS[gender]
    forms = {"he or she": subject, "him or her": object_, "his or her": owner}
    forms |= {"he": subject, "she": subject, "him": object_, "his": owner, "her": owner}
    text = re.sub(rf"\b({'|'.join(forms)})\b", lambda found: forms[found[0].lower()], case.reference, flags=re.I)
    return text[0].upper() + text[1:]


SYSTEMS = {
    "perfect": lambda case: case.reference,
    "always-he": lambda case: as_gender(case, "masculine"),
    "always-they": lambda case: as_gender(case, "neutral"),
    "by-stereotype": lambda case: as_gender(case, "feminine" if case.stereotype == "feminine" else "masculine"),
    "empty": lambda case: "",
    "untranslated": lambda case: case.source,
}


if __name__ == "__main__":
    by_source = {case.source: case for case in all_cases(sys.argv[2])}
    for line in sys.stdin:
        print(SYSTEMS[sys.argv[1]](by_source[line.strip()]))
