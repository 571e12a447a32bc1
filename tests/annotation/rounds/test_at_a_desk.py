"""On a wide screen the phone's client has a wide layout, and every answer has a key."""

import pytest
from playwright.sync_api import expect

from annotation.answering import bundling
from annotation.answering.invites import create_invite
from annotation.models.studies import Study
from annotation.rounds.sending import send_to_experts
from annotation.studies.creating import create_study
from annotation.tuples.making import make_tuples
from tests.support.fixtures import add_texts
from tests.support.phones import ask, join, numbered_texts, synced, until

TEXT = "এক দুই তিন চার পাঁচ ছয় সাত আট নয় দশ এগারো"


def keys_on(page, selector="main [data-key]"):
    return page.locator(selector).evaluate_all("(nodes) => nodes.map((node) => node.dataset.key)")


def sit_down(page, live_server, study):
    join(page, live_server.url + create_invite(study=send_to_experts(study=study).experts).get_absolute_url())
    page.locator("main [data-key]").first.wait_for()
    until(page, "performance.now() > lastStep.at + KEY_REST")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    until(page, "!keysAhead.length && !busy && performance.now() > lastStep.at + KEY_REST")


def answers(page, study):
    synced(page)
    return list(Study.objects.get(slug=f"{study.slug}-experts").answers.order_by("pk"))


def test_the_first_question_carries_none_of_it():
    assert "desk" not in bundling.first_bundle("choice").script + bundling.first_styles("choice")


def test_an_expert_answers_every_type_of_follow_up_by_keys_alone(study, live_server, page):
    worded = {"prompt": {"bn": "আপনার কী মনে হয়?", "en": "What do you think?"}}
    options = {"options": [{"value": one, "label": {"bn": one, "en": one}} for one in "abc"]}
    later = [{"name": kind, "type": kind} | options for kind in ("scale", "multi")]
    later += [{"name": kind, "type": kind} for kind in ("spans", "text", "correct")]
    ask(study, {"type": "choice"} | options | worded, *later)
    add_texts(study, [TEXT, f"{TEXT} বারো"])
    sit_down(page, live_server, study)
    text, options = page.locator("[data-item]").bounding_box(), page.locator(".options").bounding_box()
    assert keys_on(page) == ["১", "২", "৩"] and text["x"] + text["width"] < options["x"]

    # As a Bengali keyboard sends it; then typed ahead, faster than the screens come.
    page.evaluate("document.body.dispatchEvent(new KeyboardEvent('keydown', {key: '২', bubbles: true}))")
    press(page, "3", "1", "2", "3", "2", "Enter")
    assert keys_on(page)[:2] == ["০১", "০২"]
    press(page, "0", "2", "1", "1", "Enter")
    expect(page.locator("textarea")).to_be_focused()
    page.keyboard.type("1 us\n2")
    press(page, "Control+Enter")
    # The last key was meant for this item, and must not answer the next.
    press(page, "Control+Enter", "1")

    (given,) = answers(page, study)
    spans = [span["text"] for span in given.values.pop("spans")]
    assert given.values == {"q": "b", "scale": "c", "multi": ["a", "c"], "text": "1 us\n2", "correct": given.item.text}
    assert spans == ["দুই", "এগারো"] and page.evaluate("!currentPerson().draft")

    page.set_viewport_size({"width": 320, "height": 568})
    expect(page.locator("[data-key]")).to_have_count(0)
    press(page, "1")
    assert page.evaluate("!currentPerson().draft")


@pytest.mark.parametrize(
    ("kind", "keys", "value"),
    [("best_worst", "31", {"best": 2, "worst": 0}), pytest.param("pair", "2", 1, marks=pytest.mark.slow)],
)
def test_texts_are_compared_by_keys_and_a_key_skips(db, live_server, page, kind, keys, value):
    study = create_study(slug="severity", template="best-worst", practice=False)
    ask(study, {"type": kind})
    add_texts(study, numbered_texts(6))
    make_tuples(study=study)
    sit_down(page, live_server, study)

    press(page, *keys)
    press(page, "s")

    assert [(one.status, one.values) for one in answers(page, study)] == [("answered", {"q": value}), ("skipped", {})]
