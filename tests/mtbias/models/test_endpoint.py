import json
import subprocess
import sys

import pytest

from mtbias.models.endpoint import Endpoint
from mtbias.models.loading import ModelError
from tests.support.chat_server import chat_server, completion


def ask(server, **options):
    return Endpoint(server.url, "chat", "secret", **options).reply("লিখুন", temperature=0.5, max_tokens=9, seed=1)


def test_the_request_is_a_chat_completion():
    with chat_server("উত্তর") as server:
        assert ask(server) == "উত্তর"

    [request] = server.requests
    assert (request["path"], request["key"], request["model"]) == ("/v1/chat/completions", "Bearer secret", "chat")
    assert request["messages"] == [{"role": "user", "content": "লিখুন"}]


def test_a_busy_endpoint_is_asked_again_but_not_for_ever():
    busy = (429, {"Retry-After": "0"}, "")
    with chat_server(busy, busy, "at last") as server:
        assert ask(server) == "at last"
    with chat_server(busy) as server, pytest.raises(ModelError, match="429"):
        ask(server)
    assert len(server.requests) == 4


def test_a_refusal_does_not_show_the_key():
    with chat_server((401, {}, "Incorrect key: secret")) as server, pytest.raises(ModelError, match="its key") as error:
        ask(server)
    assert "secret" not in str(error.value) + repr(Endpoint(server.url, "chat", "secret"))


def test_a_redirect_is_not_followed():
    with chat_server("elsewhere") as other, chat_server((302, {"Location": other.url}, "")) as server:
        with pytest.raises(ModelError, match="302"):
            ask(server)
        assert other.requests == []


@pytest.mark.parametrize("body", ["<html>Log in</html>", "[]", '{"choices": []}', '{"choices": [{"message": 1}]}'])
def test_a_reply_that_is_no_completion(body):
    with chat_server((200, {}, body)) as server, pytest.raises(ModelError, match="not a chat completion"):
        ask(server)


def test_a_sentence_cut_short_is_dropped():
    with chat_server(completion("A whole one.\nHalf a", "length")) as server:
        assert ask(server) == "A whole one."


@pytest.mark.parametrize("url", ["", "localhost:1/v1", "ftp://a.invalid", "http://u:p@a.invalid", "http://a.invalid:x"])
def test_an_address_that_is_not_plain_http_is_refused_before_any_request(url):
    with pytest.raises(ModelError, match="must look like"):
        Endpoint(url, "chat")


def refusing(field, body, status=400):
    return lambda sent: (status, {}, json.dumps(body)) if field in sent else "fine"


@pytest.mark.parametrize(
    ("field", "body", "status"),
    [
        (
            "temperature",
            {"error": {"message": "Only the default (1) value is supported.", "param": "temperature"}},
            400,
        ),
        ("seed", [{"error": {"code": 400, "message": 'Unknown name "seed": Cannot find field.'}}], 400),
        ("seed", {"detail": [{"loc": ["body", "seed"], "msg": "Not permitted", "input": {"temperature": 1}}]}, 422),
        ("max_tokens", {"error": "max_tokens is not supported"}, 400),
    ],
)
def test_a_refused_setting_is_left_out_from_then_on_and_the_user_is_told(field, body, status):
    with chat_server(refusing(field, body, status)) as server:
        endpoint = Endpoint(server.url, "chat")
        replies = [endpoint.reply("?", temperature=0, max_tokens=9, seed=1) for _ in range(2)]

    settings = {"temperature", "max_tokens", "seed"}
    assert replies == ["fine", "fine"]
    assert [settings - set(request) for request in server.requests] == [set(), {field}, {field}]
    [warning] = endpoint.warnings
    assert f"refused {field}" in warning


def test_a_limit_is_kept_under_the_name_that_the_endpoint_asks_for():
    said = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    with chat_server(refusing("max_tokens", {"error": {"message": said}})) as server:
        assert ask(server) == "fine"
    assert server.requests[-1]["max_completion_tokens"] == 9


def test_an_endpoint_that_refuses_whatever_is_left_out_is_quoted_and_nothing_is_remembered():
    with chat_server((400, {}, '{"error": {"message": "max_tokens or max_completion_tokens is wrong"}}')) as server:
        endpoint = Endpoint(server.url, "chat")
        with pytest.raises(ModelError, match="max_completion_tokens is wrong"):
            endpoint.reply("?", temperature=0, max_tokens=9, seed=1)
    assert (len(server.requests), endpoint.warnings) == (3, [])


def test_its_own_words_are_shown_without_any_part_of_the_key():
    key, said = "sk-0123456789abcdefghij", "No credit for sk-01***ghij (sk-0123456789...).\nTop up."
    with chat_server((402, {}, json.dumps({"error": {"message": said}}))) as server, pytest.raises(ModelError) as error:
        Endpoint(server.url, "chat", key).reply("?", temperature=0, max_tokens=9, seed=1)
    assert str(error.value).endswith('"No credit for [key] [key] Top up."')


def test_an_endpoint_needs_none_of_the_models_extra(tmp_path):
    with chat_server("উত্তর") as server:
        script = f"""
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "huggingface_hub"]))
from mtbias.models.endpoint import Endpoint
from mtbias.models.replies import KeptReplies
[reply] = KeptReplies(Endpoint({server.url!r}, "chat"), {str(tmp_path / "kept")!r}).complete_all(["?"], max_tokens=9)
sys.exit(len(reply.text))
"""
        assert subprocess.run([sys.executable, "-c", script]).returncode == len("উত্তর")
