"""Someone on the roster, notices, background and reading again, in the real client."""

import pytest
from playwright.sync_api import expect

from annotation.answering.notices import send_notice, take_back_notice
from annotation.studies.creating import create_study
from annotation.studies.pass_mark import standing_of
from tests.annotation.answering.test_client_weight import FIRST_QUESTION_BYTES
from tests.support.browser import log_in
from tests.support.fixtures import add_texts, member
from tests.support.phones import (
    answer,
    item_text,
    join,
    numbered_texts,
    on_screen,
    press,
    ready_for_offline,
    redesign,
    synced,
    through_the_door,
    until,
    wav,
)
from tests.support.roster import enlist

KNOWN = "কোন উত্তর আপনার"


def from_the_menu(screen, action, name=None):
    for step, shown in (("stop", "stop"), ("more", "more"), (action, name or action)):
        press(screen, step)
        on_screen(screen, shown)


def test_a_listed_person_is_told_before_agreeing_and_can_read_it_all_again_in_their_place(network, screen):
    study = create_study(slug="village", template="bias-check")
    study.pass_mark = 1
    study.save()
    redesign(study, guidelines={"bn": "কে বলেছে তা নয়, কথাটা বিচার করুন।\nসন্দেহ হলে “বুঝিনি” চাপুন।"})
    add_texts(study, numbered_texts(40))
    (rahima,) = enlist(study, ("রহিমা খাতুন", "রংপুর"))
    network.drop_brotli = True
    screen.goto(f"{network.url}/j/{rahima.link_code}")
    screen.evaluate("window.settleLater = settle; settle = () => {}")
    on_screen(screen, "welcome")
    press(screen, "continue")
    on_screen(screen, "consent")
    expect(screen.locator("main")).to_contain_text(KNOWN)
    assert not study.participants.begun().exists()
    through_the_door(screen)
    assert [passage.method for passage in network.passages] == ["GET", "POST"]
    assert sum(passage.size for passage in network.passages) <= FIRST_QUESTION_BYTES
    assert study.participants.begun().get() == rahima

    screen.evaluate("settle = settleLater; settle()")
    ready_for_offline(screen)
    answer(screen, "yes")
    place = (item_text(screen), screen.locator("h1").text_content())
    screen.context.set_offline(True)
    screen.goto(f"{network.url}/j/{rahima.link_code}")
    on_screen(screen, "item")
    for action in ("story", "practice"):
        from_the_menu(screen, action)
        through_the_door(screen)
    from_the_menu(screen, "guidelines")
    expect(screen.locator("main")).to_contain_text("কথাটা বিচার করুন")
    press(screen, "back")
    assert (item_text(screen), screen.locator("h1").text_content()) == place
    screen.context.set_offline(False)
    synced(screen)
    standing = standing_of(study, rahima)
    assert standing.passed and len(standing.tries) == 1

    press(screen, "stop")
    press(screen, "more")
    expect(screen.locator("[data-action=withdraw]")).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow
def test_a_roster_link_with_a_pass_mark_and_limits_is_light_enough_too(network, screen):
    study = create_study(slug="village", template="bias-check")
    study.pass_mark, study.asks_limits = 1, True
    study.save()
    add_texts(study, [*numbered_texts(40), "In Latin letters"])
    network.drop_brotli = True
    screen.goto(f"{network.url}/j/{enlist(study, ('Karim', ''))[0].link_code}")
    screen.evaluate("settle = () => {}")
    for name in ("welcome", "consent", "consent-publish"):
        on_screen(screen, name)
        press(screen, "continue")
    answer(screen, "without_latin")
    through_the_door(screen)
    assert sum(passage.size for passage in network.passages) <= FIRST_QUESTION_BYTES


@pytest.mark.slow
def test_a_listed_person_begins_on_a_phone_that_another_has_used(study, network, link, items, screen):
    (karim,) = enlist(study, ("Karim", ""))
    screen.goto(link)
    press(screen, "continue")
    expect(screen.locator("main")).not_to_contain_text(KNOWN)
    through_the_door(screen)
    screen.goto(f"{network.url}/j/{karim.link_code}")
    on_screen(screen, "welcome")
    press(screen, "continue")
    expect(screen.locator("main")).to_contain_text(KNOWN)
    through_the_door(screen)
    answer(screen, "no")
    synced(screen)
    assert study.answers.get().participant == karim
    from_the_menu(screen, "withdraw")
    press(screen, "erase")
    synced(screen)
    assert not study.participants.exclude(label="").exists()


def test_a_notice_and_the_background_come_between_items_once_and_work_with_no_signal(study, link, items, screen):
    redesign(study, asks_background=True)
    join(screen, link)
    ready_for_offline(screen)
    written = send_notice(study=study, text={"bn": "শুক্রবার সকালে টাকা দেওয়া হবে। কার্ড সঙ্গে আনবেন।"}, by=None)
    recorded = send_notice(study=study, text={}, recording=wav(), by=None)
    mistaken = send_notice(study=study, text={"bn": "ভুল"}, by=None)
    synced(screen)
    take_back_notice(notice=mistaken, by=None)
    synced(screen)
    until(screen, "state.notices.length === 2 && state.notices[1].kept")
    on_screen(screen, "item")

    screen.context.set_offline(True)
    answer(screen, "no")
    on_screen(screen, "notice")
    expect(screen.locator("main")).to_contain_text("শুক্রবার")
    press(screen, "continue")
    on_screen(screen, "notice")
    until(screen, "player.currentTime > 0")
    press(screen, "continue")
    on_screen(screen, "about-you")
    press(screen, "allow")
    on_screen(screen, "background")
    answer(screen, "woman")
    on_screen(screen, "background")
    screen.fill("main input", "রংপুর")
    press(screen, "done")
    press(screen, "rather-not")
    press(screen, "skip")
    on_screen(screen, "background")
    press(screen, "stop")
    answer(screen, "no")
    on_screen(screen, "item")

    from_the_menu(screen, "notices", "notice")
    press(screen, "continue")
    expect(screen.locator("main")).to_contain_text("শুক্রবার")
    press(screen, "continue")
    from_the_menu(screen, "background", "about-you")
    press(screen, "allow")
    press(screen, "rather-not")
    press(screen, "stop")
    assert not written.opened_by.exists()
    screen.context.set_offline(False)
    synced(screen)
    person = study.participants.get()
    assert person.background == {"district": "রংপুর"}
    assert set(person.opened_notices.all()) == {written, recorded}


@pytest.mark.slow
def test_a_researcher_records_a_notice_in_the_browser(live_server, study, page):
    log_in(page, live_server.url, member(study, "researcher").username)
    page.goto(f"{live_server.url}/s/village/annotators/notices/")
    page.click("[data-record]")
    expect(page.locator("[data-save]")).to_be_disabled()
    page.wait_for_timeout(1500)
    page.click("[data-record]")
    page.click("[data-save]")
    expect(page.locator("[data-notice] audio")).to_be_visible()
    assert study.notices.get().content_type == "audio/webm"
