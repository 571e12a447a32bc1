"""Comments, posts and messages as Facebook's "Download your information" saves them, without who wrote them."""

import re
from typing import Any

from mtbias.messages import Message

NOTE = Message("This is a download from Facebook. Its letters were mended, and the names in it were left out.")
_BYTES_OF_A_LETTER = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")


def text_in(record: dict[str, Any]) -> dict[str, Any] | None:
    """None if the record is not Facebook's. Its title names people, and so is dropped with the author."""
    if "sender_name" in record and "timestamp_ms" in record:
        return {"text": _mended(record.get("content")), "published": record["timestamp_ms"]}
    parts = record.get("data", [])
    if not ("timestamp" in record and record.keys() <= {"timestamp", "title", "data", "attachments", "tags"}):
        return None
    if not (isinstance(parts, list) and all(isinstance(part, dict) for part in parts)):
        return None
    comments = [part["comment"].get("comment") for part in parts if isinstance(part.get("comment"), dict)]
    texts = [*comments, *(part["post"] for part in parts if "post" in part)]
    # A picture posted with no words has only a title, or nothing.
    if texts or "attachments" in record:
        return {"text": _mended(next(iter(texts), None)), "published": record["timestamp"]}
    return None


def _mended(text: Any) -> Any:
    """Facebook writes each byte of UTF-8 as if it were a letter."""
    return _BYTES_OF_A_LETTER.sub(_letter, text) if isinstance(text, str) else text


def _letter(found: re.Match[str]) -> str:
    return found[0].encode("latin-1").decode(errors="ignore") or found[0]
