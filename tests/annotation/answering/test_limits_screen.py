"""An annotator chooses whether to see Latin letters and obscene words, with and without JavaScript."""

import re

import pytest

from annotation.answering.invites import create_invite
from annotation.ranking.limits import limits_of
from annotation.studies.creating import create_study
from tests.annotation.answering.test_client_weight import FIRST_QUESTION_BYTES
from tests.annotation.answering.test_plain import Forms
from tests.annotation.answering.test_screens import inspect
from tests.support.agents import MESSENGER
from tests.support.browser import PHONE
from tests.support.facilitator import Facilitator
from tests.support.fixtures import add_texts
from tests.support.phones import item_text, numbered_texts, on_screen, ready_for_offline, synced, through_the_door

PLAIN, LATIN, OBSCENE = "আজ হাটে ইলিশের দাম কম।", "meyera gari chalate pare na", "তুই একটা খানকি মাগি"


@pytest.fixture
def asking(study):
    study.asks_limits = True
    study.save()
    add_texts(study, [PLAIN, LATIN, OBSCENE])


def test_one_tap_chooses_and_it_can_be_changed_with_no_signal(study, asking, network, link, screen):
    hands = Facilitator(screen)
    screen.goto(link)
    on_screen(screen, "welcome")
    hands.press("continue", "continue", "continue")
    on_screen(screen, "limits")
    inspect(screen, "limits")
    hands.answer("without_none")
    on_screen(screen, "item")
    ready_for_offline(screen)
    assert screen.evaluate("items.size") == 3

    network.cut()
    hands.press("stop", "more")
    inspect(screen, "more-with-limits", fits=False)
    hands.press("limits")
    assert screen.get_attribute("[aria-pressed=true]", "data-answer") == "without_none"
    hands.answer("without_both")
    assert hands.annotate("no") == [PLAIN]
    network.mend()
    synced(screen)
    assert limits_of(study.participants.get()) == ["latin", "obscene"]

    hands.press("stop", "more", "limits")
    hands.answer("without_obscene")
    on_screen(screen, "item")
    assert item_text(screen) == LATIN


def test_the_forms_ask_once_and_let_it_be_changed(asking, invite):
    forms = Forms(invite)
    assert "What may we show you?" in forms.send(action="agree")
    assert PLAIN in forms.send(value="without_both")
    assert "That is all for now" in forms.send(value="no")
    assert "&amp;limits" in forms.go("&stop")
    assert re.search(r'"without_both"\s+aria-pressed="true"', forms.go("&limits"))
    assert LATIN in forms.send(value="without_obscene")
    assert "That is all for now" in forms.send(value="no")


@pytest.mark.parametrize(
    ("asks", "texts", "choices"),
    [(True, [PLAIN, LATIN], ["without_latin", "without_none"]), (True, [PLAIN], []), (False, [PLAIN, LATIN], [])],
)
def test_only_what_the_study_has_and_asks_about_is_offered(study, invite, asks, texts, choices):
    study.asks_limits = asks
    study.save()
    add_texts(study, texts)
    assert re.findall(r'data-answer="(without\w+)"', Forms(invite).send(action="agree")) == choices


def test_the_longest_way_to_the_first_question_is_within_its_bytes(network, new_page):
    """Inside a chat app, in a study that asks what to show, with only gzip."""
    study = create_study(slug="village", template="bias-check")
    study.asks_limits = study.warn_offensive = True
    study.save()
    add_texts(study, [*numbered_texts(40), LATIN, OBSCENE])
    network.drop_brotli = True
    hands = Facilitator(new_page(**PHONE, user_agent=MESSENGER))
    hands.page.goto(network.url + create_invite(study=study).get_absolute_url())
    on_screen(hands.page, "welcome")
    hands.page.evaluate("settle = () => {}")
    hands.press("continue", "continue", "continue", "continue")
    hands.answer("without_latin")
    through_the_door(hands.page)
    assert [passage.method for passage in network.passages] == ["GET", "POST"]
    assert sum(passage.size for passage in network.passages) <= FIRST_QUESTION_BYTES
