"""What the first texts of a file suggest, for the preview and for the warnings of an import or a search."""

from collections.abc import Iterable, Sequence

from mtbias.messages import Message, joined
from mtbias.text.personal import find_details

LONG_TEXTS = joined(
    [
        Message("Many texts have several sentences, and are hard to judge whole."),
        Message("“Make an item of” can split them.").in_commands("--split sentences makes an item of each."),
    ]
)


def unmasked(texts: Sequence[str], names: Iterable[str]) -> list[Message]:
    """A warning, if some of these texts have what masking would hide."""
    names = tuple(names)
    count = sum(bool(find_details(text[:5000], names)) for text in texts)
    said = Message(
        "{n:,} of the first {m:,} texts have a profile link, handle, email, phone or id number, or a listed name.",
        n=count,
        m=len(texts),
    )
    return [joined([said, Message("").in_commands("--mask hides them.")])] if count else []
