import json
import signal
import socket
import urllib.request

import psutil
import pytest

from fieldstudy.operations import serve_command
from tests.support import needs
from tests.support.browser import log_in
from tests.support.servers import Home, wait_until
from tests.support.services import free_port, is_alive


def worker_of(server):
    return wait_until(psutil.Process(server.process.pid).children, "the worker")[0]


def test_the_first_run_gives_a_login_and_a_ranked_demonstration(unused_home, page):
    with unused_home.serving() as server:
        log_in(page, server.url, "admin", server.password)
        page.get_by_role("link", name="Demonstration").click()
        assert "simulated" in page.locator(".notice").first.text_content()
        worker = worker_of(server)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert not is_alive(worker)

    lines = unused_home.export("demo")
    assert sorted(line["rank"] for line in lines) == list(range(1, 151))
    assert {answer["annotator"][:10] for line in lines for answer in line["answers"]} == {"simulated-"}
    with unused_home.serving() as again:
        assert again.password is None


def test_a_killed_worker_is_replaced_and_a_killed_server_leaves_no_worker(village):
    with village.serving() as server:
        first = worker_of(server)
        first.kill()
        second = wait_until(lambda: (worker := worker_of(server)).pid != first.pid and worker, "another worker")

        def readiness():
            with urllib.request.urlopen(f"{server.url}/ready") as reply:
                return set(json.load(reply)["checks"].values())

        wait_until(lambda: readiness() == {"ok"}, "the worker to show itself")
        server.kill()
        wait_until(lambda: not is_alive(second), "the worker to end")


def test_a_port_in_use_is_named(village):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"127.0.0.1:{port}" in village.error("serve", "--port", port)


def test_listening_everywhere_prints_a_qr_code_of_the_laptops_address(monkeypatch):
    monkeypatch.setattr(serve_command.network, "own_addresses", lambda: ["192.168.43.7"])

    text = serve_command._welcome(serve_command._addresses("0.0.0.0", 8000, None))

    assert "http://192.168.43.7:8000/j/" in text
    assert "█" in text
    assert "█" not in serve_command._welcome(serve_command._addresses("127.0.0.1", 8000, None))


@pytest.mark.parametrize(
    ("variable", "scheme", "check"), [("REDIS_URL", "redis", "broker"), ("DATABASE_URL", "postgres", "database")]
)
def test_the_doctor_names_a_service_that_does_not_answer(village, variable, scheme, check):
    if scheme == "postgres":
        needs.extra("postgres", "psycopg")
    broken = Home(village.path, **{variable: f"{scheme}://uthan:hunter2@127.0.0.1:{free_port()}/0"})

    done = broken.run("doctor", "--json")

    finding = next(one for one in json.loads(done.stdout)["checks"] if one["name"] == check)
    assert (done.returncode, finding["level"], variable in finding["message"]) == (1, "problem", True)
    assert "hunter2" not in done.stdout + done.stderr


def test_the_doctor_finds_nothing_wrong_with_a_sound_home_or_a_new_one(village, unused_home):
    assert village.json("doctor")["ok"]
    assert unused_home.json("doctor")["ok"]


def test_a_mistake_gets_one_line_and_no_traceback(village, tmp_path):
    (tmp_path / "file").touch()

    assert "no study named" in village.error("rank", "nowhere")
    assert "No such command" in village.error("rnak")
    assert "UTHAN_HOME" in Home(tmp_path / "file").error("invite", "village")
