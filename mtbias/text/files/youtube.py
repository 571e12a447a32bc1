"""YouTube comments as the Data API, yt-dlp and youtube-comment-downloader save them, without who wrote them."""

import html
import re
from collections.abc import Iterator
from typing import Any

MARKERS = frozenset({"kind", "snippet", "comments", "author", "textOriginal", "textDisplay"})


def comments_in(record: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The comments in a page, a thread, a video or a single comment. None if the record is none of those."""
    if str(record.get("kind")).startswith("youtube#comment") or _is_api_comment(record):
        return list(_from_api(record))
    if "extractor" in record and "comments" in record:
        return [_downloaded(comment, record.get("id")) for comment in _dicts(record["comments"])]
    if "text" in record and "author" in record and {"author_id", "cid"} & set(record):
        return [_downloaded(record, None)] if {"parent", "channel", "votes"} & set(record) else None
    return None


def _is_api_comment(record: dict[str, Any]) -> bool:
    snippet = record.get("snippet", record)
    return isinstance(snippet, dict) and bool({"topLevelComment", "textDisplay"} & set(snippet))


def _from_api(record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    snippet = record.get("snippet", record)
    if "items" in record:
        for item in _dicts(record["items"]):
            yield from _from_api(item)
    elif isinstance(snippet, dict) and "topLevelComment" in snippet:
        replies = record.get("replies")
        for comment in _dicts([snippet["topLevelComment"]]) + _dicts(
            isinstance(replies, dict) and replies.get("comments")
        ):
            yield from _from_api(comment)
    elif isinstance(snippet, dict):
        yield {
            "id": record.get("id"),
            "text": snippet.get("textOriginal") or _without_markup(str(snippet.get("textDisplay") or "")),
            "video": snippet.get("videoId"),
            "reply_to": snippet.get("parentId"),
            "likes": snippet.get("likeCount"),
            "published": snippet.get("publishedAt"),
        }


def _downloaded(comment: dict[str, Any], video: Any) -> dict[str, Any]:
    parent = comment.get("parent")
    return {
        "id": comment.get("id", comment.get("cid")),
        "text": comment.get("text"),
        "video": video,
        "reply_to": None if parent == "root" else parent,
        "likes": comment.get("like_count", comment.get("votes")),
        "published": comment.get("timestamp", comment.get("time_parsed")),
    }


def _without_markup(display: str) -> str:
    return html.unescape(re.sub(r"</?(a|b|i|s|del)\b[^<>]*>", "", re.sub(r"<br\s*/?>", "\n", display)))


def _dicts(value: Any) -> list[dict[str, Any]]:
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []
