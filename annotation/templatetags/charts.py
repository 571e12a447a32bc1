"""The link under each chart that downloads it."""

from base64 import b64encode

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from mtbias.charts import svg_file

register = template.Library()


@register.simple_tag(takes_context=True)
def svg_link(context: template.Context, charts: str | list[str], name: str, title: str, note: str = "") -> SafeString:
    """The file is in the link, so it shows just what the page did, to just those who may see the page."""
    if not charts:
        return SafeString()
    study = context["study"]
    notes = [note, study.title, _("Some answers are simulated.") if study.simulated else ""]
    drawn = svg_file(
        [charts] if isinstance(charts, str) else charts,
        title=str(title),
        note=" · ".join(str(one) for one in notes if one),
    )
    return format_html(
        '<a class="svg-link" href="data:image/svg+xml;base64,{}" download="{}-{}.svg" aria-label="{}">SVG</a>',
        b64encode(drawn.encode()).decode(),
        study.slug,
        name,
        _("Download as SVG: %(title)s") % {"title": title},
    )
