"""No signal, bad signal, reloads, updates and full storage, in a real browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from annotation.answering import bundling, page, syncing
from annotation.design.phrases import local_digits
from annotation.items.adding import start_batch
from annotation.models.people import Phone
from tests.support.browser import FLAGS, PHONE, chromium_path
from tests.support.fixtures import add_texts
from tests.support.network import DROP, LOSE_REPLY, PORTAL
from tests.support.phone_storage import plant
from tests.support.phones import (
    answer,
    answer_quickly,
    item_text,
    join,
    numbered_texts,
    on_screen,
    ready_for_offline,
    stored,
    synced,
    until,
)
from tests.support.servers import wait_until


@pytest.fixture
def ready(link, items, screen):
    join(screen, link)
    ready_for_offline(screen)
    return screen


def test_after_one_visit_five_hundred_items_are_answered_across_a_restart(study, network, link, playwright, tmp_path):
    add_texts(study, numbered_texts(700))

    def switch_on():
        return playwright.chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium_path(), args=FLAGS, **PHONE
        )

    with switch_on() as phone:
        join(phone.pages[0], link)
        wait_until(
            lambda: phone.pages[0].evaluate("async () => items.size >= 500 && !running && opensOffline()"), "a pack"
        )
        network.cut()
        seen = answer_quickly(phone.pages[0], 250)
    with switch_on() as phone:
        screen = phone.pages[0]
        screen.goto(link)
        seen += answer_quickly(screen, 250)
        expect(screen.locator("#status")).to_have_text("৫০০টি শুধু এই ফোনে")
        assert len(set(seen)) == 500
        network.mend()
        screen.evaluate("dispatchEvent(new Event('online'))")
        expect(screen.locator("#status")).to_have_text("৫০০টি পৌঁছেছে", timeout=60_000)
    assert sorted(study.answers.values_list("item__text", flat=True)) == sorted(seen)


@pytest.mark.parametrize("address", ["/j", "/j/"])
def test_the_short_address_opens_with_no_signal_and_takes_a_code_that_was_used(network, invite, ready, address):
    showing = item_text(ready)
    network.cut()
    ready.goto(network.url + address)
    ready.fill("#code", local_digits(invite.grouped_code, "bn"))
    ready.press("#code", "Enter")
    expect(ready.locator("[data-item]")).to_have_text(showing)


def test_a_sync_brings_a_new_order_and_leaves_the_item_on_the_screen_alone(study, ready):
    showing = item_text(ready)
    (urgent,) = add_texts(study, ["আগে এটা দেখুন"])
    study.items.filter(pk=urgent.pk).update(validating=True)
    synced(ready)
    assert item_text(ready) == showing
    answer(ready, "no")
    assert item_text(ready) == urgent.text


def test_the_app_updates_under_queued_answers_and_still_opens_with_no_signal(study, network, ready, monkeypatch):
    network.fault = lambda passage: DROP if passage.method == "POST" else None
    answer(ready, "no", "unsure")
    later, version = bundling.later_bundle, bundling.later_version
    monkeypatch.setattr(bundling, "later_version", lambda kind: version(kind) + "2")
    monkeypatch.setattr(bundling, "later_bundle", lambda kind: bundling.Bundle(later(kind).script + ";var newer=1", ()))
    for module in (page.bundling, syncing):
        monkeypatch.setattr(module, "client_build", lambda: "newer")
    ready.reload()
    kept = (
        "async () => (await (await caches.match(location.pathname, {ignoreVary: true})).text()).includes('\"newer\"')"
    )
    wait_until(lambda: ready.evaluate(kept), "the newer page to be stored")

    network.cut()
    ready.reload()
    until(ready, "window.newer")
    answer(ready, "no")
    assert (len(stored(ready, "items")), len(stored(ready, "outbox"))) == (30, 3)
    network.mend()
    synced(ready)
    assert study.answers.count() == 3


@pytest.mark.parametrize(
    "reply",
    [PORTAL, (200, {}, b'{"ok": true}'), (200, {}, b'{"received": ["another"], "status": "open"}'), (500, {}, b"")],
    ids=["portal", "other JSON", "other ids", "error"],
)
def test_nothing_but_a_receipt_empties_the_queue_or_replaces_the_app(study, network, ready, reply):
    network.fault = lambda passage: reply
    answer(ready, "no")
    assert ready.evaluate("() => sync()") is False
    ready.evaluate("() => keepPageOffline()")
    ready.reload()
    on_screen(ready, "item")
    expect(ready.locator("#status")).to_have_text("১টি শুধু এই ফোনে")
    network.mend()
    synced(ready)
    assert study.answers.count() == 1


def test_a_reload_in_the_middle_of_a_sync_shows_no_item_again_and_doubles_nothing(study, network, ready):
    network.fault = lambda passage: LOSE_REPLY
    seen = answer_quickly(ready, 2)
    ready.evaluate("() => void sync()")
    wait_until(lambda: study.answers.count() == 2, "the server to store them")
    ready.reload()
    network.mend()
    seen += answer_quickly(ready, 2)
    synced(ready)
    assert len(set(seen)) == study.answers.count() == ready.evaluate("whereabouts().arrived") == 4


def test_two_tabs_move_together_and_one_that_has_fallen_behind_doubles_nothing(study, link, ready):
    other = ready.context.new_page()
    other.goto(link)
    on_screen(other, "item")
    answer(ready, "no")
    expect(other.locator("[data-item]")).to_have_text(item_text(ready))

    # Deaf to the first tab, and to its own syncs, either of which would let it catch up.
    other.evaluate("() => { otherTabs.onmessage = null; hooks.change = []; }")
    answer(ready, "no")
    answer(other, "unsure")
    assert item_text(other) == item_text(ready)
    other.evaluate("() => void sync()")
    synced(ready)
    assert [one.first for one in study.answers.all()] == ["no", "no"]
    assert ready.evaluate("[whereabouts().arrived, whereabouts().waiting]") == [2, 0]


def test_a_clock_that_says_1970_and_then_2035_is_marked_and_spoils_nothing(study, link, items, screen):
    screen.add_init_script("window.clock = 0; Date.now = () => clock")
    join(screen, link)
    seen = []
    for clock in (2_051_222_400_000, 1000):
        screen.wait_for_timeout(600)
        screen.evaluate(f"clock = {clock}")
        seen.append(item_text(screen))
        answer(screen, "no")
    synced(screen)
    answers = list(study.answers.order_by("seq"))
    assert [one.item.text for one in answers] == seen
    assert all(one.marks == "clock" and 600 <= one.duration < 60_000 for one in answers)


def test_a_full_phone_says_so_at_once_and_does_not_move_on(study, network, link, items, screen):
    devtools = screen.context.new_cdp_session(screen)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": network.url, "quotaSize": 2_000_000})
    join(screen, link)
    ready_for_offline(screen)
    showing = item_text(screen)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": network.url, "quotaSize": 1})
    # The browser remembers how much room there was, and looks again only when it is asked for more than that.
    screen.evaluate("() => transact((t) => t.put('extra', 0, new Uint8Array(3e6)), 'readwrite').catch(() => {})")
    answer(screen, "no")
    expect(screen.locator("#notice")).to_contain_text("জমা হয়নি")
    assert (item_text(screen), stored(screen, "outbox")) == (showing, [])
    expect(screen.locator("#status")).not_to_contain_text("১")

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": network.url})
    answer(screen, "no")
    synced(screen)
    assert study.answers.get().item.text == showing


def test_refused_storage_is_said_at_once_and_the_plain_forms_take_over(study, link, items, screen):
    screen.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('no', 'SecurityError') }")
    screen.goto(link)
    expect(screen.locator("#notice")).to_contain_text("জমা রাখা যাচ্ছে না")
    for selector in ("[data-action=continue]", "[data-action=continue]", "[data-answer=no]"):
        with screen.expect_navigation():
            screen.click(selector)
    assert study.answers.get().via == "form"


@pytest.mark.parametrize("status", [429, 503])
def test_the_phone_keeps_away_for_as_long_as_it_is_asked(study, network, ready, status):
    network.passages.clear()
    network.fault = lambda passage: (status, {"Retry-After": "3"}, b"{}") if len(network.passages) == 1 else None
    answer(ready, "no")
    until(ready, "visit.cutOff")
    ready.evaluate("dispatchEvent(new Event('online'))")
    until(ready, "whereabouts().arrived === 1")
    assert network.passages[1].at - network.passages[0].at >= 3


def test_batches_shrink_to_what_a_proxy_lets_through(study, network, ready):
    network.cut()
    answer_quickly(ready, 25)
    network.fault = lambda passage: (413, {}, b"<h1>Too large</h1>") if len(passage.body) > 1000 else None
    synced(ready)
    assert study.answers.count() == 25


def test_a_server_restored_from_before_the_phone_joined_still_gets_its_queue(study, network, ready):
    network.cut()
    answer(ready, "no")
    study.participants.all().delete()
    Phone.objects.all().delete()
    network.mend()
    synced(ready)
    assert study.answers.get().participant.takes_part


def test_what_release_one_left_on_a_phone_still_opens_and_comes_home(study, network, link, screen):
    tables = json.loads(Path(__file__).with_name("phone-format-1.json").read_text(encoding="utf-8"))
    batch = start_batch(study=study, source="sample")
    for pk, item in tables["items"]:
        study.items.create(pk=pk, key=pk, ident=pk, batch=batch, text=item["text"], draw=pk, needs=3)
    store = f"uthan-{study.pk}-{bundling.fingerprint(f'{study.created_at.timestamp():.0f}')}"
    plant(screen, network.url, store, tables)
    screen.goto(link)
    # Two people use it, so the one who was in the middle of an item may not be who opens it.
    on_screen(screen, "who")
    synced(screen)
    assert [one.values for one in study.answers.filter(current=True).order_by("seq")] == [
        {"biased": "unsure"},
        {"biased": "no"},
        {"biased": "yes", "against": "men"},
    ]
    assert study.participants.filter(takes_part=True).count() == 2
    assert not study.held_records.exists()
