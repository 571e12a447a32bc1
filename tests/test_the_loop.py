"""Real comments go in through the browser, are ranked by the worker, answered on a phone, and exported."""

import csv
import json

from playwright.sync_api import expect

from mtbias.text.keys import matching_key
from tests.support import needs, phones
from tests.support.browser import PHONE, log_in

PATIENT = {"timeout": 120_000}


def test_real_comments_come_out_ranked_answered_and_unchanged(home, page, new_page):
    path = needs.shared_data("bengali", "comments.csv")
    with path.open(encoding="utf-8", newline="") as file:
        rows = {row["ID"]: row for row in csv.DictReader(file)}

    with home.serving("--no-demo") as server:
        log_in(page, server.url, "admin", server.password)
        page.goto(f"{server.url}/new/")
        page.fill("[name=title]", "Comments")
        page.uncheck("[name=practice]")
        page.check("[name=open_now]")
        page.get_by_role("button", name="Make the study").click()
        page.goto(f"{server.url}/s/comments/import/")
        page.set_input_files("[name=file]", path)
        page.get_by_role("button", name="Upload").click()
        page.locator("button[name=import]").click()
        expect(page.get_by_role("link", name="See the items")).to_be_visible(**PATIENT)
        expect(page.locator("[data-job-state=done]")).to_be_visible(**PATIENT)

        phone, shown = new_page(**PHONE), []
        phones.join(phone, server.url + home.json("invite", "comments")["path"])
        for said in ("no", "unsure", "no"):
            shown.append(phones.item_text(phone))
            phones.answer(phone, said)
        phones.synced(phone)

        page.goto(f"{server.url}/s/comments/export/")
        page.get_by_role("button", name="Export").click()
        with page.expect_download(**PATIENT) as download:
            page.get_by_role("link", name=".jsonl").click(**PATIENT)
        lines = [json.loads(line) for line in download.value.path().read_bytes().splitlines()]

    assert all(line["text"] == rows[line["id"]]["Text"] for line in lines)
    usable = {ident for ident, row in rows.items() if matching_key(row["Text"])}
    assert {origin["id"] for line in lines for origin in line["origins"]} == usable
    answered = {line["text"]: (line["label"], line["rank"] <= 10) for line in lines if line["answers"]}
    assert answered == dict(zip(shown, [("no", True), ("unsure", True), ("no", True)], strict=True))
    assert sum(rows[line["id"]]["Sub-task B"] == "GEN" for line in lines if line["rank"] <= 100) >= 60
