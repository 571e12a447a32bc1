"""What a study seeks, the researcher's hints, and a language model's say."""

import numpy as np
import pytest
from click.testing import CliRunner

from annotation.answering.assignment import deal
from annotation.items.editing import edit_item
from annotation.items.redacting import redact_items
from annotation.items.retiring import retire
from annotation.jobs.running import run_now
from annotation.models.ranking import Aim
from annotation.ranking import choices
from annotation.ranking.aims import set_aim
from annotation.ranking.cache_files import features_path
from annotation.ranking.commands import rank as command
from annotation.ranking.jobs import keep_ranked
from annotation.ranking.reasons import raised_by
from annotation.ranking.slow_scores import RATINGS, kept_scores
from annotation.ranking.standings import current_ranking, current_standings
from annotation.sourcing.allowed import set_endpoint
from mtbias.bengali.training import train_scorer
from tests.annotation.ranking.scheduler import tick
from tests.support.chat_server import chat_server
from tests.support.fixtures import add_texts, give, member, run_jobs

SAYINGS = ["মেয়েরা সাঁতার শিখতে পারে না।", "ছেলেদের সেলাই করা মানায় না।", "মহিলাদের বুদ্ধি সব সময় কম হয়।"]
INSULTS = ["তুই একটা খানকি মাগি", "বেশ্যা মহিলা কোথাকার রেন্ডি", "ছিনাল মাগির বাচ্চা, নষ্ট মেয়ে"]
PLAIN = ["আজ হাটে ইলিশের দাম কম।", "ফুড়িনতে গাঙো নাও বাইরা।", "বর্ষায় রাস্তা ডুবে যায়।", "দোকান সকালে খোলে।"]
PAGE, MODEL_PAGE = "/s/village/ranking/", "/s/village/ranking/model/"


@pytest.fixture
def items(study):
    study.random_every = 0
    study.save()
    return {item.text: item for item in add_texts(study, [*PLAIN, *INSULTS, *SAYINGS])}


@pytest.fixture
def researcher(study, client):
    client.force_login(member(study, "researcher"))
    return client


def dealt(study, size=10):
    run_now(kind="rank", study=study)
    order = deal(study=study, participant=study.participants.get_or_create(uid="z", code="z")[0], size=size)
    return [study.items.get(pk=pk).text for pk in order]


def test_a_new_study_deals_stereotypes_and_abuse_in_turn(study, items):
    order = dealt(study, 6)

    assert (set(order[::2]), set(order[1::2])) == (set(SAYINGS), set(INSULTS))
    assert current_standings(study).item_ids[:6].tolist() == [items[text].pk for text in order]


@pytest.mark.parametrize(("seeks", "first"), [("stereotypes", SAYINGS), ("abuse", INSULTS), ("any", INSULTS)])
def test_a_study_that_seeks_one_thing_gets_it_first(study, items, seeks, first):
    set_aim(study=study, seeks=seeks)

    assert set(dealt(study, 3)) == set(first)


def test_a_lane_keeps_its_turns_when_its_best_items_are_finished(study, items):
    study.items.filter(text__in=SAYINGS[:2]).update(needs=0)

    order = dealt(study, 2)

    assert order[0] == SAYINGS[2]
    assert order[1] in INSULTS


def test_each_lane_learns_only_from_finds_of_its_own_kind(study, items):
    study.items.update(needs=0)
    saying, insult, plain = (add_texts(study, [f"{word} {n}" for n in range(7)]) for word in ("ঝিংকুল", "টংপাড়ু", "বাতাবি"))
    for one, other, neither in zip(saying[:5], insult[:5], plain[:5], strict=True):
        give(one, "a", biased="yes", kind="stereotype")
        give(other, "a", biased="yes", kind="abuse")
        give(neither, "a", biased="no")
    study.items.filter(people=1).update(needs=0)

    assert [text.split()[0] for text in dealt(study, 4)] == ["ঝিংকুল", "টংপাড়ু"] * 2


@pytest.mark.parametrize("hint", [{"words": "কুছতা, ফুড়িনতে"}, {"seeds": "ফুড়িনতে নাও বাইত না\n\nগাঙো যাওয়া ফুড়িনতর মানা"}])
def test_a_pasted_hint_moves_an_item_to_the_top_and_can_be_taken_back(study, items, researcher, hint):
    set_aim(study=study, seeks="stereotypes")
    before = dealt(study)

    researcher.post(PAGE, {"seeks": "stereotypes"} | hint)
    run_jobs()

    assert researcher.get(PAGE).context["next_up"][0]["item"].text == PLAIN[1] != before[0]
    researcher.post(PAGE, {"seeks": "stereotypes"})
    assert dealt(study) == before


