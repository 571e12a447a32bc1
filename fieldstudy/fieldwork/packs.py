"""Sizing a pack for the people expected, and dealing it among them so that their answers overlap as planned."""

from collections.abc import Sequence

from django.db import transaction

from annotation.answering.assignment import deal_to_phone, hold_for_phone
from annotation.models.items import Item
from annotation.models.people import Phone
from annotation.ranking.candidates import Candidates
from annotation.ranking.gold import weave_for_a_group
from annotation.ranking.limits import LATIN, OBSCENE, barriers_in, within
from annotation.tokens import new_token, token_hash
from fieldstudy.fieldwork.codes import PAPER, code_of
from fieldstudy.fieldwork.models.sessions import FieldPhone, FieldSession
from mtbias.errors import UserError


def hand(*, shared: Sequence[int], pack: Sequence[int], place: int, each: int, overlap: int) -> list[int]:
    """The items of whoever comes at `place`, from 0. The client's deal.js does the same on a phone.

    Each hand starts a little further along the pack than the last, so `overlap` neighbours meet on every item. The
    shared items tie the phones together. They come last, when a person has got used to the task.
    """
    own = max(each - len(shared), 0)
    start = place * own // overlap
    return [pack[(start + step) % len(pack)] for step in range(min(own, len(pack)))] + list(shared)


def left_out(session: FieldSession) -> list[str]:
    """Which of the study's barriers the plan keeps out of the packs."""
    let_in = {LATIN: session.with_latin, OBSCENE: session.with_obscene}
    return [barrier for barrier in barriers_in(session.study) if not let_in[barrier]]


@transaction.atomic
def fill_pack(*, holder: FieldPhone, people: int) -> None:
    """Lease the best open items to a phone, in place of its last pack, until two weeks after the session."""
    session = FieldSession.objects.select_for_update().get(pk=holder.session_id)

    without = left_out(session)

    def lease(size: int) -> list[int]:
        study, until, people = session.study, session.ends_at, session.overlap
        return deal_to_phone(study=study, phone=holder.phone, size=size, until=until, people=people, without=without)

    size = session.pack_size(people)
    allowed = within(session.study.items.filter(pk__in=session.shared_items, retired=False), without)
    still = set(allowed.values_list("pk", flat=True))
    shared = [item for item in session.shared_items if item in still][: session.shared_count]
    items = lease(size + session.shared_count - len(shared))
    if again := len(set(items) & set(shared)):
        items = lease(size + session.shared_count - len(shared) + again)
    shared += [item for item in items if item not in shared][: session.shared_count - len(shared)]
    session.shared_items = shared
    session.save(update_fields=["shared_items"])
    own = [item for item in items if item not in shared]
    if every := session.study.gold_every:
        gold = Candidates(session.study, holder.phone, count_reserves=False, without=without).gold(size + len(shared))
        gold, run = [item for item in gold if item not in shared], session.items_each - len(shared)
        own = weave_for_a_group(own, gold, every=every, size=size, hand=run)
        hold_for_phone(phone=holder.phone, items=[*own, *shared], until=session.ends_at, people=session.overlap)
    holder.session, holder.people, holder.items = session, people, own
    holder.save(update_fields=["people", "items"])


@transaction.atomic
def deal_paper_pack(*, session: FieldSession, people: int) -> FieldPhone:
    holder = session.phones.filter(slot=PAPER).first()
    if holder is None:
        # Leases belong to phones. Nobody has this one's token.
        stand_in = Phone.objects.create(
            study=session.study, token_hash=token_hash(new_token()), session_key=session.key
        )
        holder = session.phones.create(phone=stand_in, slot=PAPER)
    fill_pack(holder=holder, people=people)
    if not (holder.items or holder.session.shared_items):
        if left_out(session) and session.study.items.filter(needs__gt=0).exists():
            raise UserError(
                "Every open item is in Latin letters or obscene. Let them in on the plan, or import others."
            )
        raise UserError("The study has no open items. Import some first.")
    return holder


def paper_hands(session: FieldSession) -> dict[str, list[Item]]:
    """Each paper card's code, and its items."""
    holder = session.phones.select_related("session").filter(slot=PAPER).first()
    if holder is None:
        raise UserError("Deal a pack for paper and ODK first.")
    shared, each, overlap = holder.session.shared_items, session.items_each, session.overlap
    items = session.study.items.filter(retired=False).in_bulk([*holder.items, *shared])
    withdrawn = session.withdrawn_codes
    return {
        code_of(session, PAPER, place + 1): [
            items[pk]
            for pk in hand(shared=shared, pack=holder.items, place=place, each=each, overlap=overlap)
            if pk in items
        ]
        for place in range(holder.people)
        if code_of(session, PAPER, place + 1) not in withdrawn
    }
