"""Turning a study's texts into tuples. The texts stay as items that are never served; each tuple is an item too."""

from collections.abc import Set
from dataclasses import dataclass

from django.db.models import Max, QuerySet

from annotation import audit
from annotation.database import in_chunks
from annotation.design.parts import Design
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.items.retiring import restore
from annotation.models.accounts import User
from annotation.models.items import TUPLES, Item, Origin
from annotation.models.studies import Study
from annotation.records.counting import refresh_needs
from annotation.tuples.balancing import balanced_tuples
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError

METHOD = TUPLES
APPEARANCES = 8  # Twice as many fours as texts.
MOST_APPEARANCES = 40


@dataclass
class Made:
    texts: int
    kept: int
    made: int


def tuple_size(design: Design) -> int:
    """How many texts an item shows at once; 0 in a design that has no tuples."""
    return design.tuple_size


def texts_of(study: Study) -> QuerySet[Item]:
    return study.items.filter(retired=False).exclude(shown__has_key="texts")


def tuples_of(study: Study) -> QuerySet[Item]:
    return study.items.filter(batch__method=METHOD)


def tuples_showing(text: Item) -> list[Item]:
    near = tuples_of(text.study).filter(retired=False, search__contains=text.search).order_by("pk")
    return [one for one in near if text.pk in one.data["members"]]


def texts_in(study: Study, item_ids: Set[int]) -> set[int]:
    """The texts that those of these items which are tuples show."""
    rows = tuples_of(study).values_list("pk", "data__members")
    return {text for pk, members in rows if pk in item_ids for text in members}


def last_text(study: Study) -> int:
    return texts_of(study).aggregate(last=Max("pk"))["last"] or 0


def make_tuples(
    *, study: Study, appearances: int = APPEARANCES, by: User | None = None, progress: Progress = no_progress
) -> Made:
    """Bring every text to `appearances` tuples. Tuples that anyone has answered stay, and the rest are made anew."""
    size = tuple_size(study.design)
    texts = list(texts_of(study).order_by("pk").values_list("pk", "text"))
    _check(size, len(texts), appearances)
    place = {pk: number for number, (pk, _text) in enumerate(texts)}
    _bring_back(study, place.keys(), by)
    seen = tuples_of(study).filter(seen__gt=0, retired=False).values_list("pk", "data__members")
    answered = {pk: members for pk, members in seen if set(members) <= place.keys()}
    kept = [[place[pk] for pk in members] for members in answered.values()]
    groups = balanced_tuples(
        texts=len(texts), size=size, appearances=appearances, seed=study.seed, kept=kept, progress=progress
    )
    signature = f"tuples|size:{size}|appearances:{appearances}|seed:{study.seed}"
    batch = start_batch(study=study, source=METHOD, method=METHOD, signature=signature, by=by)
    wanted = add_items(batch=batch, items=(_tuple_item([texts[number] for number in group]) for group in groups))
    _serve_only(study, {*wanted.item_ids, *answered})
    audit.record(by=by, action="tuples.made", study=study, subject=len(groups), appearances=appearances)
    return Made(texts=len(texts), kept=len(answered), made=len(groups))


def _bring_back(study: Study, texts: Set[int], by: User | None) -> None:
    """Answered tuples that were taken out with their texts count again once all of those are back."""
    out = tuples_of(study).filter(origins__taken_out=True).values_list("pk", "data__members")
    for chunk in in_chunks([pk for pk, members in out if texts >= set(members)]):
        restore(study=study, item_ids=chunk, by=by)
        Origin.objects.filter(item__in=chunk).update(taken_out=False)


def _check(size: int, texts: int, appearances: int) -> None:
    if not size:
        raise UserError("This study has no best-worst or pair question, so it needs no tuples.")
    if not 1 <= appearances <= MOST_APPEARANCES:
        raise UserError("Each text can appear from 1 to {most} times.", most=MOST_APPEARANCES)
    if texts < size:
        raise UserError("A tuple needs {size} different texts. Import more first.", size=size)


def _tuple_item(members: list[tuple[int, str]]) -> NewItem:
    texts = [text for _pk, text in members]
    return NewItem("\n".join(texts), shown={"texts": texts}, data={"members": [pk for pk, _text in members]})


def _serve_only(study: Study, tuples: set[int]) -> None:
    """The others are kept, unserved, since a phone with no signal may hold them and answer them yet."""
    goals = dict(tuples_of(study).values_list("pk", "wanted"))
    for chunk in in_chunks([pk for pk, goal in goals.items() if pk not in tuples and goal != 0]):
        Item.objects.filter(pk__in=chunk).update(wanted=0, needs=0)
    for chunk in in_chunks([pk for pk in tuples if goals.get(pk) == 0]):
        Item.objects.filter(pk__in=chunk).update(wanted=None)
    refresh_needs(study=study)


def reshape_items(*, study: Study) -> None:
    """After a design with no answers yet changes its tuple size, serve only the items that suit it."""
    tuples_of(study).update(wanted=0)
    texts_of(study).update(wanted=0 if tuple_size(study.design) else None)
    refresh_needs(study=study)