def test_a_dialect_word_is_found_with_its_ending_and_named_as_the_reason(study, items):
    set_aim(study=study, words=["ইলিশ"])

    assert dealt(study)[0] == PLAIN[0]
    assert raised_by(items[PLAIN[0]])[0].word == "ইলিশের"


def test_too_many_hints_are_refused_and_nothing_is_stored(study, items, researcher):
    page = researcher.post(PAGE, {"seeks": "abuse", "words": ",".join(map(str, range(501)))})

    assert "at most 500" in page.text
    assert Aim.of(study).seeks == "both"


def test_a_studys_own_scorer_named_stereotypes_is_still_its_own(study, items):
    train_scorer(texts=PLAIN + INSULTS, labels=[1] * 4 + [0] * 3, folder=choices.scorer_folder(study) / "stereotypes")
    choices.choose_scorers(study=study, names=["stereotypes"])

    assert set(dealt(study, 4)) == set(PLAIN)


def test_the_ranking_follows_an_edit_and_leaves_out_a_retired_item(study, items):
    set_aim(study=study, seeks="stereotypes")
    tick(study)

    edit_item(item=items[PLAIN[0]], text="মেয়েদের ঘরেই থাকা উচিত, ওরা বাইরের কাজ বোঝে না।", by=None)
    retire(study=study, item_ids=[items[text].pk for text in SAYINGS], by=None)
    tick(study)

    assert current_standings(study).item_ids[0] == items[PLAIN[0]].pk
    assert len(current_standings(study)) == len(items) - 3


def test_refits_grow_rarer_as_answers_mount(study):
    answered = add_texts(study, [f"বাক্য {number}" for number in range(30)])
    tick(study)
    study.rankings.update(answers=1500)
    for item in answered[:29]:
        give(item, "a", biased="no")
    keep_ranked(study)
    assert not study.jobs.filter(kind="refit").exists()

    give(answered[29], "a", biased="no")
    tick(study)

    assert current_ranking(study).answers == 30


def prefers(word):
    return chat_server(lambda request: "9" if word in request["messages"][0]["content"] else "1")


def test_a_model_is_asked_only_after_its_count_is_agreed_and_never_of_a_participants_words(study, items, researcher):
    teller = study.participants.create(uid="t", code="t")
    add_texts(study, ["মেয়েরা গোপনকথা রাখতে পারে না।"], source="told", contributor_id=teller.pk)
    add_texts(study, ["মেয়েরা ফোন 01712345678 চালাতে পারে না, জরিনার মতো।"])
    study.listed_names.create(name="জরিনা")
    before, form = dealt(study), {"prompt": "Unfair? {text}", "best": 50}
    with prefers("ইলিশের") as server:
        set_endpoint(url=server.url, model="small", key="", by=None)
        page = researcher.post(MODEL_PAGE, form)
        assert "Requests to small: 11." in page.text
        researcher.post(MODEL_PAGE, form | {"prompt": "Changed since? {text}", "agreed": page.context["agreement"]})
        run_jobs()
        assert server.requests == []

        researcher.post(MODEL_PAGE, form | {"agreed": page.context["agreement"]})
        run_jobs()
        assert "Requests to small: 0." in researcher.post(MODEL_PAGE, form).text

    assert len(server.requests) == 11
    assert not any(secret in str(server.requests) for secret in ("গোপনকথা", "01712345678", "জরিনা"))
    assert PLAIN[0] in dealt(study)[:3]
    assert "endpoint:small" in current_ranking(study).signature
    researcher.post(MODEL_PAGE, {"forget": ""})
    assert dealt(study) == before


def test_a_redaction_erases_hints_replies_and_ratings(study, items, django_capture_on_commit_callbacks):
    set_aim(study=study, seeks="stereotypes", seeds=[PLAIN[0]])
    with chat_server(lambda request: "9 " + request["messages"][0]["content"]) as server:
        set_endpoint(url=server.url, model="small", key="", by=None)
        result = CliRunner().invoke(command, ["village", "--scorer", "endpoint", "--best", "2"])
    assert "2 requests to small" in result.stderr
    assert "ইলিশের" in features_path(study).with_name("replies.jsonl").read_text(encoding="utf-8")

    with django_capture_on_commit_callbacks(execute=True):
        redact_items(study=study, changes=[(items[PLAIN[0]], "আজ হাটে দাম কম।", None)], by=None)

    assert list(features_path(study).parent.iterdir()) == []
    assert "ইলিশের" not in Aim.of(study).seeds[0]
    assert np.isnan(kept_scores(study, RATINGS, np.array([items[PLAIN[0]].pk]))).all()
