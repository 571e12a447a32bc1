"""A session's paper pack as an XLSForm. One submission is one person; their card's code picks their items."""

import re
import zlib
from collections import defaultdict
from io import BytesIO

from annotation.design.parts import Design, Question
from annotation.design.types import BEST_WORST, MULTI, SPANS
from annotation.models.items import Item
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.models.sessions import FieldSession
from fieldstudy.fieldwork.packs import paper_hands
from mtbias.errors import UserError
from mtbias.text.files import limits

Row = dict[str, str]
_LANGUAGES = {"bn": "Bengali", "en": "English", "hi": "Hindi", "ar": "Arabic"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_plain_text(text: str) -> str:
    """A label is read as Markdown, HTML, and a template with ${name} in it. A zero-width space breaks those up."""
    text = re.sub(r"([\\*_#])", r"\\\1", _NOT_IN_XML.sub(" ", text))
    return re.sub(r"\$(?=\{)|<|\](?=\()|instance(?=\s*\()", "\\g<0>\u200b", text)


class _Form:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.survey: list[Row] = []
        self.choices: list[Row] = []
        self.columns = {code: f"{_LANGUAGES.get(code, code)} ({code})" for code in design.languages}
        self.words = shipped("sheets")

    def worded(self, wording: dict[str, str] | str, column: str = "label") -> Row:
        wording = {"": wording} if isinstance(wording, str) else wording
        return {
            f"{column}::{name}": as_plain_text(self.design.say(wording, code)) for code, name in self.columns.items()
        }

    def ask(self, kind: str, name: str, wording: dict[str, str] | str, **more: str) -> None:
        self.survey.append({"type": kind, "name": name, **self.worded(wording), **more})

    def options(self, name: str, options: dict[str, dict[str, str]] | dict[str, str]) -> str:
        if not any(row["list_name"] == name for row in self.choices):
            self.choices += [{"list_name": name, "name": value, **self.worded(options[value])} for value in options]
        return name

    def ask_consent(self, codes: list[str]) -> None:
        cards = self.options("cards", {code: code for code in codes})
        self.ask(f"select_one {cards}", "annotator", self.words["card"], required="yes", appearance="minimal")
        yes_no = self.options("yes_no", {value: self.words[value] for value in ("yes", "no")})
        self.ask(f"select_one {yes_no}", "take_part", self.design.consent.take_part, required="yes")
        agreed = {"required": "yes", "relevant": "${take_part} = 'yes'"}
        if self.design.consent.publish:
            self.ask(f"select_one {yes_no}", "publish", self.design.consent.publish, **agreed)
        ways = self.options("ways", {way: self.words[way] for way in ("alone", "read_aloud", "entered")})
        self.ask(f"select_one {ways}", "how", self.words["how"], **agreed)

    def ask_item(self, item: Item, dealt_to: list[str]) -> None:
        cards = " or ".join(f"${{annotator}} = '{code}'" for code in dealt_to)
        group = {"appearance": "field-list", "relevant": f"${{take_part}} = 'yes' and ({cards})"}
        self.ask("begin_group", f"i{item.pk}", str(item.pk), **group)
        texts = [f"({place}) {text}" for place, text in enumerate(item.shown.get("texts") or (), start=1)]
        shown = [item.context, item.shown.get("source"), *(texts or [item.text])]
        self.ask("note", f"shown{item.pk}", "\n\n".join(filter(None, shown)))
        if item.revision:
            self.survey.append({"type": "calculate", "name": f"revision{item.pk}", "calculation": f"'{item.revision}'"})
        for question in self.design.questions:
            self._ask_question(item, question, len(texts))
        self.survey.append({"type": "end_group"})

    def _ask_question(self, item: Item, question: Question, texts: int) -> None:
        name, more = f"i{item.pk}_{question.name}", self.worded(question.help, "hint") if question.help else {}
        if when := question.when:
            tests = (f"selected(${{i{item.pk}_{when.question}}}, {_quoted(value)})" for value in when.values)
            more["relevant"] = " or ".join(tests)
        if question.kind.has_options:
            options = {option.value: option.label for option in question.options}
            if question.kind is MULTI and "none" not in options:
                options["none"] = self.words["none"]
                more["constraint"] = "not(selected(., 'none') and count-selected(.) > 1)"
            elif question is self.design.questions[0]:
                options.setdefault("skip", self.words["skip"])
            kind = "select_multiple" if question.kind is MULTI else "select_one"
            self.ask(f"{kind} {self.options(f'q_{question.name}', options)}", name, question.prompt, **more)
        elif question.kind.texts and texts:
            places = self.options(f"places{texts}", {str(place): str(place) for place in range(1, texts + 1)})
            if question.kind is BEST_WORST:
                more |= self.worded(self.words["best"], "hint")
            self.ask(f"select_one {places}", name, question.prompt, **more)
            if question.kind is BEST_WORST:
                worst = {"relevant": f"${{{name}}} != ''", "constraint": f". != ${{{name}}}", "required": "yes"}
                self.ask(f"select_one {places}", f"i{item.pk}w_{question.name}", self.words["worst"], **worst)
        else:
            more |= self.worded(self.words["spans"], "hint") if question.kind is SPANS else {}
            self.ask("text", name, question.prompt, **more)


def _quoted(value: str) -> str:
    return f'"{value}"' if "'" in value else f"'{value}'"


def xlsform(session: FieldSession) -> bytes:
    import xlsxwriter

    study, hands = session.study, paper_hands(session)
    form, dealt = _Form(study.design), defaultdict(list)
    for code, hand in hands.items():
        for item in hand:
            dealt[item].append(code)
    for name, value in (("uthan_session", session.key), ("uthan_version", study.version)):
        form.survey.append({"type": "calculate", "name": name, "calculation": f"'{value}'"})
    form.ask_consent(list(hands))
    for item, codes in dealt.items():
        form.ask_item(item, codes)
    # An export has a column for each row of the form, and one for each option that can be ticked.
    ticks = sum(len(question.options) + 1 for question in form.design.questions if question.kind is MULTI)
    if len(form.survey) + ticks * len(dealt) > limits.COLUMNS:
        raise UserError("This pack is too large for one form. Deal it again for fewer people.")
    settings = {
        "form_title": _NOT_IN_XML.sub(" ", f"{study.title}: {session.place}").replace("${", "$ {"),
        "form_id": f"uthan_{session.key[:12]}",
        "version": f"{study.version}.{zlib.crc32(repr(form.survey).encode())}",
        "default_language": next(iter(form.columns.values())),
        "instance_name": "${annotator}",
    }
    content = BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for title, rows in (("survey", form.survey), ("choices", form.choices), ("settings", [settings])):
            sheet, columns = book.add_worksheet(title), list(dict.fromkeys(name for row in rows for name in row))
            for number, row in enumerate([{name: name for name in columns}, *rows]):
                for name, cell in row.items():
                    sheet.write_string(number, columns.index(name), cell)
    return content.getvalue()
