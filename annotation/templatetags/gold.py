"""The pass mark, gold and the random sample, for the pages of people, of items and of results."""

from typing import Any

from django import template

from annotation.models.items import Item
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.quality.basis import has_basis, is_sample_enough
from annotation.quality.meaning import misaligned_sentence
from annotation.records.gold import notes_on
from annotation.records.pooling import pool_of
from annotation.studies.pass_mark import Gate, Standing, standing_of, waiting_in

register = template.Library()
register.filter("has_basis", has_basis)
register.filter("enough", is_sample_enough)
register.filter("misaligned_sentence", misaligned_sentence)


@register.simple_tag
def practice_of(study: Study, participant: Participant) -> Standing | None:
    """None where there is nothing to say of them, or to do for them."""
    if participant.session_key:
        return None
    standing = standing_of(study, participant)
    return standing if standing.tries or standing.let_in or standing.gate != Gate.IN else None


@register.simple_tag
def waiting_to_be_let_in(study: Study) -> list[tuple[Participant, Standing]]:
    waiting = waiting_in(study)
    return [(person, waiting[person.pk]) for person in study.participants.filter(pk__in=waiting).order_by("code")]


@register.simple_tag
def gold_note(study: Study, item: Item) -> Any:
    first = pool_of(study).first if item.gold else None
    return first and notes_on(first, study.items.filter(pk=item.pk)).get(item.pk)
