"""Articles and a dump of comments go from a browser to sentences on a phone, and to a release that names nobody."""

import io
import textwrap
import zipfile

from playwright.sync_api import expect
from pyarrow.parquet import read_table

from tests.support import phones
from tests.support.browser import PHONE, log_in
from tests.support.documents import docx_of, page_of, pdf_of, zip_of
from tests.support.fixtures import run_jobs

STORY = ["ডা. রহিমা গ্রামে চিকিৎসা করেন।", "লোকে বলত, “মেয়েরা ডাক্তার হয় না।”"]
REPORT = [
    "এবার জেলার ফুটবলে মেয়েদের দলটি সবাইকে অবাক করে দিয়ে পরপর ছয়টি খেলায় জিতে শিরোপা ঘরে তুলেছে।",
    "গত বছরের তুলনায় মাঠে দর্শক বেড়েছে ৩.৫ গুণ, আর তাঁদের অনেকেই এসেছিলেন নদীর ওপারের দূর গ্রাম থেকে।",
]
LESSON = ["মা ঘরে রান্না করেন আর বাবা রোজ সকালে অফিসে যান।", "ভাই মাঠে খেলে, বোন উঠান ঝাড়ু দেয়।"]
ARTICLES = {
    "story.docx": docx_of(" ".join(STORY)),
    "report.html": page_of("", " ".join(REPORT)),
    "lesson.pdf": pdf_of(textwrap.wrap(" ".join(LESSON), 35)),
}
COMMENTS = """id,comment,লেখক,picture
@karim_77,বউ চাইলে ফোন দিন ০১৭১১-২২৩৩৪৪,করিম মিয়া,https://yt3.ggpht.com/karim
@mita.d,রহিমাকে দেখুন facebook.com/rahima.khatun.5 এনআইডি 1990269251234,মিতা দাস,https://yt3.ggpht.com/mita
"""
PERSONAL = ("রহিমা", "করিম", "মিতা", "karim", "mita.d", "rahima", "২২৩৩৪৪", "1990269251234", "ggpht")


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()
    run_jobs()


def upload(page, here, name, content):
    page.goto(f"{here}/import/")
    page.get_by_label("File").set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})
    press(page, "Upload")


def test_from_articles_and_comments_to_a_release_with_nothing_personal(live_server, page, new_page, study, admin):
    here = f"{live_server.url}/s/{study.slug}"
    log_in(page, live_server.url, "admin")

    upload(page, here, "articles.zip", zip_of(ARTICLES))
    expect(page.get_by_label("Make an item of")).to_have_value("sentences")
    page.get_by_label("Mask profile links").check()
    page.get_by_label("Names to mask").fill("রহিমা")
    press(page, "Show the items again")
    expect(page.locator("[data-first-items]")).to_contain_text("ডা. [name] গ্রামে চিকিৎসা করেন।")
    press(page, "Import")

    upload(page, here, "comments.csv", COMMENTS.encode())
    expect(page.get_by_text("2 of the first 2 texts have")).to_be_visible()
    expect(page.get_by_label("Mask profile links")).to_be_checked()
    press(page, "Import")

    page.goto(f"{here}/invites/")
    press(page, "Make an invite")
    phone, seen = new_page(**PHONE), set()
    phone.goto(page.locator("a[href*='/j/']").first.evaluate("(link) => link.href"))
    for screen, action in (("welcome", "continue"), ("consent", "continue"), ("consent-publish", "allow")):
        phones.on_screen(phone, screen)
        phones.press(phone, action)
    for _ in range(8):
        phones.on_screen(phone, "item")
        seen.add(phones.item_text(phone))
        phones.answer(phone, "no")
    phones.synced(phone)
    masked = {"বউ চাইলে ফোন দিন [phone]", "[name]কে দেখুন [link] এনআইডি [id]", "ডা. [name] গ্রামে চিকিৎসা করেন।"}
    assert seen == {STORY[1], *REPORT, *LESSON, *masked}

    page.goto(f"{here}/releases/")
    page.locator("details:has([name=extra_data]) summary").click()
    page.locator("[name=extra_data]").check()
    page.locator("[name=dev]").fill("25")
    page.locator("[name=test]").fill("25")
    with page.expect_navigation():
        page.click("form.card button")
    run_jobs()
    page.goto(f"{here}/releases/")
    with page.expect_download() as download:
        page.click("[data-release] a")
    with zipfile.ZipFile(download.value.path()) as release:
        files = {name: release.read(name) for name in release.namelist()}
    tables = {name: read_table(io.BytesIO(files.pop(name))).to_pylist() for name in list(files) if ".parquet" in name}
    published = str(tables) + b"".join(files.values()).decode()
    assert [detail for detail in PERSONAL if detail in published] == []
    splits = [{row["text"] for row in rows} for name, rows in tables.items() if "answers" not in name]
    assert len(splits) == 3
    assert set().union(*splits) == seen
    assert all(any(set(document) <= split for split in splits) for document in (REPORT, LESSON))
