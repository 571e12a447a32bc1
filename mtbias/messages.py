"""English that remembers its template and arguments, so that a page can say it in another language."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

_FIELD_OR_PLURAL = re.compile(r"\{(\w+)[^{}]*\}|\(s\)")
_PACKED = "$message"


class Message(str):
    """The finished English, as a `str`. In the template, "item(s)" follows the number before it.

    An argument that is itself a `Message` is translated in its turn; any other is kept as it came. A template with no
    arguments is taken to the letter, braces and all.
    """

    template: str
    arguments: dict[str, Any]

    def __new__(cls, template: str, /, **arguments: Any) -> "Message":
        plain = {name: _plain(value) for name, value in arguments.items()}
        return _made(_fill(template, plain), template, plain)

    def in_commands(self, text: str) -> "Message":
        """The same on a page, but `text` in commands and the API: only there may a flag or a raw key be named."""
        return _made(text, self.template, self.arguments)

    def translated(self, look_up: Callable[[str], str]) -> str:
        """As a page shows it. `look_up` gives a template in the reader's language."""
        said = {
            name: one.translated(look_up) if isinstance(one, Message) else one for name, one in self.arguments.items()
        }
        return _fill(look_up(self.template) if self.template else "", said)

    def __reduce__(self) -> tuple[Any, ...]:
        return _made, (str.__str__(self), self.template, self.arguments)


def joined(parts: Iterable[str], by: str = " ") -> Message:
    """Like `by.join(parts)`, which would forget their templates. Empty parts are left out."""
    named = {f"part{place}": part for place, part in enumerate(filter(None, parts))}
    return Message(by.join(f"{{{name}}}" for name in named), **named)


def pack(value: Any) -> Any:
    """JSON's values, with each `Message` among them as an object that `unpack` turns back."""
    if isinstance(value, Message):
        return {_PACKED: value.template, "arguments": pack(value.arguments), "text": str.__str__(value)}
    if isinstance(value, Mapping):
        return {key: pack(inner) for key, inner in value.items()}
    return [pack(inner) for inner in value] if isinstance(value, list | tuple) else value


def unpack(value: Any) -> Any:
    if isinstance(value, dict):
        if value.keys() == {_PACKED, "arguments", "text"}:
            return _made(value["text"], value[_PACKED], unpack(value["arguments"]))
        return {key: unpack(inner) for key, inner in value.items()}
    return [unpack(inner) for inner in value] if isinstance(value, list) else value


def storable(message: str) -> str:
    """Without what no database takes: NUL, and half of a surrogate pair."""
    text = message.encode(errors="replace").decode().replace("\0", "?")
    if not isinstance(message, Message):
        return text
    arguments = {name: storable(one) if isinstance(one, str) else one for name, one in message.arguments.items()}
    return _made(text, storable(str.__str__(message.template)), arguments)


def _made(text: str, template: str, arguments: dict[str, Any]) -> Message:
    message = str.__new__(Message, text)
    message.template, message.arguments = template, arguments
    return message


def _plain(value: Any) -> Any:
    """What JSON can hold. An error gives its own message."""
    if isinstance(value, BaseException) and isinstance(inner := getattr(value, "message", None), Message):
        return inner
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:  # One of NumPy's numbers.
        value = value.item()
    return value if isinstance(value, Message) or type(value) in (str, int, float) else str(value)


def _fill(template: str, arguments: Mapping[str, Any]) -> str:
    if not arguments:
        return template
    count = None

    def settle(found: re.Match[str]) -> str:
        nonlocal count
        if not found[1]:
            return "" if count == 1 else "s"
        if type(arguments.get(found[1])) is int:
            count = arguments[found[1]]
        return found[0]

    return _FIELD_OR_PLURAL.sub(settle, template).format_map(arguments)
