"""A double click, a reload, and a page that someone else has overtaken."""

import re
import threading
from collections import defaultdict
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client

from annotation.members.invitations import invite
from annotation.models.studies import Study
from tests.support.browser import log_in
from tests.support.fixtures import PASSWORD, member
from tests.support.routes import ROUTES
from tests.support.workspace import full_workspace

WRITES = re.compile(r"INSERT|UPDATE|DELETE")


class Forms(HTMLParser):
    """The forms that a page posts, as (action, fields, buttons), filled in as a hurried person would."""

    def __init__(self, page):
        super().__init__()
        self.found, self._form, self._select = [], None, None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        kind, name = said.get("type", "text"), said.get("name")
        if tag == "form":
            self._form = (said.get("action"), defaultdict(list), []) if said.get("method") == "post" else None
            self.found += filter(None, [self._form])
        elif self._form is None:
            return
        elif tag == "button" and kind != "button":
            self._form[2].append({name: said.get("value", "")} if name else {})
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in said or self._select not in self._form[1]):
            self._form[1][self._select] = [said.get("value", "")]
        elif tag in ("input", "textarea") and name and kind != "file":
            typed = {"number": "1", "date": "2030-01-01"}.get(kind, "হাট") if "required" in said else ""
            if kind not in ("checkbox", "radio") or "checked" in said:
                self._form[1][name].append(said.get("value") or ("on" if "checked" in said else typed))

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form


def browser_of(user):
    client = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    if user:
        client.force_login(user)
    return client


def form_on(client, address, field):
    return next(fields for _, fields, _ in Forms(client.get(address)).found if field in fields)


def twice(client, address, sent):
    """As a double click: the browser never sees the first reply. Returns both, with what each wrote."""
    cookies, outcomes = {name: one.value for name, one in client.cookies.items()}, []
    for _ in range(2):
        client.cookies.clear()
        client.cookies.load(cookies)
        statements = []
        with connection.execute_wrapper(lambda run, sql, *rest, seen=statements: seen.append(sql) or run(sql, *rest)):
            reply = client.post(address, sent() if callable(sent) else sent)
        outcomes.append((reply, [sql for sql in statements if WRITES.match(sql)]))
    return outcomes


@pytest.mark.long
def test_every_form_sent_twice_is_acted_on_once(admin):
    names, client = full_workspace(admin), browser_of(admin)
    tried, acted, wrong = set(), 0, []
    for path in (path for path, (readers, _) in ROUTES.items() if "admin" in readers and not path.startswith("/j/")):
        address = path.format_map(names)
        page = client.get(address)
        if page.streaming or not page.get("Content-Type", "").startswith("text/html"):
            continue
        for action, fields, buttons in Forms(page).found:
            for button in buttons or [{}]:
                kind = (re.sub(r"\d+", "", action or address), *fields, *button)
                # Logging out twice is harmless, and the other asks a server that is not there.
                if kind in tried or action == "/logout/" or "label-studio" in (action or address):
                    continue
                tried.add(kind)
                cookies = {name: one.value for name, one in client.cookies.items()}
                with transaction.atomic():
                    (first, wrote), (second, again) = twice(client, action or address, fields | button)
                    transaction.set_rollback(True)
                client.cookies.clear()
                client.cookies.load(cookies)
                acted += bool(wrote)
                if first.streaming or "Content-Disposition" in first or first.status_code >= 400:
                    continue
                if again or (second.get("Location"), second.content) != (first.get("Location"), first.content):
                    wrong.append(f"{action or address} {button}: {first.status_code}, {second.status_code}, {again}")
    assert not wrong, "\n".join(wrong)
    assert acted >= 30


def test_a_token_is_made_once_and_shown_to_the_second_click_but_stored_nowhere(admin, settings):
    client = browser_of(admin)
    sent = form_on(client, "/account/tokens/", "name")

    _, (second, _) = twice(client, "/account/tokens/", sent)

    secret = re.search(r"uthan_[\w-]+", second.text)[0]
    assert admin.api_tokens.count() == 1
    assert not any(secret.encode() in path.read_bytes() for path in settings.UTHAN_CACHE.rglob("*") if path.is_file())
    client.post("/logout/", sent)
    assert client.post("/account/tokens/", sent)["Location"].startswith("/login/")


