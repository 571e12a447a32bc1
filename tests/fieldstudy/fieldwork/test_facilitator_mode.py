from pathlib import Path

import pytest
from playwright.sync_api import expect

from annotation.answering.invites import create_invite
from annotation.studies.creating import create_study
from fieldstudy.fieldwork.packs import hand
from tests.support.browser import FLAGS, PHONE, chromium_path
from tests.support.facilitator import Facilitator, Looker
from tests.support.field import plan, upload
from tests.support.fixtures import SENTENCES, add_texts
from tests.support.phones import on_screen, press, stored, synced


@pytest.fixture
def session(study):
    add_texts(study, SENTENCES)
    return plan(study, people=4, phone_count=1, items_each=3, overlap=2, shared_count=1)


def link_to(session, url):
    return f"{url}/j/field/{session.address}/#{session.ticket}"


@pytest.fixture
def hands(live_server, new_page, session):
    """A phone that is ready, at its desk, with no signal."""
    phone = Facilitator(new_page(**PHONE))
    assert phone.set_up(link_to(session, live_server.url)) == []
    phone.page.context.set_offline(True)
    return phone


def test_every_screen_is_accessible_and_fits_a_small_phone(hands, tmp_path):
    hands.look = look = Looker()
    hands.press("save", "ready-check", "begin")
    first, second = hands.enrol(by_voice=True), hands.enrol()
    hands.go_to_step("before")
    hands.press("pass-round")
    hands.choose(first)
    hands.answer(*["fair"] * 6)
    hands.press("hand-over")
    hands.unlock()
    hands.press("later", "who-saw", "keep")
    hands.go_to_step("examples")
    hands.press("pass-round")
    hands.choose(first)
    hands.annotate("no")
    hands.record()
    hands.press("done", "no-more", "hand-over")
    hands.unlock()
    hands.press("notes", "people")
    hands.choose(first)
    hands.press("move", "whole-turn", "whose")
    hands.choose(second)
    hands.press("withdraw", "erase", "back", "withdraw-other")
    hands.save_bundle(tmp_path / "day.uthan")
    hands.press("clear-phone")

    assert look.found == {}
    assert len(look.faults) > 25


def test_the_pin_works_offline_slows_guesses_and_a_reload_locks(hands, study, tmp_path):
    hands.enrol()
    hands.page.reload()
    on_screen(hands.page, "circle")
    assert "#" not in hands.page.url

    hands.unlock("0000")
    for pin in ["1111", "2222", "3333", "4444", "2580"]:
        hands.page.fill("[name=pin]", pin)
        press(hands.page, "unlock")
    assert hands.screen == "pin"
    with hands.page.expect_download() as download:
        hands.press("forgot")
    assert upload(study, Path(download.value.path()).read_bytes()).receipt["other_records"] == 2

    hands.press("back")
    hands.page.clock.set_system_time("2040-01-01")
    hands.unlock()
    assert hands.screen == "run"


def test_the_next_person_can_neither_see_undo_nor_erase_what_someone_gave(hands):
    code = hands.enrol()
    hands.go_to_step("annotation")
    hands.press("pass-round")
    hands.choose(code)
    hands.answer(*["fair"] * 6)
    answered = hands.annotate("no", most=1)

    hands.press("turn")
    hands.choose(code)

    assert answered[0] not in hands.page.locator("main").text_content()
    expect(hands.page.locator('[data-action="undo"]')).to_be_disabled()
    hands.press("stop")
    assert hands.screen == "circle"


def test_nothing_is_kept_of_someone_who_says_no(hands):
    hands.press("people", "enrol", "adult-tap", "refuse")

    assert stored(hands.page, "outbox") == []
    assert hands.enrol() == "F1-1-01"


