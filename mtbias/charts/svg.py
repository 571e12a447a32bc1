"""SVG elements as strings."""

from html import escape


def element(name: str, /, *children: str, **attributes: str | float | None) -> str:
    """`children` are markup. In an attribute's name, underscores stand for hyphens and a last one is dropped."""
    written = ""
    for key, value in attributes.items():
        if value is not None:
            quoted = escape(value) if isinstance(value, str) else f"{value:g}"
            written += f' {key.rstrip("_").replace("_", "-")}="{quoted}"'
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(words: str, /, **attributes: str | float | None) -> str:
    return element("text", escape(words), fill="currentColor", **attributes)


def rule(**attributes: str | float | None) -> str:
    return element("line", stroke="currentColor", **attributes)


def across(fraction: float) -> str:
    return f"{100 * fraction:.2f}%"


def chart(*children: str, description: str | None, height: float, kind: str) -> str:
    """The root. Without a description it is decoration, for a figure that stands in words beside it."""
    return element(
        "svg",
        *children,
        class_=f"chart {kind}",
        width="100%",
        height=height,
        font_size=13,
        overflow="visible",
        direction="ltr",
        role="img" if description else None,
        aria_label=description,
        aria_hidden=None if description else "true",
    )
