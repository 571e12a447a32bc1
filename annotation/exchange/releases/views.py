from dataclasses import asdict
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from annotation import audit
from annotation.exchange.releases.options import LICENCES, Options, last_options
from annotation.exchange.releases.recalling import why_recalled
from annotation.jobs.queueing import start_job
from annotation.models.answers import Answer
from annotation.models.jobs import State
from annotation.models.releases import Release
from annotation.models.studies import Role, Study
from annotation.quality.methods import METHODS
from annotation.tuples.making import METHOD as TUPLES
from annotation.web.access import Request, role_required
from annotation.web.errors import refusal
from annotation.web.feedback import errors_on
from annotation.web.stale import unchanged
from annotation.web.translating import in_words


class ReleaseForm(forms.Form):
    licence = forms.ChoiceField(
        label=_("Licence"), choices={key: name if url else _("Not stated") for key, (name, url) in LICENCES.items()}
    )
    creator = forms.CharField(label=_("Made by"), max_length=200, required=False)
    labels = forms.ChoiceField(label=_("Labels by"), choices=METHODS)
    seed = forms.IntegerField(label=_("Seed of the splits"), min_value=0, max_value=2**31)
    dev = forms.IntegerField(label=_("Dev, in percent"), min_value=0, max_value=99)
    test = forms.IntegerField(label=_("Test, in percent"), min_value=0, max_value=99)
    extra_data = forms.BooleanField(label=_("Include the items' extra data"), required=False)
    written = forms.BooleanField(
        label=_("Include what people wrote in their own words"),
        help_text=_("Nobody may have checked it for names."),
        required=False,
    )
    voices = forms.BooleanField(
        label=_("Include recordings"),
        help_text=_("A voice can be recognised. Check that the consent text told people that theirs may be published."),
        required=False,
    )

    def __init__(self, data: Any, study: Study) -> None:
        last = last_options(study)
        super().__init__(data, initial=asdict(last) | {"dev": round(last.dev * 100), "test": round(last.test * 100)})
        self._sources = list(study.sources.exclude(batches__method=TUPLES).order_by("name"))
        for source in self._sources:
            for part, field in (
                (
                    "include",
                    forms.BooleanField(required=False, initial=source.name not in last.leave_out, label=_("Include")),
                ),
                (
                    "licence",
                    forms.CharField(required=False, initial=source.licence, max_length=200, label=_("Licence")),
                ),
                ("credit", forms.CharField(required=False, initial=source.credit, label=_("Whom to credit"))),
            ):
                field.widget.attrs["aria-label"] = f"{source.name}: {field.label}"
                self.fields[f"{part}-{source.pk}"] = field

    @property
    def source_rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        parts = ("include", "licence", "credit")
        return [(source.name, [self[f"{part}-{source.pk}"] for part in parts]) for source in self._sources]

    def save(self) -> Options:
        """Keep what was said of the sources, and return the options."""
        said = self.cleaned_data
        chosen = {name: said[name] for name in self.base_fields} | {
            "dev": said["dev"] / 100,
            "test": said["test"] / 100,
        }
        options = Options(**chosen, leave_out=[one.name for one in self._sources if not said[f"include-{one.pk}"]])
        for source in self._sources:
            source.licence, source.credit = said[f"licence-{source.pk}"], said[f"credit-{source.pk}"]
            source.save(update_fields=["licence", "credit"])
        return options


@role_required(Role.RESEARCHER)
def releases_page(request: Request, study: Study) -> HttpResponse:
    from annotation.exchange.releases.facts import missing_splits
    from annotation.exchange.releases.identifying import suspects_in

    if request.method == "POST" and not request.user.is_superuser:
        raise PermissionDenied
    form = ReleaseForm(request.POST or None, study)
    if form.is_valid():
        with errors_on(form), unchanged(request, lambda: _state(study)):
            start_job(kind="release", study=study, params=asdict(form.save()), by=request.user, merge=True)
            return redirect("releases", study.slug)
    answering = study.participants.filter(Exists(Answer.objects.filter(participant=OuterRef("pk"), counted=True)))
    latest = study.jobs.filter(kind="release").order_by("-pk").first()
    context = {
        "form": form,
        "state": _state(study),
        "releases": [
            (one, why_recalled(one), missing_splits(one.summary), _choices(one))
            for one in study.releases.order_by("-number")
        ],
        "suspects": len(suspects_in(study, last_options(study))),
        "job": latest if latest and latest.state != State.DONE else None,
        "people": answering.count(),
        "agreed": answering.filter(may_publish=True).count(),
    }
    return render(request, "workspace/exchange/releases.html", context)


def _state(study: Study) -> list[Any]:
    """What the form is filled in from. A source that came since would be taken for one that was unticked."""
    return [study.releases.count(), list(study.sources.order_by("pk").values_list("pk", "licence", "credit"))]


def _choices(release: Release) -> list[tuple[Any, Any]]:
    chosen, fields = release.summary["options"], ReleaseForm.base_fields
    name, address = LICENCES[chosen["licence"]]
    shown = [
        (fields["licence"].label, name if address else _("Not stated")),
        (fields["creator"].label, chosen["creator"]),
        (fields["labels"].label, METHODS[chosen["labels"]]),
        (fields["seed"].label, str(chosen["seed"])),
        (_("Sources left out"), ", ".join(release.left_out)),
        *((fields[part].label, chosen[part] and _("Yes")) for part in ("extra_data", "written", "voices")),
    ]
    return [(label, value) for label, value in shown if value]


@role_required(Role.RESEARCHER)
def identifying_page(request: Request, study: Study) -> HttpResponse:
    from annotation.exchange.releases.identifying import suspects_in

    page = Paginator(suspects_in(study, last_options(study)), 50).get_page(request.GET.get("page"))
    return render(request, "workspace/exchange/identifying.html", {"page": page})


@role_required(Role.RESEARCHER)
def download(request: Request, study: Study, number: int) -> HttpResponseBase:
    release = get_object_or_404(study.releases, number=number)
    if why := why_recalled(release):
        return refusal(request, 410, "recalled", in_words(why))
    audit.record(by=request.user, action="release.downloaded", study=study, subject=number)
    return FileResponse(release.file.open("rb"), as_attachment=True, filename=f"{release.name}.zip")
