"""Every page of the workspace, empty and full: axe finds no fault, and it fits a phone."""

import string

import pytest
from django.test import Client

from tests.support.axe import axe_violations
from tests.support.browser import log_in
from tests.support.routes import ROUTES
from tests.support.workspace import empty_workspace, full_workspace

pytestmark = pytest.mark.slow

DESK, PHONE = {"width": 1280, "height": 800}, {"width": 320, "height": 640}
PAPER = ("/cards/", "/scripts/", "/sheets/")


def pages(names, user):
    """The addresses that can be filled in from `names` and show a page. The phone's own have tests of their own."""
    client = Client()
    client.force_login(user)
    for path, (readers, _senders) in ROUTES.items():
        needed = {name for _text, name, *_ in string.Formatter().parse(path) if name}
        if "admin" in readers and needed <= names.keys() and not path.startswith("/j/"):
            reply = client.get(path.format_map(names))
            shown = reply["Content-Type"].startswith("text/html") and "Content-Disposition" not in reply
            if reply.status_code == 200 and shown:
                yield path.format_map(names)


def faults_of(page, url):
    page.set_viewport_size(DESK)
    page.goto(url)
    faults = axe_violations(page)
    page.set_viewport_size(PHONE)
    if not url.endswith(PAPER) and page.evaluate("() => document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways on a phone")
    return [f"{url}: {fault}" for fault in faults]


@pytest.mark.parametrize(("state", "language"), [("empty", "en"), ("full", "bn")])
def test_no_page_has_a_fault(live_server, page, admin, settings, state, language):
    names = full_workspace(admin) if state == "full" else empty_workspace()
    page.context.add_cookies([{"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": live_server.url}])
    faults = []
    if state == "full":
        for path in ("/login/", "/invitation/{invitation_token}/", "/s/nowhere/"):
            faults += faults_of(page, live_server.url + path.format_map(names))
    log_in(page, live_server.url, "admin")
    addresses = list(pages(names, admin))
    for address in addresses:
        faults += faults_of(page, live_server.url + address)

    assert len(addresses) > 40
    assert not faults, "\n".join(faults)
