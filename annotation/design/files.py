"""The one readable file that a design is saved to and loaded from."""

import codecs
from typing import IO, Any

import yaml

from annotation.design.parts import Design, check_design
from mtbias.errors import UserError
from mtbias.messages import Message

LARGEST_FILE = 2**20


class _Loader(yaml.SafeLoader):
    """Reads every plain scalar but null as text, so that `yes`, `no` and `007` stay as written."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(":null")]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def compose_node(self, parent: Any, index: Any) -> Any:
        # A few nested aliases can stand for gigabytes.
        if self.check_event(yaml.AliasEvent):
            raise yaml.MarkedYAMLError(
                problem=Message("aliases are not allowed"), problem_mark=self.peek_event().start_mark
            )
        return super().compose_node(parent, index)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _value in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=Message('"{name}" is given twice', name=key.value), problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_design(text: str) -> Design:
    try:
        data = yaml.load(text.removeprefix("\ufeff"), Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        place = Message(", line {n}", n=error.problem_mark.line + 1) if error.problem_mark else ""
        raise UserError("The study file{place}: {problem}.", place=place, problem=error.problem) from None
    except (yaml.YAMLError, RecursionError, ValueError):
        raise UserError("The study file is not readable as YAML.") from None
    return check_design(data)


def read_design_file(file: IO[bytes]) -> Design:
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise UserError("A design file is at most 1 MB. Is this the right file?")
    # Notepad's "Unicode" is UTF-16.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return load_design(content.decode("utf-16" if wide else "utf-8"))
    except UnicodeDecodeError:
        raise UserError("The design file is not readable as text. Save it as UTF-8.") from None


def dump_design(design: Design) -> str:
    data = {"format": design.format, "languages": list(design.languages)}
    data |= design.model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=100)


def design_file(design: Design) -> str:
    note = "# The design of an Uthan study. Wording left as it came in a template is model-written.\n"
    return note + dump_design(design)
