"""What the figures mean, in plain sentences."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotation.models.studies import Study
from annotation.quality.basis import FEW_ITEMS, is_sample_enough, is_sound
from annotation.quality.formats import percent, percent_range, share, whole
from annotation.quality.questions import first_question
from annotation.web.translating import in_words

# Krippendorff's own thresholds.
RELIABLE, TENTATIVE = 0.8, 0.667
SEEKING_BIAS = ("bias-check", "translation-retention")


@dataclass(frozen=True)
class Verdict:
    word: str
    tone: str
    sentence: str


def agreement_verdict(question: dict[str, Any]) -> Verdict:
    alpha, raw = question["alpha"], question["raw_agreement"]
    if question["level"] is None:
        return Verdict(_("Not measured"), "", _("Written and spoken answers have no measure of agreement."))
    if not question["raw_agreement_n"]:
        return Verdict(_("Too early"), "", _("No item has been answered by two people yet."))
    if alpha is None:
        sentence = _("Those who shared an item and were sure all gave the same answer, so alpha is undefined.")
        return Verdict(_("All alike"), "", sentence)
    if not is_sound(question, "alpha"):
        return Verdict(_("Too early"), "", _("Too few items have two answers to say how well people agree."))
    verdict = _by_alpha(alpha)
    sentences = [verdict.sentence]
    low, high = question["alpha_interval"]
    if low < TENTATIVE <= alpha or alpha < TENTATIVE <= high:
        sentences.append(_("More shared items could change this."))
    commonest = max((option["rate"] or 0 for option in question["prevalence"].values()), default=0)
    if alpha < TENTATIVE and min(raw, commonest) >= 0.85:
        sentences.append(_("Raw agreement is high mostly because one answer is so common."))
    return Verdict(verdict.word, verdict.tone, " ".join(sentences))


def _by_alpha(alpha: float) -> Verdict:
    if alpha >= RELIABLE:
        return Verdict(_("Strong"), "good", _("People agree well enough to rely on these labels."))
    if alpha >= TENTATIVE:
        return Verdict(_("Good"), "good", _("People agree well enough for cautious conclusions."))
    if alpha >= 0.4:
        return Verdict(_("Partial"), "warn", _("People often differ: report the answers along with the labels."))
    if alpha >= 0.1:
        return Verdict(_("Weak"), "bad", _("People mostly differ, or read the question in different ways."))
    return Verdict(_("Chance"), "bad", _("People agree little or no more than they would by chance."))


def reliability_verdict(split_half: dict[str, Any]) -> Verdict:
    pearson = split_half["pearson"]
    if pearson is None or split_half["pearson_n"] < FEW_ITEMS:
        return Verdict(_("Too early"), "", _("Too few texts have been judged twice to say if the scores would repeat."))
    if pearson >= 0.8:
        return Verdict(_("Strong"), "good", _("Two halves of the answers put the texts in nearly the same order."))
    if pearson >= 0.6:
        return Verdict(_("Partial"), "warn", _("The order holds broadly, but close scores could change places."))
    return Verdict(_("Weak"), "bad", _("The scores would not repeat well: ask for more answers on each tuple."))


def found_means(study: Study) -> str:
    """What a find is called: "biased", or in a study of something else the label itself."""
    first = first_question(study)
    if first is None or study.template in SEEKING_BIAS:
        return _("biased")
    labels = " / ".join(first.say(value, get_language()) for value in first.values if value in first.found)
    return _("labelled “%(label)s”") % {"label": labels}


def finds_sentence(report: dict[str, Any]) -> str:
    """The finds beside what the same number of items, drawn at random, would have given."""
    rate, judged = report["prevalence"], report["judged"]
    if rate["rate"] is None:
        return _("There is no random sample yet to compare with.")
    if not is_sample_enough(rate):
        return _too_small(rate)
    if rate["n"] >= judged:
        return _("The judged items are themselves a random sample, so this is the study's own rate.")
    return _("Chance would have given about %(expected)s (%(low)s to %(high)s), by a random sample of %(n)s.") % {
        "n": whole(rate["n"]),
        "expected": whole(rate["rate"] * judged),
        "low": whole(rate["low"] * judged),
        "high": whole(rate["high"] * judged),
    }


def remaining_sentence(report: dict[str, Any]) -> str:
    remaining, rate = report["remaining"], report["prevalence"]
    if remaining is None:
        return _("An estimate needs the random sample, which grows as annotators work.")
    if not is_sample_enough(rate):
        return _too_small(rate)
    said = _(
        "In the random sample %(count)s of %(n)s items were %(found)s: %(rate)s (%(range)s). "
        "So about %(estimate)s (%(low)s to %(high)s) remain among the %(unlabelled)s items with no label yet."
    ) % {
        **{name: whole(number) for name, number in remaining.items()},
        "found": report["found_means"],
        "count": whole(rate["count"]),
        "n": whole(rate["n"]),
        "rate": percent(rate["rate"]),
        "range": percent_range(rate["low"], rate["high"]),
    }
    return f"{said} {limits_sentence(report)}".strip()


def _too_small(sample: dict[str, Any]) -> str:
    return _("The random sample has too few judged items for an estimate: %(n)s, where it needs %(least)s.") % {
        "n": whole(sample["n"]),
        "least": whole(FEW_ITEMS),
    }


def misaligned_sentence(figure: dict[str, Any]) -> str:
    from annotation.quality.figures.scope import speaks_for_text

    said = [_too_small(figure)]
    if is_sample_enough(figure):
        counts = {name: whole(figure[name]) for name in ("count", "n", "undecided")}
        said = [
            _(
                "In the random sample, people here would not say %(count)s of %(n)s items: %(share)s. "
                "Counted apart, with no clear answer: %(undecided)s."
            )
            % (counts | {"share": share(figure)}),
            in_words(speaks_for_text(figure["speaks_for"])),
        ]
    if figure["other_versions"]:
        said.append(_("Answers from versions that did not ask this of every item are left out."))
    return " ".join(said)


def limits_sentence(report: dict[str, Any]) -> str:
    """Empty where the random sample speaks for every item."""
    from annotation.quality.figures.scope import speaks_for_text

    return in_words(speaks_for_text(report["speaks_for"])) if report["speaks_for"]["without"] else ""
