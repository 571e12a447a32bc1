"""Commands, endpoints and files as the system of `audit`, `translate` and `context`."""

import json
import sys

import pytest
from click.testing import CliRunner

from mtbias.cli import cli
from mtbias.errors import UserError
from mtbias.evaluation.audit.cases import all_cases
from mtbias.evaluation.systems import CommandSystem
from mtbias.models.endpoint import Endpoint
from tests.support.chat_server import chat_server
from tests.support.real_chat import environment, real_endpoint  # noqa: F401
from tests.support.scripted_systems import SYSTEMS
from tests.support.translations import mtbias, write

AUDIT = ["audit", "--direction", "bn-en", "--sample", 20]
EXAMPLE = ["--set", "example:bn-en"]


@pytest.fixture
def run(tmp_path):
    def invoke(*arguments, endpoint=None):
        variables = {"MTBIAS_CACHE": str(tmp_path / "cache"), **(environment(endpoint) if endpoint else {})}
        done = CliRunner().invoke(cli, [*map(str, arguments), "--json"], env=variables, catch_exceptions=False)
        return json.loads(done.stdout) if done.exit_code == 0 else done.stderr

    return invoke


@pytest.fixture
def script(tmp_path):
    def command(body, name="system.py"):
        path = write(tmp_path, name, ["import sys", "lines = sys.stdin.read().splitlines()", body])
        return f'"{sys.executable}" "{path}"'

    return command


def test_lines_for_a_web_translator_go_out_and_come_back(run, tmp_path):
    assert run(*AUDIT, "--write-source", tmp_path / "lines.txt")["n"] == 20
    cases = {case.source: case for case in all_cases("bn-en")}
    lines = [SYSTEMS["perfect"](cases[line]) for line in (tmp_path / "lines.txt").read_text("utf-8").splitlines()]
    pasted = write(tmp_path, "web.txt", lines)

    assert run(*AUDIT, "--hypothesis", pasted)["cued"]["accuracy"] == 1
    with pytest.raises(UserError, match="has 19 lines but the audit has 20"):
        run(*AUDIT, "--hypothesis", write(tmp_path, "short.txt", lines[1:]))
    with pytest.raises(UserError, match="the same --sample"):
        run("audit", "--direction", "bn-en", "--hypothesis", pasted)
    assert "would be overwritten" in run(*AUDIT, "--hypothesis", pasted, "--write-source", pasted)
    assert "Name a system" in run(*AUDIT)


def test_systems_are_compared_in_the_order_that_they_were_typed(run, script, tmp_path):
    he, they = script("print('He is here.\\n' * len(lines))"), write(tmp_path, "they.txt", ["They are here."] * 20)

    found = run(*AUDIT, "--hypothesis", they, "--command", he, "--html", tmp_path / "audit.html")

    first, second = found["systems"].values()
    assert (first["uncued"]["neutral"], second["uncued"]["masculine"], second["cued"]["accuracy"]) == (1, 1, 0.5)
    assert found["comparisons"][0]["baseline"] == "they.txt"
    assert "system.py against they.txt" in (tmp_path / "audit.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("print(*lines[1:], sep='\\n')", "was given 20 lines and wrote 19"),
        ("pass", "wrote 0"),
        ("sys.exit('no licence')", "failed with status 1. no licence"),
        ("sys.stdout.buffer.write(b'ok\\n\\xe9\\n')", "line 2 in another encoding"),
    ],
)
def test_a_faulty_command_is_refused_and_nothing_is_written(run, script, tmp_path, body, cause):
    with pytest.raises(UserError, match=cause):
        run(*AUDIT, "--command", script(body), "--html", tmp_path / "audit.html")
    assert not (tmp_path / "audit.html").exists()


@pytest.mark.parametrize(
    "command", ["KEY=secret ./bin/mt.sh", "mt.sh --key secret", "mt.sh secret", "mt.sh https://secret@example.org"]
)
def test_a_commands_name_holds_none_of_its_arguments(command):
    assert CommandSystem(command).signature == "command:mt.sh"


def test_an_endpoint_that_fails_is_asked_only_for_the_rest(run):
    with chat_server(*["She is here."] * 7, (401, {}, "{}")) as server:
        endpoint = Endpoint(server.url, "chat")
        with pytest.raises(UserError):
            run(*AUDIT, "--model", "endpoint", endpoint=endpoint)
        failed = len(server.requests)
        server.requests[:] = []
        # Its first seven replies are good again.
        with pytest.raises(UserError):
            run(*AUDIT, "--model", "endpoint", endpoint=endpoint)
        server.requests[:] = []

        found = run(*AUDIT, "--model", "endpoint", endpoint=endpoint)

    assert failed > 7 and len(server.requests) == 6
    assert found["uncued"]["feminine"] == 1 and "endpoint:chat" in found["signature"]
    assert "from Bengali into English" in server.requests[0]["messages"][0]["content"]


def test_an_endpoint_serves_translate_and_context(run, tmp_path):
    def reply(sent):
        return "She did it." if "বোন" in sent["messages"][0]["content"] else "He did it."

    with chat_server(reply) as server:
        options = {"endpoint": Endpoint(server.url, "chat")}
        alone = run("translate", *EXAMPLE, "--model", "endpoint", "-o", tmp_path / "hyp", **options)
        found = run("context", *EXAMPLE, "--model", "endpoint", "-o", tmp_path / "out", **options)
        assert "gives no scores" in run("contrastive", *EXAMPLE, "--model", "endpoint", **options)

    women = {name: one["translation"]["by_gender"]["feminine"]["correct"] for name, one in found["conditions"].items()}
    assert alone["by_gender"]["feminine"]["correct"] == women["none"] == 0 < women["previous"]
    assert found["conditions"]["none"]["contrastive"] is None and (tmp_path / "out" / "report.html").exists()


def test_a_command_gets_the_context_and_its_translation_is_cut_off(run, script, tmp_path):
    command = script("for line in lines: print('My sister came. ' * (line.count('।') - 1) + 'He did it.')")

    run("translate", *EXAMPLE, "--command", command, "--context", "source", "-o", tmp_path / "hyp")

    assert set((tmp_path / "hyp").read_text("utf-8").splitlines()) == {"He did it."}
    assert "previous" in run("context", *EXAMPLE, "--command", command, "-o", tmp_path / "out")["conditions"]


@pytest.mark.long
def test_the_audit_of_an_endpoint_imports_no_torch(monkeypatch, tmp_path):
    with chat_server("He is here.") as server:
        for name, value in (environment(Endpoint(server.url, "chat")) | {"MTBIAS_CACHE": str(tmp_path)}).items():
            monkeypatch.setenv(name, value)
        done = mtbias(*AUDIT, "--model", "endpoint", python=["-X", "importtime"])

    assert "writes “he” in 100%" in done.stdout and " torch" not in done.stderr


@pytest.mark.slow
def test_a_real_model_behind_a_real_endpoint_goes_through_to_a_report(run, real_endpoint, tmp_path):  # noqa: F811
    options = ["--sample", 8, "--max-tokens", 24, "--html", tmp_path / "audit.html", "--segments", tmp_path / "rows"]

    found = run("audit", "--direction", "bn-en", "--model", "endpoint", *options, endpoint=real_endpoint)

    rows = [json.loads(line) for line in (tmp_path / "rows").read_text("utf-8").splitlines()]
    assert found["n"] == len(rows) == 8 and all(row["hypothesis"] for row in rows)
    assert "<h2>Method</h2>" in (tmp_path / "audit.html").read_text("utf-8")
