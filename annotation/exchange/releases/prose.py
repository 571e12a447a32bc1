"""What a release says about itself. The dataset card, the data statement and Croissant's fields share these words."""

from typing import Any

from annotation.exchange.releases.options import LICENCES
from annotation.quality.basis import FEW_ITEMS
from mtbias.plurals import counted

Facts = dict[str, Any]

USES = "Training and testing detectors of gender bias in text and translation, and studying how people judge it."
LIMITATIONS = (
    "Labels are the judgements of the people who took part, in their own places and dialects. Disagreement "
    "is data, not error. Do not use these labels to judge, or act against, the author of a text."
)
MAINTENANCE = (
    "A release never changes. A participant may withdraw at any time; the study then makes a new release without them, "
    "and users are asked to replace the old one."
)
CHOSEN = "Ties and doubts are left out. The items were chosen by a filter, so these shares speak for no others."
MISSING = "A follow-up question is empty where it was not asked. A label is empty where the answers were tied."


def summary(facts: Facts) -> str:
    people = counted(facts["annotators"], "simulated annotator" if facts["simulated"] else "annotator")
    labelled = f", {facts['labelled']:,} of them with a label" if facts["labelled"] else ""
    skips = f" and {counted(facts['skipped'], 'skip')}" if facts["skipped"] else ""
    text = (
        f"{counted(facts['items'], 'item')}{labelled}, from {counted(facts['answers'], 'answer')}{skips} by {people}."
    )
    if second := facts.get("second_round"):
        answers, experts = counted(second["answers"], "answer"), counted(second["experts"], "expert")
        text += f" A second round adds {answers} by {experts}, on {counted(second['items'], 'item')}."
    return f"{text} This study holds simulated answers, which no person gave." if facts["simulated"] else text


def licence(facts: Facts) -> str:
    name, _ = LICENCES[facts["options"]["licence"]]
    return f"Licence of the labels and answers: {name}. Each text keeps the licence of its source."


def collection(facts: Facts) -> str:
    parts = [
        f"{source['items']:,} from {source['name']} ({source['method']}; licence: {source['licence'] or 'not stated'})"
        for source in facts["sources"]
    ]
    return f"Texts: {'; '.join(parts)}. Texts that differ only in how they were typed are one item."


def protocol(facts: Facts) -> str:
    method = "majority" if facts["options"]["labels"] == "majority" else "Dawid-Skene"
    return (
        f"On Uthan's own pages, people see no item's source or score, nor anyone else's answer. The goal was "
        f"{facts['labels_per_item']} people for each item. Labels are by {method} of the answers in this release; "
        f"a researcher decided {facts['decided']:,} of them. The questionnaire files give every word that people saw."
    ) + (f" {second_round(facts)}" if facts.get("second_round") else "")


def second_round(facts: Facts) -> str:
    return (
        "In a second round, experts judged items that researchers had chosen by a filter, without seeing any answer or "
        f"label of the first. Their label stands as the label of {counted(facts['second_round']['returned'], 'item')}. "
        "The column answer.round tells the rounds apart. Alpha and the backgrounds are those of the first round."
    )


def same_label(question: Facts) -> str:
    one = question["agreement"]
    return f"{one['rate']:.0%} ({one['low']:.0%} to {one['high']:.0%})" if one["n"] else "undefined"


def biases(facts: Facts) -> str:
    drawn = f", but for one in {facts['random_every']} drawn at random" if facts["random_every"] else ""
    return (
        f"Where the study was ranked, likelier items were shown first{drawn}. So the share of each label here is no "
        "estimate of its share in the sources."
    )


def splitting(facts: Facts) -> str:
    return (
        f"Splits were drawn with seed {facts['options']['seed']}. Near-copies, texts that differ only in gendered "
        "words, and items with one document, source sentence or pair id share a group, and a group lies in one split."
    )


def privacy(facts: Facts) -> str:
    voices = f"It holds {counted(facts['clips'], 'voice recording')}." if facts["clips"] else "It holds no voices."
    written = "is included" if facts["options"]["written"] else "in answer to open questions is left out"
    return (
        "Only people who agreed to publishing are in this release, under pseudonyms made for it alone, with no "
        f"background or time attached. {voices} What they wrote {written}. "
        "The texts may be abusive, and may name people."
    )


def demographics(facts: Facts) -> str:
    parts = [
        f"{part}: {', '.join(f'{group} {size}' for group, size in groups.items())}"
        for part, groups in facts["who"].items()
    ]
    people = counted(facts["annotators"], "annotator")
    return f"{people}. {'. '.join(parts) or 'No group is large enough to describe'}."


def alpha(question: Facts) -> str:
    if question["alpha"] is None:
        return "undefined"
    # A release from before `sound` was kept has only its count.
    if not ("alpha" in question["sound"] if "sound" in question else question["alpha_n"] >= FEW_ITEMS):
        return "too few items to say"
    low, high = question["alpha_interval"]
    return f"{question['alpha']:.2f}" + ("" if low is None else f" ({low:.2f} to {high:.2f})")


def agreement(facts: Facts) -> str:
    parts = [f"{each['name']} {alpha(each)} on {counted(each['alpha_n'], 'item')}" for each in facts["questions"]]
    text = f"Krippendorff's alpha, with its 95% interval: {'; '.join(parts)}."
    if compared := (facts.get("second_round") or {}).get("questions"):
        parts = [f"{each['name']} {same_label(each)} of {counted(each['agreement']['n'], 'item')}" for each in compared]
        text += f" The same label from crowd and experts: {'; '.join(parts)}. {CHOSEN}"
    return text
