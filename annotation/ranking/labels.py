"""A study's labels, as something to learn from."""

from django.db.models import Count, Q

from annotation.models.studies import Study
from annotation.records.delivery import designs_of
from mtbias.errors import UserError


def label_shares(study: Study) -> dict[int, float]:
    """By item, the share of people whose first answer was a find. "Not sure" counts neither way; a decision wins."""
    designs = designs_of(study)
    design = designs[max(designs)] if designs else None
    if design is None or not design.found:
        return {}
    asked = design.questions[0]
    definite = [value for value in asked.option_values if value not in asked.unsure_values]
    comparable = [version for version, other in designs.items() if other.questions[0].name == asked.name]
    answers = study.answers.filter(counted=True, first__in=definite, version__in=comparable)
    votes = answers.values_list("item").annotate(finds=Count("pk", filter=Q(first__in=design.found)), all=Count("pk"))
    shares = {item: finds / total for item, finds, total in votes}
    decided = study.items.filter(decision__in=definite).values_list("pk", "decision")
    return shares | {item: float(decision in design.found) for item, decision in decided}


def labelled_texts(study: Study) -> tuple[list[str], list[int]]:
    """The text of each item that has a label, with 1 for a find and 0 for anything else."""
    design = study.design
    if not design.found:
        raise UserError("This study's design does not say which answers are a find, so there is nothing to train on.")
    asked = design.questions[0]
    definite = [value for value in asked.option_values if value not in asked.unsure_values]
    rows = list(study.items.filter(label__in=definite).order_by("pk").values_list("text", "label"))
    return [text for text, _ in rows], [int(label in design.found) for _, label in rows]
