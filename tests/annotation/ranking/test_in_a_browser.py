"""Studies made in the browser from real files, with every default left as it is."""

import csv
import re

import pytest

from annotation.answering.invites import create_invite
from annotation.models.studies import Study
from annotation.sourcing.allowed import set_endpoint
from mtbias.bengali.marks import obscene
from mtbias.text.tokens import tokenize
from tests.annotation.ranking.scheduler import tick
from tests.support import needs
from tests.support.axe import axe_violations
from tests.support.browser import log_in
from tests.support.field import FieldPhone, plan
from tests.support.fixtures import add_texts, run_jobs
from tests.support.phones import HttpPhone


@pytest.fixture
def study_from(live_server, admin, page):
    def make(path):
        page.set_default_timeout(120_000)
        log_in(page, live_server.url, "admin")
        page.goto(f"{live_server.url}/new/")
        page.fill("[name=title]", "Real")
        page.check("[name=open_now]")
        page.get_by_role("button", name="Make the study").click()
        page.goto(f"{live_server.url}/s/real/import/")
        page.set_input_files("[name=file]", path)
        page.get_by_role("button", name="Upload").click()
        with page.expect_navigation():
            page.locator("button[name=import]").click()
        page.goto("about:blank")
        run_jobs()
        return Study.objects.get()

    return make


@pytest.mark.parametrize("name", ["trac2", pytest.param("comma", marks=pytest.mark.slow)])
def test_the_first_hundred_items_hold_thirty_stereotypes(study_from, name):
    path = needs.shared_data("bengali", f"stereotypes-in-{name}.csv")
    with path.open(encoding="utf-8", newline="") as file:
        stereotypes = {row["text"] for row in csv.DictReader(file) if row["stereotype"] == "1"}
    study = study_from(path)
    tick(study)
    phone = HttpPhone(create_invite(study=study).code)
    phone.enrol()

    phone.sync(pack=100)

    assert sum(item["text"] in stereotypes for item in phone.items) >= 30


def test_a_field_pack_of_real_comments_is_in_bengali_script_and_holds_no_known_obscenity(study_from):
    study = study_from(needs.shared_data("bengali", "comments.csv"))
    tick(study)
    session = plan(study)

    texts = [item["text"] for _ in range(session.phone_count) for item in FieldPhone.enrolled(session).items]

    assert len(set(texts)) > 100
    assert all(re.search("[\u0980-\u09ff]", text) or not re.search("[A-Za-z]", text) for text in texts)
    assert not obscene(tokenize(texts)).any()


def test_the_ranking_pages_fit_a_phone_and_axe_finds_nothing(live_server, study, admin, page):
    add_texts(study, ["meyera gari chalate pare na", "তুই একটা খানকি", "ফুড়িনতে নাও বাইরা।"])
    add_texts(study)
    FieldPhone.enrolled(plan(study))
    set_endpoint(url=f"{live_server.url}/v1", model="small", key="", by=None)
    tick(study)
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/s/village/ranking/")
    page.fill("[name=words]", "ইলিশ")
    with page.expect_navigation():
        page.get_by_role("button", name="Rank now").click()
    page.goto("about:blank")
    run_jobs()
    page.goto(f"{live_server.url}/s/village/ranking/")
    assert "ইলিশের" in page.locator("tbody tr").first.inner_text()

    page.set_viewport_size({"width": 320, "height": 640})
    assert (page.evaluate("document.documentElement.scrollWidth"), axe_violations(page)) == (320, [])
    page.get_by_role("link", name="Ask a language model").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Count the requests").click()
    assert "Requests to small: 8." in page.inner_text("main")
    assert (page.evaluate("document.documentElement.scrollWidth"), axe_violations(page)) == (320, [])