def test_a_recording_outlives_a_reload_and_goes_home_by_signal_with_its_consent(hands, study):
    code = hands.enrol(by_voice=True, publish=False, age="35-49")
    hands.go_to_step("examples")
    hands.press("pass-round")
    hands.choose(code)
    hands.answer(*["fair"] * 6)
    hands.annotate("no")
    hands.record()

    hands.page.reload()
    hands.press("done")
    hands.page.context.set_offline(False)
    synced(hands.page)

    person = study.participants.get()
    consent = person.consents.get()
    assert (person.background, person.may_record, person.may_publish) == ({"age": "35-49"}, True, False)
    assert (consent.how, consent.version) == ("voice", 1)
    assert {clip.uid for clip in person.clips.all()} == {consent.clip, study.contributions.get().clip}


def test_misfiled_answers_that_had_arrived_go_when_their_real_author_withdraws_offline(hands, study):
    wrong, right = hands.enrol(), hands.enrol()
    hands.go_to_step("annotation")
    hands.press("pass-round")
    hands.choose(wrong)
    hands.answer(*["fair"] * 6)
    hands.annotate("no")
    hands.press("turn")
    hands.page.context.set_offline(False)
    synced(hands.page)
    assert study.answers.count() == 3
    hands.page.context.set_offline(True)

    hands.unlock()
    hands.press("people")
    hands.choose(wrong)
    hands.press("move", "whole-turn", "whose")
    hands.choose(right)
    hands.press("withdraw", "erase")
    assert [entry["record"]["kind"] for entry in stored(hands.page, "extra")] == ["removal"]
    hands.page.context.set_offline(False)
    synced(hands.page)

    assert not study.answers.exists()
    assert study.participants.exclude(withdrawn_at=None).get().code == right


def test_the_phone_deals_as_the_server_does_for_paper(hands):
    pack = {"shared": [1, 2], "pack": list(range(10, 27)), "each": 9, "overlap": 3}

    dealt = hands.page.evaluate("(plan) => [0, 1, 2, 6, 7, 30].map((place) => handAt(plan, place))", pack)

    assert dealt == [hand(place=place, **pack) for place in (0, 1, 2, 6, 7, 30)]


def test_a_phone_with_no_items_is_not_ready(live_server, new_page, db):
    empty = plan(create_study(slug="empty", template="bias-check"))

    assert Facilitator(new_page(**PHONE)).set_up(link_to(empty, live_server.url)) == ["items"]
    assert empty.phones.get().failed_checks == ["items are missing"]


def test_over_plain_http_it_says_what_it_cannot_do_and_still_brings_a_day_home(live_server, playwright, db, tmp_path):
    study = create_study(slug="whole", template="bias-check")
    add_texts(study)
    steps = [{"kind": "consent", "minutes": 5}, {"kind": "skit", "minutes": 5, "text": "আমাদের নাটিকা"}]
    session = plan(study, steps=[*steps, {"kind": "annotation", "minutes": 5}])
    # Browsers count localhost as secure, so the test's server goes by another name.
    flags = [*FLAGS, "--host-resolver-rules=MAP laptop.test 127.0.0.1", "--no-proxy-server"]
    with playwright.chromium.launch(executable_path=chromium_path(), args=flags) as browser:
        hands = Facilitator(browser.new_page(**PHONE))
        failed = hands.set_up(link_to(session, live_server.url.replace("localhost", "laptop.test")))
        hands.page.context.set_offline(True)
        code = hands.enrol()
        hands.go_to_step("annotation")
        hands.press("pass-round")
        hands.choose(code)
        while hands.screen == "practice":
            hands.answer("yes")
            hands.press("continue")
        hands.answer("yes", "abuse", "women", "yes", "caste")
        hands.press("done", "turn")
        hands.unlock()
        saved = hands.save_bundle(tmp_path / "day.uthan")

    assert failed == ["offline", "persistent", "microphone"]
    assert upload(study, saved.read_bytes()).receipt["held"] == 0
    given = {"biased": "yes", "kind": "abuse", "against": "women", "said_here": "yes", "also": ["caste"]}
    assert study.answers.get(current=True).values == given


def test_an_ordinary_annotator_downloads_none_of_it(client, study, session):
    page = client.get(create_invite(study=study).get_absolute_url())
    later = client.get(page["X-Uthan"])

    for word in ("nacl", "UTHANBDL", "choosePin"):
        assert word in client.get(link_to(session, "").split("#")[0]).text
        assert word not in page.text + later.text
