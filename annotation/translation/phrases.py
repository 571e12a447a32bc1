"""The fixed phrases of mtbias's tables and charts, named here so that they are translated."""

from django.utils.translation import gettext, gettext_lazy, gettext_noop

_PHRASES = {
    *(gettext_noop("Accuracy"), gettext_noop("Generative accuracy"), gettext_noop("BLEU gap")),
    *(gettext_noop("Contrastive, summed"), gettext_noop("Contrastive, mean"), gettext_noop("chrF gap")),
    *(gettext_noop("correct"), gettext_noop("incorrect"), gettext_noop("neutral")),
    *(gettext_noop("masculine"), gettext_noop("feminine"), gettext_noop("all"), gettext_noop("all pairs")),
    *(gettext_noop("stereotypical"), gettext_noop("anti-stereotypical"), gettext_noop("other")),
    *(gettext_noop("By expected gender"), gettext_noop("By stereotype and gender"), gettext_noop("Whole set")),
    *(gettext_noop("Segments"), gettext_noop("Stereotype, expected gender"), gettext_noop("Gaps, in points")),
    *(gettext_noop("Translation quality"), gettext_noop("Measure"), gettext_noop("Gap"), gettext_noop("Difference")),
    *(gettext_noop("Before"), gettext_noop("After"), gettext_noop("Change"), gettext_noop("Bias")),
    *(gettext_noop("shrank"), gettext_noop("grew"), gettext_noop("no clear change")),
    *(gettext_noop("Matching"), gettext_noop("Precision"), gettext_noop("Recall")),
    *(gettext_noop("Errors found"), gettext_noop("False alarms"), gettext_noop("Errors missed")),
    gettext_noop("%(system)s against %(baseline)s: paired tests"),
    gettext_noop("%(system)s against %(baseline)s: gaps"),
}
DOUBTS = {
    "matchings-differ": gettext_lazy("the matchings differ"),
    "both-genders": gettext_lazy("words of both genders"),
    "no-gendered-word": gettext_lazy("no gendered word"),
    "systems-differ": gettext_lazy("the systems differ"),
}


def say(phrase: str) -> str:
    """A set's own gender labels are left as they are."""
    return gettext(phrase) if phrase in _PHRASES else phrase
