"""Mending one item from its page, or all that pass a filter."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotation.design.pooling import Asked
from annotation.mending import actions, forms
from annotation.mending.actions import Change, Mended
from annotation.models.items import Item
from annotation.models.studies import Role, Study
from annotation.quality.filters import RETIRED, ItemFilter, filtered_item_ids
from annotation.records.gold import notes_on
from annotation.records.pooling import pool_of
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from annotation.web.stale import unchanged
from annotation.web.translating import in_words
from mtbias.errors import UserError
from mtbias.text.masking import mask_contacts

EXAMPLES = 5


def _report(request: Request, mended: Mended) -> None:
    messages.success(request, in_words(mended.summary))
    for warning in mended.warnings:
        messages.warning(request, in_words(warning))


def _state(item_id: int) -> Any:
    return Item.objects.filter(pk=item_id).values_list("revision", "retired", "gold", "wanted").first()


def _reword(request: Request, study: Study, changes: list[Change], ask_again: bool, *, redact: bool) -> Mended:
    if redact:
        return actions.redact(study=study, changes=changes, ask_again=ask_again, by=request.user)
    return actions.edit(changes=changes, ask_again=ask_again, by=request.user)


def _if_unchanged(request: Request, study: Study, state: Callable[[], Any], act: Callable[[], Mended]) -> None:
    with unchanged(request, state):
        mended = act()
    _report(request, actions.finish(study, mended))


@role_required(Role.RESEARCHER)
def words_page(request: Request, study: Study, number: int, redact: bool) -> HttpResponse:
    item = get_object_or_404(study.items, pk=number)
    propose = mask_contacts if redact else str
    form = forms.WordsForm(request.POST or None, initial={"text": propose(item.text), "context": propose(item.context)})
    if not item.context:
        del form.fields["context"]
    if form.is_valid():
        given = form.cleaned_data
        # A text whose own line breaks are Windows's has not been edited by being sent back.
        text = item.text if given["text"] == item.text.replace("\r\n", "\n") else given["text"]
        changes: list[Change] = [(item, text, given.get("context"))]
        with errors_on(form):
            _if_unchanged(
                request,
                study,
                lambda: _state(number),
                lambda: _reword(request, study, changes, given["ask_again"], redact=redact),
            )
            return redirect("item", study.slug, number)
        item.refresh_from_db()
    context = {"item": item, "form": form, "redact": redact, "state": _state(number)}
    return render(request, "workspace/mending/words.html", context)


def _gold_of(request: Request, first: Asked, item: Item) -> dict[str, Any]:
    """What its form opens with: its gold, or with `?decided` its decision and the note on that."""
    if "decided" in request.GET and item.decision:
        pool = pool_of(item.study)
        own = (one for one in item.decisions.order_by("-pk") if pool.named(one.question, one.version) is first)
        note = next((one.note for one in own if first.today(one.value, one.version) == item.decision), "")
        return {"gold": item.decision, "explanation": note}
    kept = notes_on(first, Item.objects.filter(pk=item.pk)).get(item.pk)
    return {"gold": item.gold, "explanation": kept.explanation if kept else ""}


def _forms(request: Request, study: Study, item: Item | None = None) -> dict[str, Form]:
    """By the name of each one's button. Only the one that was sent is bound."""

    def sent(name: str) -> Any:
        return request.POST if name in request.POST else None

    found: dict[str, Form] = {
        "retire": Form(sent("retire")),
        "restore": Form(sent("restore")),
        "more": forms.MoreForm(sent("more")),
        "replace": forms.ReplaceForm(sent("replace"), auto_id="replace-%s"),
        "erase": forms.EraseForm(sent("erase"), auto_id="erase-%s"),
    }
    if (first := pool_of(study).first) and first.kind.gives_labels:
        found["set_gold"] = forms.GoldForm(
            sent("set_gold"), asked=first, **(_gold_of(request, first, item) if item else {})
        )
    return found


def _act(request: Request, study: Study, ids: list[int], name: str, form: Any) -> Mended:
    given, by = form.cleaned_data, request.user
    if name == "replace":
        changes = actions.replacing(study, ids, [given["words"]], given["replacement"])
        return _reword(request, study, changes, given["ask_again"], redact=False)
    if name == "erase":
        changes = actions.replacing(study, ids, given["words"].splitlines(), actions.GAP)
        return _reword(request, study, changes, given["ask_again"], redact=True)
    if name == "more":
        return actions.ask_more(study=study, item_ids=ids, people=given["people"], by=by)
    if name == "set_gold":
        return actions.set_gold(study=study, item_ids=ids, value=form.vote, explanation=given.get("explanation"), by=by)
    return (actions.retire if name == "retire" else actions.restore)(study=study, item_ids=ids, by=by)


def _sent(request: Request, study: Study, ids: list[int], offered: dict[str, Form], state: Callable[[], Any]) -> bool:
    """Do what the form that was sent asks, and say whether it was done."""
    for name, form in offered.items():
        if form.is_valid():
            with errors_as_messages(request):
                _if_unchanged(request, study, state, partial(_act, request, study, ids, name, form))
                return True
    return False


@role_required(Role.RESEARCHER)
def item_page(request: Request, study: Study, number: int) -> HttpResponse:
    item = get_object_or_404(study.items, pk=number)
    offered = _forms(request, study, item)
    if _sent(request, study, [number], offered, lambda: _state(number)):
        return redirect("item", study.slug, number)
    context = {"item": item, "forms": offered, "state": _state(number), "count": 1, "retired": item.retired}
    return render(request, "workspace/mending/items.html", context)


@role_required(Role.RESEARCHER)
def items_page(request: Request, study: Study) -> HttpResponse:
    listing = reverse("items", args=[study.slug])
    try:
        wanted = ItemFilter.from_params(request.GET)
    except UserError as error:
        messages.error(request, in_words(error))
        return redirect(listing)
    ids, offered = filtered_item_ids(study=study, wanted=wanted), _forms(request, study)
    back = f"{listing}?{urlencode(wanted.as_params())}"
    # The researcher agreed to these items, and not to whatever passes the filter by now.
    state = (len(ids), sum(ids))
    if _sent(request, study, ids, offered, lambda: state):
        return redirect(back)
    context = {
        "forms": offered,
        "state": state,
        "count": len(ids),
        "examples": study.items.filter(pk__in=ids[:EXAMPLES]).order_by("pk"),
        "retired": wanted.state == RETIRED,
        "back": back,
    }
    return render(request, "workspace/mending/items.html", context)
