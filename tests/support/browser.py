"""A real Chromium."""

import os

import pytest

from tests.support import needs
from tests.support.fixtures import PASSWORD

__all__ = ["browser", "new_page", "page", "playwright"]

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
]
PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}
WORKER = 180_000
"""Milliseconds to wait for a job."""


def chromium_path():
    return os.environ.get("UTHAN_CHROMIUM") or needs.program(
        "chromium", "chromium-browser", "google-chrome", install="install it, or set UTHAN_CHROMIUM to its path"
    )


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import sync_playwright

    chromium_path()
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as driver:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
    yield chromium
    chromium.close()


@pytest.fixture
def new_page(browser):
    """Makes a page in a profile of its own. The test fails on a script error or a breach of the content policy."""
    contexts, problems = [], []

    def make(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        return page

    yield make
    for context in contexts:
        context.close()
    assert not problems, problems


@pytest.fixture
def page(new_page):
    return new_page(viewport={"width": 1280, "height": 800})


def log_in(page, url, username, password=PASSWORD):
    page.goto(f"{url}/login/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def go_to(page, name):
    with page.expect_navigation():
        page.get_by_role("navigation", name="This study").get_by_role("link", name=name, exact=True).click()
