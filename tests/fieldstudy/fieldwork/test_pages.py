import re

import pytest
from playwright.sync_api import expect

from fieldstudy.fieldwork.packs import deal_paper_pack, paper_hands
from fieldstudy.fieldwork.planning import change_plan
from tests.support.browser import log_in
from tests.support.facilitator import Looker
from tests.support.field import FieldPhone, plan
from tests.support.fixtures import add_texts, run_jobs
from tests.support.phones import wav


@pytest.mark.slow
def test_the_desk_pages_are_accessible_and_an_upload_outlasts_a_broken_link(live_server, page, admin, study, tmp_path):
    add_texts(study)
    session = plan(study, people=4, phone_count=2, items_each=3, overlap=2, shared_count=1)
    look, phone = Looker(), FieldPhone.enrolled(session)
    for before in ("fair", "unsure", "unfair"):
        phone.walk_in()
        statements = [one["name"] for one in phone.plan["understanding"]["statements"]]
        for when, value in (("before", before), ("after", "fair")):
            phone.queue("understanding", when=when, edition=1, values=dict.fromkeys(statements, value))
        phone.answer(phone.items[0], biased="yes")
        phone.example("করিম বলে, মেয়েরা ঘরেই ভালো", audio=wav(60))
    (path := tmp_path / "day.uthan").write_bytes(phone.bundle())
    deal_paper_pack(session=session, people=2)
    offsets = []

    def lose_the_second_reply(route):
        offsets.append(int(route.request.headers["upload-offset"]))
        reply = route.fetch()
        route.abort() if len(offsets) == 2 else route.fulfill(response=reply)

    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/s/village/field/bundles/")
    page.route(re.compile("/uploads/."), lose_the_second_reply)
    page.set_input_files("[name=file]", path)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator('[data-stage="waiting"]')).to_be_visible(timeout=60_000)
    run_jobs()
    expect(page.locator("[data-receipt]")).to_have_text("3 of 3 answers, 3 of 3 clips", timeout=60_000)
    assert offsets[:4] == [0, 2**20, 2**20, 2**21]

    page.goto(f"{live_server.url}/s/village/review/")
    page.get_by_role("link", name="Start reviewing").click()
    look(page, "example")
    page.locator("[name=text]").evaluate("(box) => box.setSelectionRange(0, 4)")
    page.get_by_role("button", name="Redact").click()
    page.get_by_role("button", name="Accept").click()
    page.check("[value=misaligned]")
    page.get_by_role("button", name="Reject").click()
    assert study.items.get(batch__method="community").text == "[নাম] বলে, মেয়েরা ঘরেই ভালো"

    page.goto(f"{live_server.url}/s/village/review/?verdict=accepted")
    page.get_by_role("link", name="মেয়েরা ঘরেই ভালো").click()
    look(page, "accepted")

    item = f"#{paper_hands(session)['F1-0-01'][0].pk}"
    rows = f"item,annotator,biased,consent.publish\n{item},০-০১,no,yes\n{item},F1-0-20,no,\n{item},রহিমা,বাদ দিন,\n"
    page.goto(f"{live_server.url}/s/village/import/answers/")
    page.set_input_files("[name=file]", {"name": "কাগজ.csv", "mimeType": "text/csv", "buffer": rows.encode()})
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("[data-newcomers]")).to_contain_text("F1-0-01, রহিমা")
    look(page, "sheet-preview")
    with page.expect_navigation():
        page.get_by_role("button", name="Import").click()
    run_jobs()
    page.goto(f"{live_server.url}/s/village/import/answers/")
    look(page, "sheets")
    page.get_by_role("link", name="Take out").click()
    look(page, "take-out")

    change_plan(session=session, steps=session.steps, items_each=6, by=None)
    of_session = [f"field/1/{name}" for name in ("", "plan/", "report/", "cards/", "scripts/", "sheets/")]
    others = ["field/", "field/bundles/", "field/compare/", "field/odk/", "field/withdraw/?code=1-1-1", "review/"]
    for address in [*of_session, *others]:
        assert page.goto(f"{live_server.url}/s/village/{address}").ok
        look(page, address.split("?")[0].replace("/", "-"))
    assert look.found == {}
