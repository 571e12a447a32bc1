import random
import struct

from playwright.sync_api import expect

from annotation.answering.invites import create_invite
from annotation.models.people import Participant, Phone
from annotation.studies.drafts import publish_draft, working_design
from tests.support import phones
from tests.support.browser import PHONE, log_in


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


def noisy_photo(side=600):
    """A bitmap of a megabyte that compresses as badly as any picture can."""
    pixels = random.Random(0).randbytes(3 * side * side)
    return b"BM" + struct.pack("<IIIIHHHH", 26 + len(pixels), 0, 26, 12, side, side, 1, 24) + pixels


def test_a_researchers_own_photo_is_made_small_and_reaches_a_phone(live_server, page, new_page, admin, study, item):
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/s/village/design/edit/story/")
    page.get_by_text("Choose", exact=True).click()
    chooser = page.get_by_label("Or use a picture of your own")
    chooser.set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"not a picture"})
    expect(page.get_by_text("cannot read that file")).to_be_visible()
    chooser.set_input_files({"name": "well.bmp", "mimeType": "image/bmp", "buffer": noisy_photo()})
    expect(page.get_by_role("radio", name="Your own")).to_be_checked()
    # It outlasts a form that comes back with an error.
    page.get_by_role("button", name="Save to the draft").click()
    expect(page.get_by_text("This field is required")).to_be_visible()
    page.fill("[name=text_bn]", "কলতলায় মিতা।")
    page.get_by_role("button", name="Save to the draft").click()
    expect(page.get_by_text("Not yet published")).to_be_visible()
    [image] = publish_draft(study=study, by=admin).design.pictures.values()

    phone = new_page(**PHONE)
    phone.goto(live_server.url + create_invite(study=study).get_absolute_url())
    for screen in ("welcome", "consent", "consent-publish"):
        phones.on_screen(phone, screen)
        phones.press(phone, "continue")
    expect(phone.locator(".scene image")).to_have_attribute("href", image)
