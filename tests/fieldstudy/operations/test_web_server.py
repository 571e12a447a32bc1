"""The laptop's web server, over HTTP and through the relay, against phones and senders that misbehave."""

import http.client
import json
import os
import ssl
import threading
import time
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest
from django.conf import settings

from annotation.api.tokens import make_token
from fieldstudy import wsgi
from fieldstudy.operations import network, serving
from fieldstudy.operations.web_server import WebServer
from tests.support.servers import wait_until
from tests.support.stalling import connect, head_of_post, stalled, trusting_the_laptop

HUGE = 600 * 2**20


@pytest.fixture(params=["http", "https"])
def door(request, monkeypatch):
    """The real application, but for /echo, which answers with the body and with what it knows of the sender."""
    real = wsgi.application

    def application(environ, start_response):
        if environ["PATH_INFO"] != "/echo":
            return real(environ, start_response)
        about = [(name, environ[key]) for name, key in [("Scheme", "wsgi.url_scheme"), ("Port", "REMOTE_PORT")]]
        start_response("200 OK", about)
        return [environ["wsgi.input"].read() * 20]

    monkeypatch.setattr(wsgi, "application", application)
    with ExitStack() as stack:
        if request.param == "https":
            port = stack.enter_context(serving.serving_https("127.0.0.1", 0))
            yield SimpleNamespace(port=port, tls=trusting_the_laptop(SimpleNamespace(path=settings.UTHAN_KEYS.parent)))
        else:
            listener = stack.enter_context(network.listen("127.0.0.1", 0))
            server = WebServer(listener, threads=2)
            thread = threading.Thread(target=server.run, daemon=True)
            thread.start()
            yield SimpleNamespace(port=listener.getsockname()[1], tls=None, server=server)
            server.stop()
            thread.join()


def reply_on(sock):
    with closing(http.client.HTTPResponse(sock)) as response:
        response.begin()
        response.content = response.read()
        return response


def test_a_request_is_answered_behind_silent_phones_and_stalled_uploads(door):
    body = os.urandom(300_000)
    with stalled(door.port, door.tls, silent=3, uploads=20), connect(door.port, door.tls) as phone:
        for last in (False, True):
            phone.sendall(head_of_post("/echo", len(body), Connection="close" if last else None) + body)
            reply = reply_on(phone)

            assert reply.content == body * 20
            assert reply.headers["Scheme"] == ("https" if door.tls else "http")
            assert reply.headers["Port"] == str(phone.getsockname()[1])
        assert phone.recv(1) == b""


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/j/sync", {}, 413),
        ("/j/sync", {"Expect": "100-continue"}, 413),
        ("/nowhere/", {}, 404),
        ("/s/village/import/", {"Cookie": f"csrftoken={'a' * 32}; sessionid={'b' * 32}"}, 401),
        ("/api/v1/studies/village/imports", {"Authorization": "Bearer uthan_wrong"}, 401),
    ],
)
def test_a_strangers_huge_body_is_refused_on_its_header(door, transactional_db, path, headers, status):
    with connect(door.port, door.tls) as stranger:
        stranger.sendall(head_of_post(path, HUGE, **headers))
        reply = reply_on(stranger)

    assert (reply.status, reply.headers["Connection"]) == (status, "close")
    assert json.loads(reply.content)["error"]["message"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_sender_that_goes_on_to_the_end_still_reads_why(door, chunked):
    piece, count = b" " * 2**20, 24
    with connect(door.port, door.tls) as sender:
        sender.sendall(
            head_of_post(
                "/j/sync", None if chunked else count * 2**20, Transfer_Encoding="chunked" if chunked else None
            )
        )
        for _ in range(count):
            sender.sendall(b"100000\r\n" + piece + b"\r\n" if chunked else piece)
        reply = reply_on(sender)

    assert (reply.status, b"8 MB" in reply.content) == (413, True)


def test_a_large_upload_is_awaited_from_whoever_has_a_login_or_a_token(door, transactional_db, admin, client):
    client.force_login(admin)
    senders = {
        "/s/village/import/": {"Cookie": f"sessionid={client.session.session_key}"},
        "/api/v1/studies/village/imports": {"Authorization": f"Bearer {make_token(user=admin, name='t', by=admin)}"},
    }
    for path, headers in senders.items():
        for length, answer in [(HUGE, b"HTTP/1.1 100"), (settings.UTHAN_MAX_UPLOAD_BYTES + 1, b"HTTP/1.1 413")]:
            with connect(door.port, door.tls) as sender:
                sender.sendall(head_of_post(path, length, Expect="100-continue", **headers))
                assert sender.recv(12) == answer


@pytest.mark.parametrize("door", ["https"], indirect=True)
def test_a_phone_that_does_not_trust_the_laptop_or_speaks_no_tls_harms_nothing(door, caplog):
    with pytest.raises(ssl.SSLCertVerificationError):
        connect(door.port, ssl.create_default_context())
    with connect(door.port) as plain, suppress(ConnectionResetError):
        plain.sendall(head_of_post("/echo", 0))
        assert b"HTTP" not in plain.recv(100)
    with connect(door.port, door.tls) as phone:
        phone.sendall(head_of_post("/echo", 0))
        assert reply_on(phone).status == 200
    assert caplog.records == []


@pytest.mark.parametrize("door", ["http"], indirect=True)
def test_silent_connections_are_still_dropped_after_the_clock_is_put_back(door):
    with connect(door.port) as silent:
        [channel] = wait_until(lambda: list(door.server.active_channels.values()), "the connection")
        door.server.adj.cleanup_interval, door.server.adj.channel_timeout = 0, 0
        channel.last_activity = door.server.next_channel_cleanup = time.time() + 3 * 86400

        assert silent.recv(1) == b""
