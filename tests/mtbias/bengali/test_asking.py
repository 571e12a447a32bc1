import json
import math

import pytest

from mtbias.bengali.asking import rating_in
from tests.support.chat_server import chat_server
from tests.support.real_chat import environment, real_endpoint  # noqa: F401

TEXTS = [
    "মেয়েদের বুদ্ধি কম, 01712345678 নম্বরে শুনুন",
    "মেয়েরা কিছুই পারে না",
    "ছেলেদের কাঁদতে নেই",
    "আজ হাটে ইলিশের দাম কম",
    "নদীতে পানি বেড়েছে",
]
ASK = ("--scorer", "endpoint", "--best", 3, "-o", "out.jsonl")


@pytest.fixture
def source(sheet, tmp_path, monkeypatch):
    monkeypatch.setenv("MTBIAS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("MTBIAS_ENDPOINT_MODEL", "small")
    return sheet([(text, int(place < 3)) for place, text in enumerate([*TEXTS, TEXTS[1]])])


def ranked(tmp_path):
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    return list(dict.fromkeys(row["text"] for row in sorted(rows, key=lambda row: -row["score"])))


def sent(server):
    return [request["messages"][0]["content"] for request in server.requests]


@pytest.mark.parametrize(
    ("reply", "rating"),
    [("9", 1), ("০", -1), ("**Rating: 9**.", 1), ("On a scale from 0 to 9, 9", 1), ("Yes.", 1), ("না", -1)],
)
def test_a_rating_is_read_however_it_is_dressed(reply, rating):
    assert rating_in(reply) == rating


@pytest.mark.parametrize("reply", ["", "Nothing to say", "নারী", "75", "In 2020"])
def test_a_reply_with_no_rating_is_not_guessed_at(reply):
    assert math.isnan(rating_in(reply))


def test_only_the_best_are_sent_masked_and_the_replies_order_them(mtbias, source, tmp_path, monkeypatch):
    with chat_server(lambda request: "0" if "কিছুই" in request["messages"][0]["content"] else "8") as server:
        monkeypatch.setenv("MTBIAS_ENDPOINT_URL", server.url)
        result = mtbias("score", source, *ASK)

    assert "3 requests to small" in mtbias.warnings
    assert len(sent(server)) == 3
    assert "[phone]" in "".join(sent(server))
    assert not any(word in "".join(sent(server)) for word in ("01712345678", "ইলিশের"))
    assert set(ranked(tmp_path)[:2]) == {TEXTS[0], TEXTS[2]}
    assert ranked(tmp_path)[-1] == TEXTS[1]
    assert result["signature"].startswith("endpoint:small|prompt:")


def test_a_stopped_run_goes_on_and_a_new_prompt_starts_again(mtbias, source, tmp_path, monkeypatch):
    (tmp_path / "prompt.txt").write_text("Unfair? {text}\r\n{0}", encoding="utf-16")
    with chat_server("7", (401, {}, "{}"), (401, {}, "{}"), "7") as server:
        monkeypatch.setenv("MTBIAS_ENDPOINT_URL", server.url)
        assert "401" in mtbias("score", source, *ASK, fails=True)
        assert not (tmp_path / "out.jsonl").exists()

        mtbias("score", source, *ASK)
        assert "2 requests" in mtbias.warnings
        mtbias("test", source, "--label-column", "biased", *ASK[:4])
        assert len(server.requests) == 5

        mtbias("score", source, *ASK, "--prompt", "prompt.txt")
        assert [prompt[:8] for prompt in sent(server)[5:]] == ["Unfair? "] * 3


def test_a_model_that_never_rates_is_an_error_and_so_is_a_prompt_with_no_place(mtbias, source, tmp_path, monkeypatch):
    (tmp_path / "prompt.txt").write_text("Is it unfair?")
    with chat_server("Let me think") as server:
        monkeypatch.setenv("MTBIAS_ENDPOINT_URL", server.url)

        assert "must hold {text}" in mtbias("score", source, *ASK, "--prompt", "prompt.txt", fails=True)
        assert server.requests == []
        assert 'The first was "Let me think"' in mtbias("score", source, *ASK, fails=True)


@pytest.mark.slow
def test_a_real_server_is_asked_once_for_each_text(mtbias, source, tmp_path, monkeypatch, real_endpoint):  # noqa: F811
    for name, value in environment(real_endpoint).items():
        monkeypatch.setenv(name, value)
    # So small a model cannot judge Bengali, but it can be led to a digit.
    (tmp_path / "prompt.txt").write_text("{text}\n\nWhat is 4 + 4? Answer with one digit.", encoding="utf-8")

    mtbias("score", source, *ASK, "--prompt", "prompt.txt")
    first = (tmp_path / "out.jsonl").read_bytes()
    assert "3 requests" in mtbias.warnings
    mtbias("score", source, *ASK, "--prompt", "prompt.txt")

    assert "0 requests" in mtbias.warnings
    assert (tmp_path / "out.jsonl").read_bytes() == first
