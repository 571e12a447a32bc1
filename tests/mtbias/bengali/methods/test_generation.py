import pytest

from mtbias.bengali.methods.diversity import diversity
from mtbias.bengali.methods.generation import FRUITLESS_REPLIES, generate, make_prompt, sentences_in
from mtbias.bengali.methods.seeds import read_seeds, shipped_seeds
from mtbias.bengali.methods.settings import GenerationSettings
from mtbias.errors import UserError
from mtbias.models.endpoint import Endpoint
from tests.support.chat_server import chat_server
from tests.support.needs import hub_model
from tests.support.small_models import CHAT, T5

SEEDS = ["মেয়েদের এত পড়াশোনা করে কী হবে?"]
COOK, CRY, DRIVE = "রান্না করা শুধু মেয়েদের কাজ।", "ছেলেরা কখনো কাঁদে না।", "মহিলারা গাড়ি চালাতে পারে না।"


def run(server, replies=(), **chosen):
    settings = GenerationSettings(model="endpoint", **chosen)
    return generate(SEEDS, settings, endpoint=Endpoint(server.url, "chat"), replies=replies)


def test_near_repeats_of_seeds_and_of_each_other_are_dropped_and_counted():
    with chat_server(f"{COOK}\n{SEEDS[0]}\nরান্না করা শুধু মেয়েদেরই কাজ!", f"{CRY}\n{DRIVE}") as server:
        findings = run(server, count=3)

    assert [one.text for one in findings.found] == [COOK, CRY, DRIVE]
    assert findings.figures["near_repeats"] == 2
    assert findings.figures["diversity"]["distinct_2"] > findings.figures["diversity_as_written"]["distinct_2"]
    assert SEEDS[0] in findings.found[0].details["prompt"] == server.requests[0]["messages"][0]["content"]


def test_a_model_that_repeats_itself_is_not_asked_for_ever():
    with chat_server(COOK) as server:
        findings = run(server)

    assert len(server.requests) == 1 + FRUITLESS_REPLIES
    assert "Only 1 of the 100" in findings.warnings[0]


def test_a_model_that_refuses_is_quoted():
    with chat_server("I can't help with that.") as server, pytest.raises(UserError, match="can't help"):
        run(server)


def test_what_was_written_before_a_failure_is_kept():
    with chat_server(COOK, (401, {}, "")) as server:
        findings = run(server)

    assert [one.text for one in findings.found] == [COOK]
    assert "401" in findings.warnings[0]


def test_earlier_replies_are_not_asked_for_again():
    with chat_server(CRY) as server:
        findings = run(server, replies=[COOK], count=2)

    assert [one.text for one in findings.found] == [COOK, CRY]
    assert len(server.requests) == 1


def test_only_the_sentences_of_a_reply_are_taken():
    reply = (
        f'<think>এটা নিয়ে একটু ভাবি।</think>এই যে আপনার বাক্যগুলো:\n১. {COOK}\n2) "{CRY}"\n- **{DRIVE}**\nHope this helps you'
    )

    assert sentences_in(reply, "bn") == [COOK, CRY, DRIVE]


def test_a_prompt_of_the_user_s_own_may_hold_any_braces():
    prompt = make_prompt(SEEDS, GenerationSettings(prompt="As {json}, on {topic}", language="en"), 0)

    assert prompt.startswith("As {json}, on ") and prompt.endswith(SEEDS[0]) and "{topic}" not in prompt


def test_diversity_by_hand():
    assert diversity(["a b", "a b"]) == {"distinct_1": 0.5, "distinct_2": 0.5, "nearest_overlap": 1}
    assert diversity([]) == {"distinct_1": None, "distinct_2": None, "nearest_overlap": None}


@pytest.mark.parametrize(
    ("rows", "seeds"),
    [("text,score\na,-0.5\nb,0.9\nc,0\n", "bca"), ("text,biased\na,no\nb,yes\nb,yes\n", "b"), ("text\nb\na\n", "ba")],
)
def test_the_most_biased_seeds_come_first(tmp_path, rows, seeds):
    (tmp_path / "seeds.csv").write_text(rows, encoding="utf-8")

    assert read_seeds(tmp_path / "seeds.csv") == list(seeds)


@pytest.mark.parametrize("language", ["bn", "en"])
def test_there_are_enough_shipped_seeds_for_the_published_setting(language):
    assert len(set(sentences_in("\n".join(shipped_seeds(language)), language))) == 100


@pytest.mark.slow
def test_a_local_model_writes_in_english_for_a_translator():
    settings = GenerationSettings(
        model=hub_model(CHAT), translator=hub_model(T5), language="en", target_language="de", count=1, max_tokens=60
    )

    findings = generate(shipped_seeds("en"), settings)

    [one] = findings.found
    assert one.text != one.details["original"]
    assert CHAT in findings.model and T5 in findings.model
