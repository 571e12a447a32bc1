from playwright.sync_api import expect

from annotation.models.people import Participant, Phone
from annotation.studies.drafts import working_design
from tests.support import phones
from tests.support.browser import log_in


def test_a_scale_gets_as_many_options_as_it_needs(live_server, page, admin, study):
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/s/village/design/edit/questions/")
    page.get_by_label("Kind of question").select_option("spans")
    expect(page.get_by_role("heading", name="Options")).to_be_hidden()
    page.get_by_label("Kind of question").select_option("scale")
    page.fill("[name=prompt_en]", "How much does it hurt?")
    for number, label in enumerate(["Not at all", "A little", "Some", "Much", "Very much"]):
        option = page.locator(".option").nth(number)
        if option.get_attribute("open") is None:
            option.get_by_text("A new option").click()
        option.get_by_label("English").fill(label)
    option.get_by_text("Choose").click()
    option.get_by_label("Unfair").check()
    page.get_by_role("button", name="Save to the draft").click()

    expect(page.get_by_text("Not yet published: Questions.")).to_be_visible()
    study.refresh_from_db()
    added = working_design(study).questions[-1]
    assert (added.option_values, added.options[-1].picture) == (("1", "2", "3", "4", "5"), "unfair")


def test_the_preview_runs_the_real_client_and_stores_nothing(live_server, page, admin, study):
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/s/village/design/")
    phone = page.locator("iframe").element_handle().content_frame()
    for screen in ("welcome", "consent", "consent-publish"):
        phones.on_screen(phone, screen)
        phones.press(phone, "continue")
    first = phones.item_text(phone)
    phones.answer(phone, "no")

    expect(phone.locator("[data-item]")).not_to_have_text(first)
    assert not (study.answers.exists() or Participant.objects.exists() or Phone.objects.exists())
    assert page.evaluate("() => indexedDB.databases()") == []
