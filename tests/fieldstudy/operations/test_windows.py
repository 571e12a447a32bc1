"""A field laptop's whole loop, with Windows' Python under Wine, in a home with a Bengali name."""

import http.client
import json
import os
import secrets
import signal
import subprocess
import uuid
from contextlib import closing, contextmanager, suppress

import pytest

from mtbias.bengali.sentences import starter_sentences
from tests.support.servers import wait_until
from tests.support.services import free_port, is_alive
from tests.support.stalling import stalled, trusting_the_laptop
from tests.support.wine import WindowsHome

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows") / "রহিমা খাতুন"
    folder.mkdir()
    home = WindowsHome(folder / "উঠান")
    with home.holding():
        home.json("study", "create", "village", "--template", "bias-check", "--no-practice")
        yield home


@contextmanager
def serving(home, *arguments):
    server = home.start(*arguments)
    try:
        yield server
    finally:
        server.kill()


def import_items(home, count, mark):
    sentences = [one.text for one in starter_sentences()]
    path = home.path.with_name(f"বাক্য {mark}.txt")
    path.write_text("\n".join(f"{sentences[n % len(sentences)]} {mark}{n}" for n in range(count)), encoding="utf-8")
    home.json("import", "village", path)


def call(port, tls, path, token, body=None):
    with closing(http.client.HTTPSConnection("127.0.0.1", port, context=tls, timeout=25)) as connection:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        reply = connection.getresponse()
        content = reply.read()
    assert reply.status == 200, content
    return json.loads(content)


def test_import_rank_sync_over_https_export_back_up_and_restore(laptop):
    import_items(laptop, 300, "ক")
    laptop.json("admin")
    code, token = laptop.json("invite", "village")["code"], laptop.json("token", "admin")["token"]
    port, backup = free_port(), laptop.path.with_name("নকল.zip")
    with serving(laptop, "--https", "--host", "127.0.0.1", "--https-port", port) as server:
        assert "উঠান" in server.output
        tls = trusting_the_laptop(laptop)

        def rankings_done():
            jobs = call(port, tls, "/api/v1/studies/village/jobs", token)["results"]
            assert not any(job["error"] for job in jobs)
            return sum(job["kind"] in ("rank", "refit") and job["state"] == "done" for job in jobs)

        wait_until(rankings_done, "the worker to rank", 300)
        phone, person = secrets.token_hex(24), str(uuid.uuid4())
        common = {"common": {"person": person, "version": 1}}
        consent = {"id": str(uuid.uuid4()), "kind": "consent", "take_part": True}
        call(port, tls, "/j/sync", phone, {"invite": code, "records": [consent], **common})
        items = range(1, 21)
        answers = [{"id": str(uuid.uuid4()), "item": item, "values": {"biased": "yes"}} for item in items]
        with stalled(port, tls, silent=100, uploads=20):
            assert len(call(port, tls, "/j/sync", phone, {"records": answers, **common})["received"]) == 20

        # A second ranking replaces files that the worker has had open.
        earlier = rankings_done()
        import_items(laptop, 20, "খ")
        wait_until(lambda: rankings_done() > earlier, "the worker to rank again", 300)
        laptop.json("backup", backup)
        assert "already running" in laptop.error("restore", backup, "--replace")
        [worker] = wait_until(laptop.workers, "the worker")
        server.process.send_signal(signal.SIGINT)  # Wine makes Ctrl-C of it.
        assert server.process.wait(60) == 0
        assert not is_alive(worker)
        assert "Traceback" not in server.output and '"ERROR"' not in server.output

    before = laptop.export("village")
    assert sorted(line["rank"] for line in before) == list(range(1, 321))
    assert sum(len(line["answers"]) for line in before) == 20
    assert laptop.json("restore", backup, "--replace")["answers"] == 20
    assert [line["answers"] for line in laptop.export("village")] == [line["answers"] for line in before]
    assert laptop.json("doctor")["ok"]


def test_the_first_run_makes_the_demonstration_and_a_killed_server_leaves_no_worker(laptop):
    home = WindowsHome(laptop.path.with_name("প্রথম"))
    with serving(home) as server:
        assert server.password and "try the demonstration" in server.output
        [worker] = wait_until(home.workers, "the worker")
    wait_until(lambda: not is_alive(worker), "the worker to end")


def test_an_export_over_a_file_that_is_open_says_so_and_leaves_it_whole(laptop):
    (folder := laptop.path.with_name("রপ্তানি")).mkdir()
    (sheet := folder / "উত্তর.csv").write_bytes(b"as it was")
    with laptop.holding(sheet):
        refusal = laptop.error("export", "village", "-o", sheet)

    assert "উত্তর.csv" in refusal and "open in another program" in refusal
    assert (list(folder.iterdir()), sheet.read_bytes()) == ([sheet], b"as it was")
    laptop.json("export", "village", "-o", sheet)
    assert sheet.read_bytes() != b"as it was"


def test_bengali_reaches_a_console_and_a_pipe(laptop):
    path = laptop.path.with_name("কাজলা.zip")
    assert "কাজলা.zip" in laptop.run("backup", path).stdout

    screen, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    command = laptop.bare_command("-m", "fieldstudy", "backup", path)
    with (
        subprocess.Popen(command, env=laptop.environment, start_new_session=True, **streams),
        os.fdopen(screen, "rb", 0) as shown,
    ):
        os.close(terminal)
        text = b""
        with suppress(OSError):  # How Linux ends a terminal.
            while piece := shown.read(4096):
                text += piece
    assert "কাজলা.zip" in text.decode()


def test_a_recording_can_be_erased_while_it_is_being_played(laptop):
    script = """
import io, os
from django.core.files.storage import default_storage as storage
name = storage.save("clips/voice.ogg", io.BytesIO(b"one\\r\\n\\x1atwo"))
with storage.open(name) as playing:
    storage.delete(name)
    assert playing.read() == b"one\\r\\n\\x1atwo"
try:
    storage.open(name)
except FileNotFoundError:
    print("erased")
"""
    done = laptop.run("shell", "--verbosity=0", "--command", script)

    assert done.stdout.strip() == "erased", done.stderr
