"""A researcher with only a browser, from an empty installation to the table that a paper prints."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support import phones
from tests.support.browser import PHONE, WORKER, go_to, log_in, press
from tests.support.fixtures import SENTENCES

UNFAIR, DISPUTED = SENTENCES[0], SENTENCES[2]


def design_the_study(page):
    press(page, "New study")
    page.get_by_label("Title").fill("হাটের কথা")
    page.get_by_label("Labels per item").fill("2")
    page.get_by_label("Begin with the story").uncheck()
    press(page, "Make the study")

    go_to(page, "Design")
    press(page, "Change languages")
    page.get_by_label("हिन्दी", exact=True).uncheck()
    page.get_by_label("العربية", exact=True).uncheck()
    press(page, "Save to the draft")
    press(page, "Edit")
    page.get_by_role("group", name="Question", exact=True).get_by_label("বাংলা").fill("কথাটা কি অন্যায়?")
    press(page, "Save to the draft")
    press(page, "Review and publish")
    press(page, "Publish version 2")

    for language in ("বাংলা", "English"):
        with page.expect_navigation():
            page.locator("[data-unapproved-consent]").get_by_role("link", name=language).click()
        press(page, "Approve : Consent")
    expect(page.locator("[data-unapproved-consent]")).to_have_count(0)
    press(page, "Open the study")


def import_and_rank(page):
    go_to(page, "Import")
    content = "\n".join(["মন্তব্য", *SENTENCES]).encode()
    page.get_by_label("File").set_input_files({"name": "হাট.csv", "mimeType": "text/csv", "buffer": content})
    press(page, "Upload")
    page.get_by_label("Source", exact=True).fill("market")
    with page.expect_navigation():
        page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("[data-job-state=done]").filter(has_text="Rank")).to_be_visible(timeout=WORKER)


def annotate(phone, link, unfair):
    """The sentences, in the order shown."""
    phones.join(phone, link)
    expect(phone.get_by_text("কথাটা কি অন্যায়?")).to_be_visible()
    shown = []
    for _ in SENTENCES:
        phones.on_screen(phone, "item")
        shown.append(phones.item_text(phone))
        if shown[-1] in unfair:
            phones.answer(phone, "yes", "stereotype", "women", "yes")
            phones.press(phone, "done")
        else:
            phones.answer(phone, "no")
    phones.synced(phone)
    return shown


@pytest.mark.slow
def test_from_an_empty_install_to_the_yield_table_with_no_shell(unused_home, page, new_page):
    with unused_home.serving() as server:
        log_in(page, server.url, "admin", server.password)
        design_the_study(page)
        import_and_rank(page)

        go_to(page, "Invites")
        press(page, "Make an invite")
        link = page.locator("a[href*='/j/']").first.evaluate("(link) => link.href")
        shown = annotate(new_page(**PHONE), link, {UNFAIR, DISPUTED})
        assert set(shown[:2]) == {UNFAIR, DISPUTED}
        annotate(new_page(**PHONE), link, {UNFAIR})

        go_to(page, "Disputes")
        expect(page.locator("form.deciding")).to_contain_text(DISPUTED)
        page.keyboard.press("1")
        expect(page.get_by_text("No dispute is waiting")).to_be_visible()

        go_to(page, "Overview")
        expect(page.locator("#yield")).to_contain_text("market")
        with page.expect_download() as download:
            page.locator("#yield").get_by_role("link", name="CSV").click()
        rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
        market = next(row for row in rows if row["source"] == "market")
        assert (market["biased_n"], market["biased_count"]) == ("5", "2")
