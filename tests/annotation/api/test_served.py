"""The API of a real server, with its worker."""

import json
import subprocess
import sys

from tests.support.axe import axe_violations
from tests.support.browser import log_in
from tests.support.needs import ROOT


def test_the_documented_script_runs_a_study_and_schemathesis_finds_no_fault(home, tmp_path):
    with home.serving("--no-demo") as server:
        token = home.json("token")["token"]
        script = [sys.executable, "-X", "utf8", ROOT / "docs/examples/run_a_study.py", server.url, token]
        done = subprocess.run(script, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        lines = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        assert [(line["id"], line["rank"], line["label"]) for line in lines] == [("1", 1, "yes"), ("2", 2, "no")]
        assert "Alpha: 1.0" in done.stdout

        # The script's study, and its first job, item and annotator: or nearly every request would end in a 404.
        (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.slug" = "proverbs"\n"path.number" = 1\n')
        checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
        options = ["--seed=1", "--max-examples=12", "--phases=fuzzing", "--mode=all", f"--checks={checks}"]
        options += [f"--header=Authorization: Bearer {token}", "--request-timeout=120", "--suppress-health-check=all"]
        command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
        fuzzed = subprocess.run(
            [*command, f"{server.url}/api/v1/schema", *options], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert fuzzed.returncode == 0, fuzzed.stdout[-6000:] + fuzzed.stderr + server.output[-6000:]


def test_the_reference_and_the_page_of_tokens_are_accessible(live_server, page, admin):
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/account/tokens/")
    page.get_by_label("What is it for?").fill("notebook")
    page.get_by_role("button", name="Make a token").click()
    assert page.locator("#new-link").input_value().startswith("uthan_")
    assert axe_violations(page) == []

    page.get_by_role("link", name="API reference").click()
    page.locator("#import_items summary").click()
    assert "text_column" in page.locator("#import_items").inner_text()
    assert axe_violations(page) == []
