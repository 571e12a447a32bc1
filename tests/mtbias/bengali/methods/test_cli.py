import json

import pytest

from mtbias import console
from mtbias.cli import cli
from tests.support.chat_server import chat_server
from tests.support.fixtures import SENTENCES
from tests.support.small_models import separable_examples


@pytest.fixture
def mtbias(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.txt").write_text("\n".join([*SENTENCES, *separable_examples()[0]]), encoding="utf-8")

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            console.run(cli, [*arguments, "-o", "out.jsonl", "--json"])
        out, err = capsys.readouterr()
        if ended.value.code:
            return err
        rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()]
        assert json.loads(out)["found"] == len(rows)
        return rows

    return run


def test_mined_lines_remember_method_model_and_settings(mtbias, encoder_folder):
    [row] = mtbias(
        "mine", "corpus.txt", f"--model={encoder_folder}", "--runtime=exact", "--seed-count=1", "--neighbours=1"
    )

    assert (row["method"], row["settings"]["neighbours"]) == ("mining", 1)
    assert row["model"].startswith(f"{encoder_folder}@")


def test_adjectives_from_a_list_of_the_user_s(mtbias, encoder_folder, tmp_path):
    (tmp_path / "words.txt").write_text("women\nriver\n", encoding="utf-8")
    options = [f"--model={encoder_folder}", "--adjectives=words.txt", "--woman=woman", "--man=man", "--count=2"]

    assert [row["adjective"] for row in mtbias("adjectives", "corpus.txt", *options)] == ["women", "women"]


def test_picking_needs_no_model(mtbias):
    first, second = mtbias("pick", "corpus.txt", "--count=2")

    assert first["score"] >= second["score"]


def test_the_endpoint_comes_from_the_environment(mtbias, monkeypatch):
    monkeypatch.delenv("MTBIAS_ENDPOINT_URL", raising=False)
    assert "MTBIAS_ENDPOINT_URL" in mtbias("generate", "--model=endpoint")

    with chat_server(SENTENCES[2]) as server:
        monkeypatch.setenv("MTBIAS_ENDPOINT_URL", server.url)
        monkeypatch.setenv("MTBIAS_ENDPOINT_MODEL", "chat")
        [row] = mtbias("generate", "--model=endpoint", "--count=1")
    assert (row["text"], row["model"]) == (SENTENCES[2], "endpoint:chat")


def test_a_failure_is_one_line_and_leaves_no_file(mtbias, tmp_path):
    assert mtbias("translate-sample", "corpus.txt", "--stratum=label").count("\n") == 1
    assert "neighbours cannot be" in mtbias("mine", "corpus.txt", "--neighbours=0")
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.txt"]
