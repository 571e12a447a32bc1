"""Showing a design's words."""

from typing import Any

from django import template
from django.templatetags.static import static

from annotation.design.parts import Design
from annotation.design.phrases import language_name
from annotation.models.studies import Study
from annotation.studies.wording import unapproved_consent
from mtbias.text.keys import text_digest

register = template.Library()
register.filter(language_name)


@register.filter
def picture(name: str, design: Design | None = None) -> str:
    """The address of a shipped picture, or of one of `design`'s own. A form holds the latter as its address already."""
    if name.startswith("data:"):
        return name
    return (design.pictures.get(name) if design else None) or static(f"phone/pictures/{name}.svg")


@register.inclusion_tag("workspace/editor/words.html", takes_context=True)
def words(context: template.Context, wording: dict[str, str]) -> dict[str, Any]:
    """A wording as a phone would show it in the page's `shown_language`, and whether it is still the model's."""
    wanted = context["shown_language"]
    language = context["design"].language_of(wording, wanted)
    text = wording[language]
    marked = text_digest(text) in context["unapproved"]
    return {"text": text, "language": language, "missing": language != wanted, "marked": marked}


@register.inclusion_tag("workspace/editor/consent_notice.html", takes_context=True)
def consent_notice(context: template.Context, study: Study) -> dict[str, Any]:
    may, on_design = context["may"], context["request"].resolver_match.url_name == "design"
    unpublished = bool(study.draft) and may["viewer"] and not on_design
    return {"study": study, "languages": unapproved_consent(study), "may": may, "unpublished": unpublished}
