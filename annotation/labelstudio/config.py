"""A study's questions as a labelling config."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

import regex

from annotation.design.parts import Design, Question
from annotation.design.types import BEST_WORST, CORRECT, PAIR, SPANS

# No question may have this name, and none has a hyphen in its name, so our other tags can clash with none.
ITEM = "item"
ENDS = {"best": {"bn": "সবচেয়ে বেশি", "en": "Most"}, "worst": {"bn": "সবচেয়ে কম", "en": "Least"}}
_MARK = {"bn": "চিহ্ন দিন", "en": "Mark"}
_LARGE = ".large .lsf-htx-richtext { font-size: 26px; line-height: 1.9 }"  # Bengali is hard to mark at its own size.


def labelling_config(design: Design) -> str:
    view, marks = Element("View"), any(question.kind is SPANS for question in design.questions)
    SubElement(view, "Style").text = _LARGE
    for name in ("context", "original"):
        SubElement(view, "Text", name=f"{ITEM}-{name}", value=f"${name}")
    # A tuple's texts are shown with letters. Spans need the text as it is stored.
    fields = ["text"] if not design.compares else ["text", "texts"] if marks else ["texts"]
    for name, field in zip((ITEM, f"{ITEM}-texts"), fields, strict=False):
        SubElement(SubElement(view, "View", className="large"), "Text", name=name, value=f"${field}")
    for question in design.questions:
        _add_question(view, question, design)
    indent(view)
    return tostring(view, encoding="unicode")


def _add_question(view: Element, question: Question, design: Design) -> None:
    def say(wording: dict[str, str]) -> str:
        return _plain(design.say(wording))

    box = SubElement(view, "View")
    if question.when:
        box.attrib |= {"visibleWhen": "choice-selected", "whenTagName": question.when.question}
        box.set("whenChoiceValue", ",".join(question.when.values))
    SubElement(box, "Header", value=say(question.prompt))
    if question.help:
        SubElement(box, "Header", value=say(question.help), size="5", style="font-weight: normal")

    def control(tag: str, name: str = question.name, **attributes: str) -> Element:
        # To tick or mark nothing is an answer too.
        if not (question.optional or question.when or question.kind.several):
            attributes["required"] = "true"
        return SubElement(box, tag, {"name": name, "toName": ITEM, **attributes})

    if question.options:
        choices = control("Choices", choice="multiple" if question.kind.several else "single-radio")
        labels = [say(option.label) for option in question.options]
        for option, label in zip(question.options, labels, strict=True):
            shown = label if labels.count(label) == 1 else f"{label} ({_plain(option.value)})"
            SubElement(choices, "Choice", value=shown, alias=option.value)
    elif question.kind is PAIR:
        control("Choices", value="$letters", choice="single-radio", showInline="true")
    elif question.kind is BEST_WORST:
        for end, wording in ENDS.items():
            SubElement(box, "Header", value=say(wording), size="5")
            control("Choices", f"{question.name}-{end}", value="$letters", choice="single-radio", showInline="true")
    elif question.kind is SPANS:
        SubElement(control("Labels"), "Label", value=say(_MARK))
    else:
        start = {"value": "$text"} if question.kind is CORRECT and not question.optional else {}
        control("TextArea", rows="3", editable="true", maxSubmissions="1", **start)


def _plain(words: str) -> str:
    """XML has no place for control characters, and `$name` would name a field if no unseen joiner kept it apart."""
    return regex.sub(r"[\p{Cc}\ufffe\uffff]", " ", words).replace("$", "\u2060$\u2060")


def span_label(design: Design) -> str:
    return design.say(_MARK)
