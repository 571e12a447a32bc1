"""The article on a saved web page, without its menus, advertisements or readers' comments. Nothing is fetched."""

import email
import email.policy
import re
import warnings

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.encodings import find_encoding, open_text
from mtbias.text.files.source import Source

_AROUND_THE_ARTICLE = ["//nav", "//footer", "//aside", "//*[@role='navigation']", "//body/header"]


def page_paragraphs(source: Source, encoding: str | None = None) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # Its downloader, which is not used, asks for a proxy library.
        import trafilatura

    found = find_encoding(source, encoding)
    with open_text(source, found) as stream:
        page = stream.read(limits.MARKUP_BYTES + 1).replace("\udcff", "\ufffd")
    source.check_document(len(page), limits.MARKUP_BYTES)
    source.warn(*found.warnings)
    page = re.sub(r"\A\s*<\?xml[^>]*>", "", page)
    if not re.search("<html", page, re.IGNORECASE):
        page = f"<html><body>{page}</body></html>"
    article = trafilatura.bare_extraction(page, include_comments=False, prune_xpath=_AROUND_THE_ARTICLE)
    body = getattr(article, "body", None)
    if body is None:
        raise source.error(Message("no article was found on this web page. Save it again once it has loaded."))
    for element in body.iter():
        element.text, element.tail = (re.sub(r"[ \t\r\n]+", " ", text or "") for text in (element.text, element.tail))
        if element.tag in ("p", "head", "item", "cell", "quote", "list", "lb"):
            element.text, element.tail = f"\n{element.text}", f"\n{element.tail}"
    return "".join(body.itertext()).split("\n")


def single_file_paragraphs(source: Source, encoding: str | None = None) -> list[str]:
    """MHTML, in which phones and Chrome's "single file" save a page together with its pictures."""
    message = email.message_from_bytes(source.document(), policy=email.policy.compat32)
    pages = (part.get_payload(decode=True) for part in message.walk() if part.get_content_type() == "text/html")
    page = next(pages, b"")
    return page_paragraphs(source.part(source.name, page if isinstance(page, bytes) else b""), encoding)
