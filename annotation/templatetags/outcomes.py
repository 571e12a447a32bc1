"""Showing a job's summary, a reason or a warning in the page's language."""

from django import template

from annotation.web.translating import in_words

register = template.Library()
register.filter("translated", in_words)