def test_the_same_values_from_a_page_opened_again_are_a_new_request(admin):
    client = browser_of(admin)
    for _ in range(2):
        client.post("/account/tokens/", form_on(client, "/account/tokens/", "name"))

    assert admin.api_tokens.count() == 2


def test_a_file_sent_twice_is_one_upload_and_another_file_is_another(admin, study):
    client, address = browser_of(admin), "/s/village/import/"
    token = form_on(client, address, "csrfmiddlewaretoken")["csrfmiddlewaretoken"]

    def sent(text="text\nএক"):
        return {"csrfmiddlewaretoken": token, "file": SimpleUploadedFile("a.csv", text.encode())}

    (first, _), (second, _) = twice(client, address, sent)

    assert first["Location"] == second["Location"] != client.post(address, sent("text\nদই"))["Location"]
    assert "এক" in client.get(first["Location"]).text


def test_a_double_click_on_an_invitation_still_logs_in(admin, study):
    client, address = browser_of(None), f"/invitation/{invite(study=study, role='viewer', by=admin)}/"
    sent = form_on(client, address, "username") | {"password1": PASSWORD, "password2": PASSWORD}

    twice(client, address, sent)

    assert client.get("/s/village/").status_code == 200


def test_clicks_that_arrive_together_make_one_study(admin, transactional_db):
    client = browser_of(admin)
    sent, replies = form_on(client, "/new/", "title"), []

    def click():
        other = browser_of(None)
        other.cookies = client.cookies
        replies.append(other.post("/new/", sent)["Location"])
        connection.close()

    threads = [threading.Thread(target=click) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert replies == [Study.objects.get().get_absolute_url()] * 4


def test_a_change_from_a_page_that_another_has_overtaken_is_refused(admin, study):
    colleague = member(study, "viewer").memberships.get()
    first, second = browser_of(admin), browser_of(member(study, "owner"))
    forms = [form_on(client, "/s/village/members/", "seen") for client in (first, second)]
    address = f"/s/village/members/{colleague.pk}/"

    first.post(address, forms[0] | {"role": "researcher"})
    refused = second.post(address, forms[1] | {"role": "facilitator"}, follow=True)

    colleague.refresh_from_db()
    assert (colleague.role, "nothing was saved" in refused.text) == ("researcher", True)
    second.post(address, form_on(second, "/s/village/members/", "seen") | {"role": "facilitator"})
    colleague.refresh_from_db()
    assert colleague.role == "facilitator"


def test_saving_again_after_a_conflict_is_refused_too(admin, study):
    user, client = member(study, "viewer"), browser_of(admin)
    address = f"/admin/accounts/{user.pk}/"
    stale = form_on(client, address, "seen")
    client.post(address, {name: value for name, value in form_on(client, address, "seen").items() if name != "active"})

    refused = client.post(address, stale)
    client.post(address, next(fields for _, fields, _ in Forms(refused).found if "seen" in fields))

    user.refresh_from_db()
    assert not user.is_active


@pytest.mark.django_db(transaction=True)
def test_switching_language_keeps_a_half_filled_form(admin, page, live_server):
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/new/")
    page.fill("[name=title]", "হাটের কথা")
    page.check("[name=template][value=best-worst]")
    page.set_input_files("[type=file]", {"name": "design.yaml", "mimeType": "text/plain", "buffer": b"a: 1"})

    page.click("[data-language] button")

    page.wait_for_selector("html[lang=bn] [value=best-worst]:checked", state="attached")
    assert page.input_value("[name=title]") == "হাটের কথা"
    assert page.locator("[type=file]").evaluate("field => field.files[0].text()") == "a: 1"
    page.reload()
    assert page.input_value("[name=title]") == ""
