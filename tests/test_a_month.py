"""A project lead runs a team of thirty for a month. Every sum here was worked out by hand."""

import csv
import io
import json
import zipfile
from types import SimpleNamespace

import openpyxl
import pyarrow.parquet
import pytest
from playwright.sync_api import expect

from tests.support import phones
from tests.support.browser import WORKER, go_to, log_in, press
from tests.support.team import Annotator, ScriptedAnnotator

TEXTS = phones.numbered_texts(16)
GOLD = {TEXTS[0]: "yes", TEXTS[1]: "yes", TEXTS[14]: "no", TEXTS[15]: "no"}
UNFAIR, DOUBTFUL = TEXTS[:6], TEXTS[5]
NAMES = [f"সহকর্মী-{number:02}" for number in range(1, 31)]
OFFLINE, LEAVES, QUIET, UNPAID, PRIVATE = NAMES[:5]
SECOND_TRY, WAITS, LET_IN = NAMES[27:]
WITH_A_STORY = [OFFLINE, LEAVES, UNPAID, SECOND_TRY, WAITS, LET_IN]
RIGHT, WRONG = ["yes", "no", "yes", "no"], ["no"] * 4
NOTICE = "আজ থেকে প্রতি উত্তরে তিন টাকা।"


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def open_from_annotators(lead, name):
    go_to(lead, "Annotators")
    press(lead, name)


def expect_totals(lead, owed, earned, paid):
    expect(lead.locator("[data-total]")).to_have_text(f"Owed: ৳ {owed}. Earned in all: ৳ {earned}. Paid: ৳ {paid}.")


def set_up(month):
    lead, items = month.lead, month.home.path.with_name("items.csv")
    with items.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "gold"), *((text, GOLD.get(text, "")) for text in TEXTS)])
    month.home.json("study", "create", "village", "--rate", "২.৫০", "--gold-every", 4, "--labels-per-item", 30)
    month.home.json("import", "village", items, "--gold-column", "gold")
    lead.goto(f"{month.url}/s/village/settings/")
    lead.get_by_label("Pass mark").fill("3")
    lead.get_by_label("Show remote annotators a gold answer").check()
    press(lead, "Save")

    open_from_annotators(lead, "Roster")
    lead.fill("[name=pasted]", "\n".join(f"{name},{'রংপুর' if at % 2 else 'সিলেট'}" for at, name in enumerate(NAMES)))
    press(lead, "Add to the roster")
    press(lead, "Print all cards")
    cards = lead.locator("[data-link]").evaluate_all(
        "(cards) => cards.map((card) => [card.querySelector('b').textContent, card.dataset.card, card.dataset.link])"
    )
    lead.go_back()
    assert sorted(name for name, _, _ in cards) == NAMES
    month.codes = {name: code for name, code, _ in cards}
    month.links = {name: link for name, _, link in cards}


def first_fortnight(month):
    """28 people give 8 answers each, at 2.50."""
    for name in NAMES:
        if name in month.in_browsers:
            month.team[name] = person = Annotator(month.new_page, month.links[name], UNFAIR)
        else:
            month.team[name] = person = ScriptedAnnotator(month.links[name], UNFAIR)
        tries = {SECOND_TRY: WRONG + RIGHT, WAITS: WRONG + WRONG, LET_IN: WRONG + WRONG}.get(name, RIGHT)
        person.begin(tries, publish=name != PRIVATE)
        assert ("practice_again" in person.screens) == (tries != RIGHT)
        if name in (WAITS, LET_IN):
            phones.on_screen(person.page, "practice_waits")
        else:
            person.work(8)
            assert GOLD.keys() & person.items
        person.sync()
    met = sum(text in GOLD for person in month.team.values() for text in person.items)
    assert 40 <= met <= 75, "about one in four of 224, with gaps that vary"

    open_from_annotators(month.lead, "Pay")
    expect_totals(month.lead, owed="560", earned="560", paid="0")
    press(month.lead, "Mark everyone as paid (28)")
    expect_totals(month.lead, owed="0", earned="560", paid="560")


