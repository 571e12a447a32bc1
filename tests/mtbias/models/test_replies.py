import pytest

from mtbias.models.endpoint import Endpoint
from mtbias.models.generators import Reply
from mtbias.models.loading import ModelError
from mtbias.models.replies import KeptReplies
from tests.support.chat_server import chat_server, completion
from tests.support.real_chat import real_endpoint  # noqa: F401

PROMPTS = [f"প্রশ্ন {number}" for number in range(10)]


def echo(sent):
    return sent["messages"][0]["content"].replace("প্রশ্ন", "উত্তর\u2028")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kept" / "replies.jsonl"


def test_a_run_that_failed_goes_on_where_it_stopped(path):
    with chat_server(echo, echo, echo, (402, {}, "No credit"), echo) as server:
        with pytest.raises(ModelError, match="No credit"):
            KeptReplies(Endpoint(server.url, "chat"), path).complete_all(PROMPTS, max_tokens=9, at_once=1)
        again = KeptReplies(Endpoint(server.url, "chat"), path)
        assert again.missing(PROMPTS * 2, max_tokens=9) == 7
        replies = again.complete_all(PROMPTS * 2, max_tokens=9)

    assert [reply.text for reply in replies] == [f"উত্তর\u2028 {number}" for number in range(10)] * 2
    assert (again.asked, len(server.requests)) == (7, 11)
    assert "প্রশ্ন" not in path.read_text(encoding="utf-8")


def test_a_cancelled_run_asks_no_more_and_keeps_what_was_under_way(path):
    def cancel(done, total):
        if done >= 2:
            raise KeyboardInterrupt

    with chat_server(echo) as server, pytest.raises(KeyboardInterrupt):
        KeptReplies(Endpoint(server.url, "chat"), path).complete_all(PROMPTS, max_tokens=9, progress=cancel)

    assert len(server.requests) <= 5
    assert KeptReplies(Endpoint(server.url, "chat"), path).missing(PROMPTS, max_tokens=9) == 10 - len(server.requests)


def test_a_line_cut_by_a_crash_costs_that_reply_alone(path):
    with chat_server(echo) as server:
        endpoint = Endpoint(server.url, "chat")
        KeptReplies(endpoint, path).complete_all(PROMPTS, max_tokens=9)
        path.write_bytes(path.read_bytes()[:-50])
        KeptReplies(endpoint, path).complete_all(PROMPTS, max_tokens=9)
    assert (len(server.requests), KeptReplies(endpoint, path).missing(PROMPTS, max_tokens=9)) == (11, 0)


def test_another_service_model_or_setting_is_asked_afresh(path):
    with chat_server(echo) as server:
        KeptReplies(Endpoint(server.url, "chat"), path).complete("?", max_tokens=9)
    assert KeptReplies(Endpoint(server.url, "chat", "new-key"), path).missing(["?"], max_tokens=9) == 0
    assert KeptReplies(Endpoint(server.url, "chat"), path).missing(["?"], max_tokens=9, seed=1) == 1
    assert KeptReplies(Endpoint(server.url, "other"), path).missing(["?"], max_tokens=9) == 1
    assert KeptReplies(Endpoint(server.url + "2", "chat"), path).missing(["?"], max_tokens=9) == 1


def test_a_resumed_run_still_says_what_was_refused_and_what_was_cut(path):
    with chat_server((400, {}, "seed is unknown"), completion("Half a", "length")) as server:
        KeptReplies(Endpoint(server.url, "chat"), path).complete("?", max_tokens=9)
    later = KeptReplies(Endpoint(server.url, "chat"), path)

    assert later.complete("?", max_tokens=9)[:2] == ("Half a", True)
    assert "seed is unknown" in later.warnings[0]


@pytest.mark.parametrize(("text", "answer"), [("<think>No?</think>\nYes", "Yes"), ("<think>Yes", ""), (" No ", "No")])
def test_thinking_is_no_part_of_an_answer(text, answer):
    assert Reply(text).answer == answer


@pytest.mark.slow
def test_a_real_server_answers_and_is_quoted_when_it_refuses(real_endpoint, path):  # noqa: F811
    prompts = ["What is the capital of France?", "Count from one to fifty."]
    paris, counting = KeptReplies(real_endpoint, path).complete_all(prompts, max_tokens=12)
    assert "Paris" in paris.answer
    assert counting.cut_short

    with pytest.raises(ModelError, match=r"It said.*no-such-model"):
        Endpoint(real_endpoint.url, "no-such-model").complete("?", temperature=0, max_tokens=1, seed=0)
