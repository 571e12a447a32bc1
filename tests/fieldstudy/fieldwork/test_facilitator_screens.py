"""Getting ready, and enrolling people, on the facilitator's phone."""

import pytest
from playwright.sync_api import expect

from tests.support.agents import IPHONE, IPHONE_WEB_VIEW, MESSENGER
from tests.support.browser import PHONE
from tests.support.facilitator import Facilitator, Looker
from tests.support.field import plan
from tests.support.fixtures import SENTENCES, add_texts
from tests.support.phones import numbered_texts, on_screen, stored, synced


@pytest.fixture
def session(study):
    add_texts(study, SENTENCES[:4])
    return plan(study, people=4, phone_count=1, items_each=4, overlap=2, shared_count=1)


@pytest.fixture
def link(live_server, session):
    return f"{live_server.url}/j/field/{session.address}/#{session.ticket}"


@pytest.fixture
def new_hands(new_page):
    """Every screen that they come to is checked."""
    look = Looker()
    yield lambda **options: Facilitator(new_page(**PHONE, **options), look)
    assert look.found == {}


def notes(hands):
    found = hands.page.locator("[data-note]").evaluate_all("(notes) => notes.map((note) => note.dataset.note)")
    return [name for name in found if name != "not_lasting"]


def test_consent_has_a_way_back_background_can_come_later_and_no_offers_withdrawal(study, link, new_hands):
    hands = new_hands()
    hands.set_up(link)
    hands.press("people", "enrol", "adult-voice", "allow", "allow", "allow")
    hands.record()
    hands.press("back", "back")
    assert (hands.screen, stored(hands.page, "clips"), stored(hands.page, "outbox")) == ("enrol", [], [])
    code = hands.page.get_attribute("[data-code]", "data-code")
    hands.press("adult-tap", "allow", "allow", "back", "refuse", "allow", "done")
    for name, fill in (("gender", hands.page.select_option), ("district", hands.page.fill)):
        hands.choose(code)
        hands.press("add-background")
        fill(f"[name={name}]", {"gender": "woman", "district": "রংপুর"}[name])
        hands.press("done", "people")
    synced(hands.page)
    person = study.participants.get()
    assert (person.may_record, person.may_publish) == (False, True)
    assert person.background == {"gender": "woman", "district": "রংপুর"}

    hands.choose(code)
    hands.press("consent-again", "allow", "allow", "back", "back", "refuse")
    synced(hands.page)
    assert not study.participants.get().consents.order_by("pk").last().record
    hands.press("withdraw", "erase")
    synced(hands.page)
    assert study.participants.get().withdrawn_at


def test_ready_says_when_the_pack_is_short_or_the_plan_has_changed(study, session, link, new_hands):
    def check_with(**changes):
        type(session).objects.filter(pk=session.pk).update(**changes)
        hands.press("save", "ready-check")
        return notes(hands)

    hands = new_hands()
    assert (hands.set_up(link), notes(hands)) == ([], ["pack_short"])
    expect(hands.page.locator("[data-note=pack_short]")).to_contain_text("৩টি")
    add_texts(study, numbered_texts(20))
    assert check_with(items_each=5) == ["plan_taken"]
    assert check_with(items_each=5) == []
    hands.enrol()
    assert check_with(items_each=6) == ["plan_not_taken", "pack_short"]
    hands.page.context.set_offline(True)
    assert check_with(items_each=6) == ["plan_not_checked"]


def test_space_is_tried_and_not_taken_on_the_browsers_word(live_server, link, new_hands):
    page = (hands := new_hands()).page
    page.add_init_script("navigator.storage.estimate = async () => ({quota: 1e10, usage: 0})")
    limit = {"origin": live_server.url, "quotaSize": 10**7}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", limit)
    assert hands.set_up(link) == ["space"]
    assert len(page.evaluate("() => indexedDB.databases()")) == 1


def test_an_app_offers_chrome_with_the_ticket_before_it_takes_a_place_and_saves_no_bundle(session, link, new_hands):
    page = (hands := new_hands(user_agent=MESSENGER)).page
    page.goto(link)
    on_screen(page, "in-app")
    assert f"/?lang=bn#{session.ticket}#Intent;" in page.get_attribute("[data-action=open-browser]", "href")
    assert (page.url, session.phones.count()) == (link, 0)
    hands.press("continue")
    assert "#" not in page.url
    hands.set_up(page.url)
    assert "not_saved_in_app" in notes(hands)
    page.context.set_offline(True)
    hands.enrol()
    hands.press("save", "save-bundle", "back")
    assert page.get_attribute("[data-standing]", "data-standing") == "not_bundled"


def test_an_iphone_is_sent_to_its_home_screen_first_or_else_warned(session, link, new_hands):
    safari, home_screen = new_hands(user_agent=IPHONE), new_hands(user_agent=IPHONE_WEB_VIEW)
    safari.page.goto(link)
    on_screen(safari.page, "home-screen")
    safari.look(safari.page)
    assert (safari.page.url, session.phones.count()) == (link, 0)
    safari.press("continue")
    safari.set_up(safari.page.url)
    assert "iphone_erases" in notes(safari)

    home_screen.page.add_init_script("navigator.standalone = true")
    home_screen.page.goto(safari.page.url)
    expect(home_screen.page.locator("h1")).to_contain_text("Safari-তে শুরু করে থাকলে")
