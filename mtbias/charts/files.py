"""Charts as a file of their own, for a paper or a slide."""

import re
import textwrap
from collections.abc import Sequence
from xml.etree import ElementTree

from mtbias.charts.svg import element, text

_WIDTH, _MARGIN, _LINE = 720, 24, 20
_FONTS = "'Noto Sans', 'Noto Sans Bengali', 'Nirmala UI', sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_file(charts: Sequence[str], *, title: str, note: str = "") -> str:
    """The charts one under another on white, between a title and a note, with no need of a page or a style sheet."""
    parts, top = [], float(_MARGIN)
    for line in textwrap.wrap(title, 72):
        parts.append(text(line, x=_MARGIN, y=top + 14, font_size=15, font_weight=600))
        top += _LINE
    for chart in charts:
        root = ElementTree.fromstring(_NOT_XML.sub(" ", chart))
        root.attrib |= {"x": str(_MARGIN), "y": f"{top + 8:g}", "width": str(_WIDTH - 2 * _MARGIN)}
        parts.append(ElementTree.tostring(root, encoding="unicode"))
        top += float(root.attrib["height"]) + 16
    for line in textwrap.wrap(note, 100):
        parts.append(text(line, x=_MARGIN, y=top + 12, font_size=12, opacity=0.8))
        top += _LINE
    height = top + _MARGIN / 2
    whole = element(
        "svg",
        element("rect", width="100%", height="100%", fill="white"),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        width=_WIDTH,
        height=height,
        viewBox=f"0 0 {_WIDTH} {height:g}",
        font_family=_FONTS,
        color="#1c2420",
    )
    return _NOT_XML.sub(" ", whole)
