"""The hub's real client, against a hub on loopback that works once and then fails in each way."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from mtbias.bengali.methods import settings
from mtbias.models import loading, sizes
from mtbias.models.loading import ModelError
from tests.support import needs

MAIN, CONVERTED, NEWER = "a" * 40, "b" * 40, "c" * 40
WHOLE = {"config.json": b"{}", "model.safetensors": b"weights"}


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.fault or self.answer(unquote(urlsplit(self.path).path))
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def answer(self, path):
        refs, commits = self.server.refs, self.server.commits
        if found := re.search(r"/resolve/(\w+)/(.+)", path):
            if (body := commits[found[1]][found[2]]) is None:
                return 403, {}, b""
            return 200, {"ETag": hashlib.sha1(body).hexdigest(), "X-Repo-Commit": found[1]}, body
        if found := re.search(r"/tree/(\w+)", path):
            content = [
                {"type": "file", "path": name, "size": len(body or b"?"), "oid": "0" * 40}
                for name, body in commits[found[1]].items()
            ]
        elif path.endswith("/discussions"):
            offer = {
                "num": 2,
                "title": "",
                "status": "open",
                "isPullRequest": True,
                "createdAt": "2024-01-01T00:00:00.000Z",
            }
            offer |= {"repo": {"name": "someone/model", "type": "model"}}
            content = {"discussions": [offer], "count": 1, "start": 0}
        else:
            commit = refs[path.partition("/revision/")[2] or "main"]
            content = {
                "id": "someone/model",
                "sha": commit,
                "siblings": [{"rfilename": name} for name in commits[commit]],
            }
        return 200, {"Content-Type": "application/json"}, json.dumps(content).encode()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    needs.extra("models", "huggingface_hub")
    from huggingface_hub import constants, hf_api

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.fault, server.refs, server.commits = None, {"main": MAIN}, {MAIN: WHOLE}
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("MTBIAS_CACHE", str(tmp_path / "ours"))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def fetch(name="someone/model"):
    """As a new process would."""
    return loading._from_hub.__wrapped__(name, None)


FAULTS = [(status, {}, b"{}") for status in (401, 403, 404, 429, 503)]
FAULTS += [
    (200, {"Content-Type": "text/html"}, b"<h1>Pay for Wi-Fi</h1>"),
    (404, {"X-Error-Code": "RevisionNotFound"}, b""),
]


@pytest.mark.parametrize("converted", [False, True])
def test_a_whole_model_is_used_whatever_the_hub_answers_and_offline(hub, converted, monkeypatch):
    if converted:
        hub.refs["refs/pr/2"] = CONVERTED
        hub.commits = {MAIN: {"config.json": b"{}", "pytorch_model.bin": b"pickle"}, CONVERTED: WHOLE}
    model = fetch()
    assert model.revision == (CONVERTED if converted else MAIN)

    for hub.fault in FAULTS:
        assert fetch() == model
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert fetch() == model


def test_a_model_that_another_program_downloaded_is_used_behind_a_captive_portal(hub):
    from huggingface_hub import snapshot_download

    snapshot_download("someone/model")
    hub.fault = FAULTS[-2]

    assert fetch().revision == MAIN


def test_a_newer_revision_that_stops_halfway_leaves_the_whole_one_in_use(hub):
    fetch()
    hub.refs["main"], hub.commits[NEWER] = NEWER, WHOLE | {"model.safetensors": None}
    assert fetch().revision == MAIN

    hub.commits[NEWER]["model.safetensors"] = b"?"
    assert fetch().revision == NEWER


def test_a_model_with_a_file_gone_is_not_taken_for_whole(hub):
    (fetch().folder / "model.safetensors").unlink()
    hub.fault = FAULTS[1]

    with pytest.raises(ModelError, match="could not be downloaded"):
        fetch()


def test_a_default_models_memory_is_stated_before_its_download_and_not_after(hub, capsys):
    hub.fault = FAULTS[1]
    with pytest.raises(ModelError):
        fetch(settings.LABSE)
    assert "GB of memory" in capsys.readouterr().err

    hub.fault = None
    fetch(settings.LABSE)
    capsys.readouterr()
    fetch(settings.LABSE)
    assert "GB of memory" not in capsys.readouterr().err


def test_every_default_model_has_its_size():
    kinds = [kind for kind in vars(settings).values() if "model" in getattr(kind, "model_fields", ())]
    defaults = {kind.model_fields["model"].default for kind in kinds} - {settings.ENDPOINT}

    assert len(defaults) >= 5
    assert defaults <= set(sizes.SIZES)
