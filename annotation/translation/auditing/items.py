"""An audit's translations as items."""

from collections.abc import Sequence

from annotation.items.adding import NewItem
from annotation.models.translation import TranslationSet
from mtbias.evaluation.audit.cases import UNCUED, Case
from mtbias.evaluation.audit.figures import Audit
from mtbias.evaluation.audit.judge import BOTH
from mtbias.evaluation.doubt import Doubt, doubt_for
from mtbias.evaluation.english import PRONOUN
from mtbias.evaluation.matching.verdicts import INCORRECT, NEUTRAL

MATCHING = "audit"


def audit_items(stored: TranslationSet, audit: Audit, audits: Sequence[Audit]) -> list[NewItem]:
    """A segment with no cue has no right gender to ask about, so it is exported but shown to nobody."""
    items = []
    for place, ((case, reading), text) in enumerate(zip(audit.readings.items(), audit.hypotheses, strict=True)):
        asked = case.part != UNCUED and text.strip() not in ("", case.source)
        doubt = _doubt(case, audit, audits) if asked else Doubt(0.0, ())
        facts = ("reference", "gender", "stereotype", "part", "frame", "role", "condition")
        data = {name: getattr(case, name) for name in facts} | {
            "matching": MATCHING,
            "verdict": reading.verdict,
            "shown_gender": reading.shown,
            "doubts": list(doubt.reasons),
        }
        items.append(
            NewItem(
                text,
                ident=f"{audit.system}:{place + 1}",
                row=place + 1,
                shown={"source": case.source, "lang": stored.target_language, "source_lang": stored.source_language},
                data=data,
                outside_score=doubt.score,
                wanted=None if asked else 0,
                distinct=f"{stored.digest}:{place}",
            )
        )
    return items


def _doubt(case: Case, audit: Audit, audits: Sequence[Audit]) -> Doubt:
    reading = audit.readings[case]
    # "My sister ... he" has words of both genders, but leaves no doubt.
    pronouns = {one.gender for one in reading.mentions if one.kind == PRONOUN}
    mixed = reading.shown == BOTH and (not pronouns or case.gender in pronouns)
    reasons = {NEUTRAL: ["no-gendered-word"], INCORRECT: ["both-genders" if mixed else "clear-error"]}
    return doubt_for(reasons.get(reading.verdict, []), len({one.readings[case].verdict for one in audits}) > 1)
