import json
import logging

import pytest
from django.db import OperationalError
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import path

from annotation.web import throttle
from annotation.web.access import body_limit, public
from fieldstudy import urls
from fieldstudy.logs import JsonFormatter


def failing(error):
    @public
    def view(request, secret):
        raise error

    return view


urlpatterns = [
    path("forgotten", lambda request: HttpResponse("leaked")),
    path("small", public(body_limit(100)(lambda request: HttpResponse("taken")))),
    path("full/<str:secret>", failing(OSError(28, "No space left on device"))),
    path("locked/<str:secret>", failing(OperationalError("database is locked"))),
    path("broken/<str:secret>", failing(ValueError("নারী"))),
    *urls.urlpatterns,
]


@pytest.fixture(autouse=True)
def these_routes(settings, db):
    settings.ROOT_URLCONF = __name__


def test_a_view_that_states_no_rule_is_refused(client):
    assert client.get("/forgotten").status_code == 403


def test_a_body_over_the_limit_is_refused(client):
    statuses = [client.post("/small", b"x" * size, content_type="text/plain").status_code for size in (100, 101)]

    assert statuses == [200, 413]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("route", "status", "code"), [("full", 507, "disk_full"), ("locked", 503, "try_later")])
def test_trouble_with_storage_says_when_to_try_again(client, route, status, code):
    reply = client.get(f"/{route}/x")

    assert (reply.status_code, reply.json()["error"]["code"]) == (status, code)
    assert int(reply["Retry-After"]) > 0


def test_the_log_of_a_failure_holds_neither_its_path_nor_its_message(client, caplog):
    client.raise_request_exception = False
    with caplog.at_level(logging.ERROR):
        assert client.get("/broken/123456789").status_code == 500

    line = json.loads(JsonFormatter().format(caplog.records[-1]))
    assert (line["route"], line["error"]) == ("broken/<str:secret>", "builtins.ValueError")
    assert not any(secret in str(line) for secret in ("123456789", "নারী"))


def test_pages_allow_no_inline_or_foreign_script(client):
    policy = client.get("/login/")["Content-Security-Policy"]

    assert "script-src 'self';" in policy
    assert "unsafe" not in policy


def test_guessing_is_slowed_and_then_forgiven(monkeypatch):
    limit, now = throttle.Limit("test", burst=3, seconds=10), 1000.0
    monkeypatch.setattr(throttle.time, "time", lambda: now)
    waits = []
    for _ in range(3):
        limit.spend("village")
        waits.append(limit.wait("village"))

    assert (waits, limit.wait("town")) == ([0, 0, 10], 0)
    now += 10
    assert limit.wait("village") == 0


@pytest.mark.parametrize(("domain", "address"), [("", "127.0.0.1"), ("uthan.example", "2001:db8:1:2::/64")])
def test_a_forwarded_address_is_believed_only_behind_the_proxy(settings, domain, address):
    settings.UTHAN_DOMAIN = domain
    request = RequestFactory().get("/", headers={"X-Forwarded-For": "192.0.2.1, 2001:db8:1:2::7"})

    assert throttle.address_of(request) == address
