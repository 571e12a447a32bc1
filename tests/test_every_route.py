"""Deny by default (rule 10): every route, tried by every kind of person."""

import copy
import re
from collections import defaultdict

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from annotation.models.accounts import User
from annotation.models.studies import Role, Study
from tests.support.routes import NOBODY, ROUTES
from tests.support.workspace import empty_workspace, full_workspace

# The method that changes something, where it is not POST.
SENDING = {"/j/clips/{clip}": "PUT", "/s/{study}/field/bundles/uploads/{bundle}": "PATCH"}
WRITES = re.compile(r'(INSERT|UPDATE|DELETE) (?![^(]*"(django_session|annotation_throttle)")')


def patterns_in(entries, prefix=""):
    for entry in entries:
        if isinstance(entry, URLResolver):
            yield from patterns_in(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def api_patterns():
    """These take a token and no login. tests/annotation/api tries each with the token of every role."""
    return {pattern for pattern in patterns_in(get_resolver().url_patterns) if pattern.startswith("api/v1/studies")}


def test_no_login_opens_the_api(admin, study):
    client = browser_of(admin)
    paths = [re.sub("<.*?>", "1", f"/{pattern}".replace("<str:slug>", study.slug)) for pattern in api_patterns()]
    outcomes = {attempt(client, method, path) for path in paths for method in ("GET", "POST", "PATCH", "DELETE")}
    assert outcomes == {(401, False)}


def test_every_other_route_is_in_the_table():
    listed = {resolve(path.format_map(defaultdict(lambda: 1)).partition("?")[0]).route for path in ROUTES}
    missing = set(patterns_in(get_resolver().url_patterns)) - listed - api_patterns()
    assert not missing, "add each to tests/support/routes.py"


def browser_of(user):
    """A client that starts each request with the same cookies, even after it has logged out."""
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user)
    client.at_first = client.cookies
    return client


def attempt(client, method, address):
    """The outcome, and whether anything was written. Whatever was is then undone."""
    client.cookies, statements = copy.deepcopy(client.at_first), []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        response = client.generic(method, address)
        if response.streaming:
            b"".join(response.streaming_content)
        transaction.set_rollback(True)
    outcome = "log in" if response.get("Location", "").startswith("/login/?next=") else response.status_code
    return outcome, any(map(WRITES.match, statements))


def expected(path, person, allowed, method):
    if person in allowed:
        # What is sent is empty, which some routes call a bad request.
        return {200, 302} if method == "GET" else {200, 302, 400}
    if allowed is NOBODY:
        return {"log in", 400, 401, 403, 404, 405}
    if person == "anonymous":
        return {"log in"}
    # Nobody is even told that a study or a token exists, if it is not theirs.
    hidden = path.startswith("/account/") or (person == "outsider" and path.startswith("/s/"))
    return {404} if hidden else {403}


@pytest.mark.long
def test_each_person_gets_through_exactly_where_the_table_says(admin):
    names, clients = full_workspace(admin), {"anonymous": browser_of(None), "admin": browser_of(admin)}
    users = {name: User.objects.create_user(name) for name in (*Role.values, "outsider")}
    for study in Study.objects.all():
        for role in Role.values:
            study.members.create(user=users[role], role=role)
    elsewhere = empty_workspace()
    for study in Study.objects.filter(slug__in=elsewhere.values()):
        study.members.create(user=users["outsider"], role=Role.OWNER)
    clients |= {name: browser_of(user) for name, user in users.items()}

    wrong = []
    for path, access in ROUTES.items():
        for method, allowed in zip(("GET", SENDING.get(path, "POST")), access, strict=True):
            for person, client in clients.items():
                outcome, wrote = attempt(client, method, path.format_map(names))
                if outcome not in expected(path, person, allowed, method) or (wrote and person not in allowed):
                    wrong.append(f"{method} {path} as {person}: {outcome}{' and wrote' * wrote}")
            # An owner elsewhere, naming their own study and this one's object.
            if path.startswith("/s/") and path.count("{") > 1 and allowed:
                outcome, wrote = attempt(clients["outsider"], method, path.format_map(names | elsewhere))
                if wrote or outcome != (302 if "{upload}" in path else 404):
                    wrong.append(f"{method} {path} through another study: {outcome}{' and wrote' * wrote}")
    assert not wrong, "\n".join(wrong)
