"""Finding the templates of messages in the source."""

import ast
import re

MAKERS = {"Message", "UserError", "MissingExtra", "Overtaken", "Stale", "AlreadyGone", "DoubtfulCode"}


def templates_in(path):
    """The literal first argument of each call that makes a message, or either side of a condition there."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func) in MAKERS:
            first = node.args[0]
            for one in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if isinstance(one, ast.Constant) and isinstance(one.value, str) and has_words(one.value):
                    yield one.value


def has_words(template):
    """Or a full stop, which Bengali has its own of."""
    return template.endswith("}.") or any(letter.isalpha() for letter in re.sub(r"\{\w+[^{}]*\}", "", template))
