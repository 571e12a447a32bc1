"""Whether what a phone, or the paper, was given is still what the plan asks for."""

from dataclasses import dataclass

from annotation.answering.packs import pack_items
from fieldstudy.fieldwork.codes import PAPER
from fieldstudy.fieldwork.earnings import rates_for_phones
from fieldstudy.fieldwork.models.sessions import FieldPhone


@dataclass(frozen=True)
class Readiness:
    short: int
    """How many items its pack lacks, because the study had too few or has since lost some."""
    changed: bool
    """The plan is another than the one that it has."""
    old_rates: bool


def readiness_of(holder: FieldPhone) -> Readiness:
    session, rates = holder.session, rates_for_phones(holder.session)
    wanted = session.pack_size(holder.people or session.people_per_phone) + session.shared_count
    # A gold item may stand in a pack several times, for different people.
    own = [item for item in holder.items if item not in session.shared_items]
    there = len(pack_items(session.study, own + session.shared_items))
    return Readiness(
        short=max(wanted - there, 0),
        changed=holder.plan_tag not in ("", session.plan_tag(on_paper=holder.slot == PAPER)),
        old_rates=any(rates[name] != told for name, told in holder.rates.items() if name not in ("key", "own")),
    )
