"""The roster's pages, which only owners and researchers see."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from annotation.answering.page import Reader, is_loopback
from annotation.answering.roster import people
from annotation.answering.roster.lists import PeopleList, read_sent
from annotation.design.phrases import local_digits
from annotation.models.invites import Invite
from annotation.models.people import Participant
from annotation.models.studies import Role, Study
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from annotation.web.stale import unchanged
from annotation.web.translating import in_words
from mtbias.errors import UserError

PAGE_SIZE = 100


class ListForm(forms.Form):
    pasted = forms.CharField(
        label=gettext_lazy("Paste the list"),
        help_text=gettext_lazy("One person to a line: a label, such as their name, then a comma and their group."),
        widget=forms.Textarea({"rows": 5, "dir": "auto"}),
        required=False,
    )
    file = forms.FileField(label=gettext_lazy("Or choose a file"), required=False)
    label_column = forms.CharField(label=gettext_lazy("Column of labels"), max_length=200, required=False)
    group_column = forms.CharField(label=gettext_lazy("Column of groups"), max_length=200, required=False)

    def read(self) -> PeopleList:
        given = self.cleaned_data
        if bool(given["pasted"]) == bool(given["file"]):
            raise UserError("Paste a list or choose a file, one of the two.")
        columns = {name: given[name] for name in ("label_column", "group_column")}
        if given["file"]:
            return read_sent(given["file"].chunks(), name=given["file"].name, **columns)
        return read_sent([given["pasted"].encode(errors="replace")], name="list.csv", pasted=True, **columns)


class ListingForm(forms.Form):
    label = forms.CharField(label=gettext_lazy("Name or label"), max_length=people.LONGEST)
    group = forms.CharField(label=gettext_lazy("Group"), max_length=people.LONGEST, required=False)


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def roster_page(request: Request, study: Study) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        with errors_on(form):
            rows, warnings = form.read()
            _tell(request, people.add_to_roster(study=study, rows=rows, by=request.user))
            for warning in warnings:
                messages.warning(request, in_words(warning))
            return redirect("roster", study.slug)
    page = Paginator(people.roster_of(study), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "rows": [_card(request, one) for one in page]}
    context["only_here"] = is_loopback(request)
    # A reply that is not a refusal is kept for a day, in case the form is sent again, and this one holds labels.
    return render(request, "workspace/invites/roster.html", context, status=400 if form.errors else 200)


def _tell(request: Request, listing: people.Listing) -> None:
    counts = {"added": len(listing.added), "known": listing.known}
    messages.success(request, _("People added: %(added)d. Already on the roster: %(known)d.") % counts)
    if listing.namesakes:
        said = _("These rows were added as new people, though another group has the same label: %(rows)s.")
        messages.warning(request, said % {"rows": ", ".join(map(str, listing.namesakes[:30]))})


def _card(request: Request, person: Any, language: str = "en") -> dict[str, Any]:
    """`person` is one of `roster_of`."""
    if not person.link_code:
        return {"person": person}
    invite = Invite(code=person.link_code)
    link = request.build_absolute_uri(invite.get_absolute_url())
    return {"person": person, "code": person.code, "link": link, "digits": local_digits(invite.grouped_code, language)}


def _ticked(form: QueryDict) -> list[int]:
    return [int(one) for one in form.getlist("person") if one.isdecimal() and len(one) < 18]


@role_required(Role.RESEARCHER)
def cards(request: Request, study: Study) -> HttpResponse:
    """Everyone's, or those of the people ticked."""
    if request.method == "POST":
        if not (numbers := _ticked(request.POST)):
            messages.error(request, _("Tick someone first."))
            return redirect("roster", study.slug)
        return redirect(f"{request.path}?{urlencode({'person': numbers}, doseq=True)}")
    reader = Reader(study, study.design, request.GET.get("language", ""))
    chosen: QuerySet[Participant] = people.roster_of(study)
    if "person" in request.GET:
        chosen = chosen.filter(pk__in=_ticked(request.GET))
    made = (_card(request, person, reader.language) for person in chosen)
    context = {"cards": [card for card in made if "link" in card], "back": reverse("roster", args=[study.slug])}
    return render(request, "print/roster_cards.html", reader.context | context)


@role_required(Role.RESEARCHER)
def listed_page(request: Request, study: Study, number: int) -> HttpResponse:
    person = get_object_or_404(people.roster_of(study), pk=number)
    form = ListingForm(request.POST or None, initial={"label": person.label, "group": person.group})
    if form.is_valid():
        listing = study.participants.filter(pk=number).values_list("label", "group")
        with errors_on(form), unchanged(request, lambda: listing.first()):
            people.correct_listing(participant=person, by=request.user, **form.cleaned_data)
            messages.success(request, _("Saved. Their link has not changed."))
            return redirect("listed", study.slug, number)
    context = _card(request, person) | {"form": form, "listing": (person.label, person.group)}
    return render(request, "workspace/invites/listed.html", context, status=400 if form.errors else 200)


@role_required(Role.RESEARCHER)
@require_POST
def replace_link(request: Request, study: Study, number: int) -> HttpResponse:
    person = get_object_or_404(people.roster_of(study), pk=number)
    with errors_as_messages(request):
        people.replace_link(participant=person, stop_phones="stop_phones" in request.POST, by=request.user)
        messages.success(request, _("They have a new link. No new phone can join by the old one."))
    return redirect("listed", study.slug, number)


@role_required(Role.RESEARCHER)
@require_POST
def remove(request: Request, study: Study) -> HttpResponse:
    numbers = set(_ticked(request.POST))
    removed = people.remove_from_roster(study=study, numbers=numbers, by=request.user)
    messages.success(request, _("Taken off the roster: %(count)d.") % {"count": removed})
    if study.participants.filter(pk__in=numbers).exclude(label="").exists():
        messages.warning(request, _("Those whose link has been used stay. They can withdraw, on their own page."))
    return redirect("roster", study.slug)
