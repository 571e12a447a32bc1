"""Asking the installation's language model about a study's best items."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import transaction

from annotation.database import in_chunks
from annotation.installation import current_endpoint
from annotation.models.items import Item, Origin
from annotation.models.ranking import Aim, Seeks, SlowScores
from annotation.models.studies import Study
from annotation.ranking.cache_files import replies_path
from annotation.ranking.standings import current_ranking
from annotation.records.withdrawal import copies_of
from mtbias.bengali.prompts import ABUSE_PROMPT, USUAL_PROMPT
from mtbias.console import Progress
from mtbias.errors import UserError
from mtbias.text.masking import mask_contacts

if TYPE_CHECKING:
    from mtbias.bengali.asking import Rater


class Plan(NamedTuple):
    """What a consultation would send, to be shown before it starts."""

    model: str
    item_ids: list[int]
    requests: int  # Fewer than the items, where replies were kept.
    withheld: int  # Items made of participants' words, which were passed over.


def prompt_of(aim: Aim) -> str:
    return aim.prompt or (ABUSE_PROMPT if aim.seeks == Seeks.ABUSE else USUAL_PROMPT)


def plan_consultation(*, study: Study, prompt: str, best: int) -> Plan:
    ranking, rater = current_ranking(study), _rater(study, prompt)
    if ranking is None or not ranking.shortlist:
        raise UserError("The model is asked about the best open items, and none is ranked yet. Rank the study first.")
    sendable, private = _texts(study, ranking.shortlist), _participants_words(study)
    item_ids = [item for item in ranking.shortlist if item in sendable][:best]
    if not item_ids:
        raise UserError("There is nothing to send: participants' own words never leave this server.")
    withheld = len(private.intersection(ranking.shortlist[: ranking.shortlist.index(item_ids[-1])]))
    return Plan(rater.model, item_ids, rater.requests(sendable[item] for item in item_ids), withheld)


def consult(*, study: Study, prompt: str, item_ids: list[int], progress: Progress) -> dict[str, Any]:
    """Rate the items that a plan named, in place of any earlier ratings."""
    from annotation.ranking.slow_scores import RATINGS, keep_scores

    rater, texts = _rater(study, prompt), _texts(study, item_ids)
    ratings = dict(zip(texts, rater.rate(texts.values(), progress=progress).tolist(), strict=True))
    with transaction.atomic():
        # An item may have been edited or redacted while the model worked.
        unchanged = {item for item, _text in _texts(study, item_ids).items() & texts.items()}
        if len(unchanged) < len(texts):
            replies_path(study).unlink(missing_ok=True)
        forget_ratings(study=study)
        keep_scores(study=study, scorer=RATINGS, scores={item: ratings[item] for item in unchanged})
        signature = f"{rater.signature}|best:{len(unchanged)}"
        Aim.objects.update_or_create(study=study, defaults={"prompt": prompt, "consulted": signature})
    return {"items": len(unchanged), "signature": signature, "warnings": rater.warnings}


def forget_ratings(*, study: Study) -> None:
    """The replies stay kept, so asking the same again costs nothing."""
    from annotation.ranking.slow_scores import RATINGS

    SlowScores.objects.filter(study=study, scorer=RATINGS).delete()
    Aim.objects.filter(study=study).update(consulted="")


def _rater(study: Study, prompt: str) -> "Rater":
    from mtbias.bengali.asking import Rater

    if (endpoint := current_endpoint()) is None:
        raise UserError("No endpoint is set. Ask an admin to set one on the Models page.")
    return Rater(endpoint, prompt, replies=replies_path(study))


def _texts(study: Study, item_ids: list[int]) -> dict[int, str]:
    """Of these items, those that may be sent, masked of the study's listed names too."""
    private = _participants_words(study)
    texts: dict[int, str] = {}
    for chunk in in_chunks([item for item in item_ids if item not in private]):
        texts |= dict(Item.objects.filter(study=study, pk__in=chunk, retired=False).values_list("pk", "text"))
    names = tuple(study.listed_names.values_list("name", flat=True))
    return {item: mask_contacts(text, names) for item, text in texts.items()}


def _participants_words(study: Study) -> set[int]:
    """Items that participants gave, in any study, and all that were made from those."""
    given: dict[int, list[int]] = {}
    for source, item in Origin.objects.filter(contributor__isnull=False).values_list("item__study", "item"):
        given.setdefault(source, []).append(item)
    copies = (copies_of(source, given[source.pk]) for source in Study.objects.filter(pk__in=given))
    return {*given.get(study.pk, ()), *(item for made in copies for item in made)}
