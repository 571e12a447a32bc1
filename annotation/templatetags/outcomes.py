"""Showing a job's summary, a reason or a warning in the page's language."""

from django import template
from django.template.defaultfilters import stringfilter

from annotation.web.outcomes import translate_outcome

register = template.Library()
register.filter("translated", stringfilter(translate_outcome))