def raise_the_rate(month):
    lead, offline = month.lead, month.team[OFFLINE]
    offline.sync()
    phones.ready_for_offline(offline.page)
    offline.page.context.set_offline(True)
    lead.get_by_label("For each answer").fill("3")
    press(lead, "Save the rates")
    open_from_annotators(lead, "Notices")
    lead.fill("[name=text-bn]", NOTICE)
    press(lead, "Send to everyone")

    go_to(lead, "Annotators")
    expect(lead.locator("#waiting form")).to_have_count(2)
    with lead.expect_navigation():
        lead.locator("#waiting form").filter(has_text=LET_IN).get_by_role("button").click()


def second_fortnight(month):
    """One works offline at the old rate (8 answers). At 3.00, one gives 4 and withdraws, and 26 give 8 each."""
    offline, leaver = month.team[OFFLINE], month.team[LEAVES]
    offline.work(8)
    offline.sees_pay(earned="৪০", unsent="২০", paid="২০", owed="২০", each="২.৫০")
    assert offline.notices == []
    offline.page.context.set_offline(False)
    offline.sync()

    leaver.sync()
    leaver.work(4)
    for action in ("stop", "more", "withdraw", "erase"):
        phones.press(leaver.page, action)
    leaver.sync()
    expect(leaver.page.locator("[data-pay=pay_stays]")).to_contain_text("৳ ১২")
    expect(leaver.page.locator("[data-pay=code]")).to_have_text(month.codes[LEAVES])

    for name in [name for name in NAMES if name not in (OFFLINE, LEAVES, QUIET, WAITS)]:
        person = month.team[name]
        person.sync()
        person.work(8)
        person.sync()
        assert person.notices == [NOTICE]
        assert len(set(person.items)) == len(person.items)
    assert "feedback" in month.team[UNPAID].screens
    waiting = month.team[WAITS]
    waiting.sync()
    phones.on_screen(waiting.page, "notice")
    phones.press(waiting.page, "continue")
    phones.on_screen(waiting.page, "practice_waits")


def second_payday(month):
    """560 + 8 * 2.50 + 4 * 3 + 26 * 8 * 3 = 1,216 is earned. One payment turns out not to have been made."""
    lead = month.lead
    open_from_annotators(lead, "Pay")
    expect_totals(lead, owed="656", earned="1,216", paid="560")
    press(lead, "Mark everyone as paid (28)")
    press(lead, UNPAID)
    press(lead, "Reverse")
    press(lead, "Back to pay")
    expect_totals(lead, owed="24", earned="1,216", paid="1,192")
    month.team[UNPAID].sync()
    month.team[UNPAID].sees_pay(earned="৪৪", paid="২০", owed="২৪", each="৩")

    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(lead, lead.get_by_role("link", name="Earnings sheet")))).active
    assert [cell.value for cell in sheet[1]][:7] == [
        "Code",
        "Label",
        "Group",
        "Answers",
        "Earned (৳)",
        "Paid (৳)",
        "Owed (৳)",
    ]
    rows = {row[0]: (row[1] or None, *row[3:7]) for row in sheet.iter_rows(min_row=2, values_only=True)}
    expected = {name: (name, 16, 44, 44, 0) for name in NAMES} | {
        OFFLINE: (OFFLINE, 16, 40, 40, 0),
        LEAVES: (None, 12, 32, 32, 0),
        QUIET: (QUIET, 8, 20, 20, 0),
        UNPAID: (UNPAID, 16, 44, 20, 24),
        WAITS: (WAITS, 0, 0, 0, 0),
        LET_IN: (LET_IN, 8, 24, 24, 0),
    }
    assert rows == {month.codes[name]: row for name, row in expected.items()} | {"Total": (None, 444, 1216, 1192, 24)}


