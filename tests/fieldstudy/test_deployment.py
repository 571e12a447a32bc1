"""The server of docker/, with no Docker engine: its files are linted, and its commands run directly."""

import json
import os
import subprocess
import urllib.error

import pytest

from tests.support import needs
from tests.support.browser import log_in
from tests.support.fixtures import SENTENCES
from tests.support.phones import HttpPhone
from tests.support.servers import wait_until
from tests.support.stack import DOCKER, Stack, compose_services


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("stack")) as running:
        yield running


def test_the_dockerfile_passes_its_linter():
    linter = needs.program(str(needs.ROOT / "node_modules/.bin/dockerfile-utils"), install="install Node, then npm ci")

    done = subprocess.run([linter, "lint", DOCKER / "Dockerfile"], capture_output=True, text=True)

    assert (done.returncode, done.stdout.strip()) == (0, "")


@pytest.mark.parametrize("password", ["abc123", ""])
def test_the_compose_file_is_valid_and_has_no_default_password(password):
    compose = needs.program("docker-compose", install="apt install docker-compose")
    environment = os.environ | {"UTHAN_DOMAIN": "uthan.example", "POSTGRES_PASSWORD": password}

    done = subprocess.run([compose, "-f", DOCKER / "compose.yaml", "config"], env=environment, capture_output=True)

    assert (done.returncode == 0) == bool(password), done.stderr


def test_djangos_deployment_checks_and_every_health_check_pass(stack):
    checked = stack.home.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr
    for service in compose_services().values():
        _, program, *arguments = service["healthcheck"]["test"]
        if program == "uthan":
            wait_until(lambda arguments=arguments: stack.home.run(*arguments).returncode == 0, arguments)
    assert stack.home.json("doctor")["ok"]


def test_a_study_runs_through_caddy_and_the_logs_hold_nothing_of_it(stack, new_page, tmp_path):
    (tmp_path / "items.txt").write_text("\n".join(SENTENCES), encoding="utf-8")
    password = stack.home.json("admin")["password"]
    stack.home.json("study", "create", "village", "--no-practice")
    stack.home.json("import", "village", tmp_path / "items.txt")
    code = stack.home.json("invite", "village")["code"]

    wait_until(lambda: stack.home.export("village")[0]["rank"], "the scheduler and a worker to rank the items")
    phone = HttpPhone(code, stack.url, tls=stack.tls)
    phone.enrol()
    phone.sync(pack=5)
    phone.answer(phone.items[0], biased="yes", against="hijra")
    phone.sync()
    with stack.get(f"/j/{code}") as invite:
        assert "max-age=" in invite.headers["Strict-Transport-Security"]
    page = new_page(ignore_https_errors=True)
    log_in(page, stack.url, "admin", password)
    page.get_by_role("link", name="village").click()
    page.wait_for_selector("#yield")

    assert [line["label"] for line in stack.home.export("village")].count("yes") == 1
    logs = "".join(service.output for service in stack.services.values())
    routes = [json.loads(line).get("route") for line in stack.services["web"].output.splitlines()]
    assert {"j/sync", "j/<str:code>"} <= set(routes)
    assert [secret for secret in (code, password, phone.token, phone.person, "hijra") if secret in logs] == []


def test_with_the_database_away_the_server_lives_and_says_to_try_later(stack):
    stack.postgres.kill()
    try:
        with stack.get("/health") as alive:
            assert alive.status == 200
        with pytest.raises(urllib.error.HTTPError, match="503"):
            stack.get("/ready")
        status, reply = HttpPhone("123456789", stack.url, tls=stack.tls).post()
        assert (status, reply["error"]["code"]) == (503, "try_later")
    finally:
        stack.postgres.start()
