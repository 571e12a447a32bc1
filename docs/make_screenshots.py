"""Makes the pictures in docs/images from the demonstration study: `python -m docs.make_screenshots`."""

import os
import tempfile
from pathlib import Path

import django
from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.servers import Home, Server

# The other helpers import models.
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.support import phones  # noqa: E402
from tests.support.browser import FLAGS, chromium_path, log_in  # noqa: E402

IMAGES = Path(__file__).with_name("images")


def save(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    page.screenshot(path=IMAGES / name)


def workspace(browser: Browser, server: Server) -> None:
    page = browser.new_page()
    log_in(page, server.url, "admin", server.password)
    for path, name, height in (
        ("", "study", 980),
        ("design/", "design", 860),
        ("annotators/?by=day", "annotators", 680),
        ("voices/record/?lang=bn", "voices", 520),
    ):
        page.set_viewport_size({"width": 1280, "height": height})
        page.goto(f"{server.url}/s/demo/{path}")
        save(page, f"{name}.png")


def phone(browser: Browser, link: str) -> None:
    page = browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=1.5, has_touch=True)
    page.goto(link)
    phones.on_screen(page, "welcome")
    phones.through_the_door(page)
    # On to a sentence in Bengali script.
    while phones.item_text(page).isascii():
        phones.answer(page, "unsure")
    phones.synced(page)
    page.mouse.move(0, 0)
    save(page, "phone.png")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        home = Home(Path(folder) / "home")
        with home.serving() as server, driver.chromium.launch(executable_path=chromium_path(), args=FLAGS) as browser:
            workspace(browser, server)
            phone(browser, server.url + home.json("invite", "demo")["path"])


if __name__ == "__main__":
    main()
