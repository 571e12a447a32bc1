"""The Hugging Face dataset card, and the data statement."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from annotation.exchange.releases import prose
from annotation.exchange.releases.prose import Facts
from mtbias.plurals import counted

COLUMNS = {
    "id": "The item's number in this release.",
    "text": "The text that was judged, exactly as it was given.",
    "label": "The resolved answer to the first question. Several options have bars between them.",
    "confidence": "The label's share of the votes, or its posterior under Dawid-Skene.",
    "label_by": "majority, dawid-skene, decision (a researcher's), or experts (from the second round).",
    "crowd_label": "What the first round's answers to the first question come to, without any decision.",
    "expert_label": "The same for the second round. Empty where experts were not asked, or had no clear label.",
    "answers": "How many answers it has in the first round, not counting skips.",
    "context": "What was shown above the text.",
    "shown": "What else was shown, such as a source sentence, as JSON.",
    "source": "Where the text came from.",
    "source_id": "Its id there.",
    "method": "How it was found.",
    "group": "Related items share a group, and so a split.",
    "split": "train, dev or test.",
    "data": "Extra data from the source, as JSON.",
    "question": "The best-worst question.",
    "score": "(best - worst) / appearances, from -1 to 1.",
    "item": "The id of the item that was answered.",
    "annotator": "A pseudonym that holds for this release only.",
    "answer.status": "answered, skipped, or unclear (not understood).",
    "answer.how": "alone, read_aloud, or entered for them.",
    "answer.version": "The version of that round's questionnaire.",
    "answer.round": "1 for the crowd, 2 for the experts. A value that starts with round2. was offered to experts only.",
}
_SIZES = {1_000: "n<1K", 10_000: "1K<n<10K", 100_000: "10K<n<100K", 1_000_000: "100K<n<1M"}


def describe_column(name: str) -> str:
    if name.startswith("label."):
        return f"The resolved answer to the question {name.removeprefix('label.')}."
    if name.startswith("label_by."):
        return f"How the question {name.removeprefix('label_by.')} was resolved, as in label_by."
    if name.startswith("round2."):
        return f"The answer to the question {name.removeprefix('round2.')}, which only the experts were asked."
    return COLUMNS.get(name, f"The answer to the question {name}.")


def dataset_card(facts: Facts, columns: dict[str, Iterable[str]]) -> str:
    """`columns` are those of each configuration but the first, `items`, which has a file for each split."""
    splits = [{"split": name, "path": f"data/{name}.parquet"} for name in facts["splits"]]
    others = [{"config_name": name, "data_files": f"data/{name}.parquet"} for name in columns if name != "items"]
    people = ["crowdsourced", "expert-generated"] if facts.get("second_round") else ["crowdsourced"]
    header = {
        "pretty_name": f"{facts['title']}, release {facts['number']}",
        "license": facts["options"]["licence"],
        "language": sorted({language.partition("-")[0] for language in facts["languages"]}),
        "task_categories": ["text-classification"],
        "annotations_creators": ["machine-generated"] if facts["simulated"] else people,
        "size_categories": [next((name for most, name in _SIZES.items() if facts["items"] < most), "1M<n<10M")],
        "tags": ["gender-bias", "uthan"],
        "configs": [{"config_name": "items", "default": True, "data_files": splits}, *others],
    }
    return _page(
        f"---\n{yaml.safe_dump(header, allow_unicode=True, sort_keys=False)}---",
        f"# {_plain(header['pretty_name'])}",
        _plain(facts["description"]),
        f"{prose.summary(facts)} Frozen on {facts['date']}. `SHA256SUMS` has a checksum for each file.",
        '```python\nfrom datasets import load_dataset\n\nitems = load_dataset("path/to/this/folder")\n'
        'answers = load_dataset("path/to/this/folder", "answers", split="train")\n```',
        "## Splits and labels",
        prose.splitting(facts),
        _table(["Split", "Items"], facts["splits"].items()),
        *_labels(facts),
        "## Columns",
        *(_table([name, "Meaning"], ((c, describe_column(c)) for c in own)) for name, own in columns.items()),
        prose.MISSING,
        *_sources(facts),
        *_annotation(facts),
        *_annotators(facts),
        *_care(facts),
    )


def data_statement(facts: Facts) -> str:
    languages = ", ".join(facts["languages"]) or "not recorded"
    return _page(
        f"# Data statement: {_plain(facts['title'])}, release {facts['number']}",
        f"{prose.summary(facts)} Frozen on {facts['date']} by {_plain(facts['options']['creator']) or 'the study'}.",
        "## Why these texts",
        _plain(facts["description"]),
        prose.USES,
        "## Language and speakers",
        f"Languages: {_plain(languages)}. The study records neither who wrote a collected text nor their dialect.",
        *_sources(facts),
        *_annotators(facts),
        *_annotation(facts),
        "## Splits",
        prose.splitting(facts),
        *_care(facts),
    )


def _labels(facts: Facts) -> list[str]:
    if not facts["labelled"]:
        return ["No item has a label."]
    rarer, without = facts["labelled"] - sum(facts["labels"].values()), facts["items"] - facts["labelled"]
    return [
        _table(["Label", "Items"], facts["labels"].items()),
        f"Rarer labels: {counted(rarer, 'item')}." if rarer else "",
        f"Without a label, since the answers were tied: {counted(without, 'item')}." if without else "",
    ]


def _sources(facts: Facts) -> list[str]:
    rows = [
        (
            each["name"],
            each["items"],
            each["licence"] or "not stated",
            each["credit"],
            each["method"],
            each["signature"],
        )
        for each in facts["sources"]
    ]
    head = ["Source", "Texts", "Licence", "Credit", "Found by", "Model and settings"]
    return ["## Sources and licences", prose.licence(facts), _table(head, rows)]


def _annotation(facts: Facts) -> list[str]:
    rows = [
        (each["name"], each["prompt"], ", ".join(each["options"]) or each["type"], prose.alpha(each), each["alpha_n"])
        for each in facts["questions"]
    ]
    head = ["Question", "Wording", "Answers", "Krippendorff's alpha (95% interval)", "Items with two or more answers"]
    return ["## Method and agreement", prose.protocol(facts), _table(head, rows), *_second_round(facts)]


def _second_round(facts: Facts) -> list[str]:
    if not (compared := (facts.get("second_round") or {}).get("questions")):
        return []
    rows = [(each["name"], each["agreement"]["n"], prose.same_label(each), each["experts_only"]) for each in compared]
    head = ["Question", "Items that both labelled", "The same label (95% interval)", "No clear label from the crowd"]
    return ["## Crowd against experts", _table(head, rows), prose.CHOSEN]


def _annotators(facts: Facts) -> list[str]:
    rows = [(part, group, size) for part, groups in facts["who"].items() for group, size in groups.items()]
    return [
        "## Who annotated",
        f"{counted(facts['annotators'], 'annotator')}. "
        "A group is shown if it has five people and gives no smaller one away.",
        _table(["Background", "Group", "People"], rows) if rows else "",
    ]


def _care(facts: Facts) -> list[str]:
    return [
        "## Consent and privacy",
        prose.privacy(facts),
        prose.MAINTENANCE,
        "## Limitations",
        prose.biases(facts),
        prose.LIMITATIONS,
    ]


def _page(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _table(head: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = [head, ["---"] * len(head), *([f"{c:,}" if isinstance(c, int) else _plain(c) for c in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _plain(text: Any) -> str:
    """Users' words on one line, with nothing that Markdown would act on."""
    return re.sub(r"[\\`*\[\]<>|#&~]|\b_|_\b", r"\\\g<0>", " ".join(str(text).split()))