def expert_round(month):
    """Two experts judge the crowd's six finds by keyboard, and confirm five."""
    lead = month.lead
    lead.goto(f"{month.url}/s/village/items/?label=yes")
    press(lead, "Send to experts")
    expect(lead.locator("form .lead")).to_contain_text("Items to send: 6.")
    lead.fill("[name=labels_per_item]", "2")
    press(lead, "Send to experts")
    press(lead, "Invite experts")
    press(lead, "Make an invite")
    link = lead.locator("a[href*='/j/']").first.evaluate("(link) => link.href")
    for _ in range(2):
        expert = Annotator(month.new_page, link, viewport={"width": 1280, "height": 800})
        expert.begin(RIGHT)
        for done in range(6):
            phones.until(expert.page, f"currentPerson().done.length === {done} && !busy && view.name === 'item'")
            expect(expert.page.locator("[data-answer=no]")).to_have_attribute("data-key", "২")
            expert.page.wait_for_timeout(phones.DOUBLE_TAP_MS + 50)
            for key in ["2"] if phones.item_text(expert.page) == DOUBTFUL else ["1", "1", "1", "1", "Enter"]:
                expert.page.keyboard.press(key)
        phones.until(expert.page, "currentPerson().done.length === 6")
        expert.sync()

    lead.goto(f"{month.url}/s/village/second-round/")
    press(lead, "Return the labels")
    go_to(lead, "Overview")
    compared = lead.locator("#experts + section")
    expect(compared).to_contain_text("Items sent: 6. Answered: 6. Returned as decisions: 6. Experts: 2.")
    expect(compared.locator("[data-question=biased]")).to_contain_text("83%")


def hand_in(month):
    """Of 444 answers, 12 were withdrawn and 16 may not be published: 416, by 27 people. The experts gave 12."""
    lead = month.lead
    report = month.home.json("report", "village")
    assert (report["counts"]["answers"], report["counts"]["annotators"], report["found"]) == (432, 28, 5)

    go_to(lead, "Releases")
    press(lead, "Freeze")
    lead.get_by_text("Release 1").first.wait_for(timeout=WORKER)
    lead.goto(f"{month.url}/s/village/releases/")
    with zipfile.ZipFile(io.BytesIO(downloaded(lead, lead.locator("[data-release] a.button")))) as archive:
        files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    tables = {
        name: pyarrow.parquet.read_table(io.BytesIO(content)).to_pylist()
        for name, content in files.items()
        if name.endswith(".parquet")
    }
    published = json.dumps(
        [tables, *(content.decode(errors="ignore") for content in files.values())], ensure_ascii=False
    )
    rounds = [answer["answer.round"] for answer in tables.pop("data/answers.parquet")]
    items = {row["text"]: row for rows in tables.values() for row in rows}
    assert (rounds.count(1), rounds.count(2)) == (416, 12)
    assert {text for text, row in items.items() if row["label"] == "yes"} == set(UNFAIR) - {DOUBTFUL}
    assert (items[DOUBTFUL]["crowd_label"], items[DOUBTFUL]["expert_label"]) == ("yes", "no")

    go_to(lead, "Overview")
    press(lead, "A report to hand in")
    written = downloaded(lead, lead.get_by_role("button", name="Download")).decode()
    assert "People: 27. They gave 416 answers about 16 items." in written
    assert "Of the 16 that have a clear label, 5 were biased." in written
    assert "Experts: 2. Items: 6." in written
    exported = json.dumps(month.home.export("village"), ensure_ascii=False)
    assert [word for word in ("সহকর্মী", "রংপুর", "সিলেট") if word in published + written + exported] == []


@pytest.mark.parametrize(
    "in_browsers", [pytest.param(WITH_A_STORY, id="six"), pytest.param(NAMES, id="thirty", marks=pytest.mark.slow)]
)
def test_a_month_from_the_roster_to_the_report(home, page, new_page, in_browsers):
    """Those who are not in browsers speak the sync protocol themselves."""
    with home.serving("--no-demo") as server:
        page.on("dialog", lambda dialog: dialog.accept())
        log_in(page, server.url, "admin", server.password)
        month = SimpleNamespace(
            home=home, url=server.url, lead=page, new_page=new_page, in_browsers=in_browsers, team={}
        )
        set_up(month)
        first_fortnight(month)
        raise_the_rate(month)
        second_fortnight(month)
        second_payday(month)
        expert_round(month)
        hand_in(month)
