"""No page offers what its reader may not have, or hides a table's end from a phone."""

import html
import re
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from annotation.models.studies import Study
from tests.support.browser import log_in
from tests.support.fixtures import member
from tests.support.workspace import full_workspace

HIDING = """() => [...document.querySelectorAll(".table")].filter((box) => box.scrollWidth > box.clientWidth).length"""


@pytest.mark.long
def test_no_link_leads_a_member_to_a_refusal(admin):
    full_workspace(admin)
    refused = []
    for role in ("facilitator", "viewer"):
        client, user = Client(), member(Study.objects.earliest("pk"), role)
        for study in Study.objects.exclude(members__user=user):
            study.members.create(user=user, role=role)
        client.force_login(user)
        waiting, seen = [("", "/")], set()
        while waiting:
            page, link = waiting.pop()
            found = resolve(urlsplit(link).path)
            if (kind := (found.route, found.kwargs.get("slug"))) in seen:
                continue
            seen.add(kind)
            reply = client.get(link, follow=True)
            if reply.status_code == 403:
                refused.append(f"{role}: {page} -> {link}")
            elif not reply.streaming and reply["Content-Type"].startswith("text/html"):
                waiting += [(link, html.unescape(one)) for one in re.findall(r'<a [^>]*href="(/s/[^"]*)"', reply.text)]
        assert len(seen) > 15
    assert not refused, "\n".join(refused)


def test_at_360_pixels_no_table_hides_a_column(admin, live_server, new_page):
    names, page = full_workspace(admin), new_page(viewport={"width": 360, "height": 640})
    log_in(page, live_server.url, "admin")
    for path in ("design/review", "audit", "invites", "voices", "sampling", "jobs", "held", "import", "members"):
        page.goto(f"{live_server.url}/s/{names['study']}/{path}/")
        assert page.locator(".table").count(), path
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
        assert page.evaluate(HIDING) == 0, path
