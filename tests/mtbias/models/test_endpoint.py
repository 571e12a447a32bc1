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
