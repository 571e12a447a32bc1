"""What the client costs in bytes, headers and both directions included."""

import os
import subprocess

import pytest

from annotation.answering.invites import create_invite
from annotation.studies.catalogue import template_names
from annotation.studies.creating import create_study
from annotation.studies.managing import change_settings
from tests.support import needs
from tests.support.browser import FLAGS, PHONE, chromium_path
from tests.support.fixtures import SENTENCES, add_texts
from tests.support.phones import (
    answer_quickly,
    join,
    numbered_texts,
    on_screen,
    ready_for_offline,
    synced,
    through_the_door,
    until,
)

FIRST_QUESTION_BYTES = 25_000


@pytest.mark.parametrize(
    "template",
    [
        pytest.param(name, marks=pytest.mark.brief if name == "bias-check" else pytest.mark.slow)
        for name in template_names()
    ],
)
def test_the_way_to_the_first_question_with_story_and_practice_and_only_gzip(network, screen, template):
    study = create_study(slug="village", template=template)
    add_texts(study, numbered_texts(40), shown={"texts": SENTENCES[:4]} if template == "best-worst" else {})
    network.drop_brotli = True
    screen.goto(network.url + create_invite(study=study).get_absolute_url())
    # The client's own next step is put off, so that a slow test does not count what comes after the question.
    screen.evaluate("settle = () => {}")
    through_the_door(screen)
    assert [passage.method for passage in network.passages] == ["GET", "POST"]
    assert sum(passage.size for passage in network.passages) <= FIRST_QUESTION_BYTES


@pytest.mark.slow
def test_a_pass_mark_and_gold_leave_the_first_question_within_its_bytes(network, screen):
    study = create_study(slug="village", template="bias-check")
    change_settings(study=study, by=None, pass_mark=2, gold_every=5, gold_feedback=True)
    add_texts(study, numbered_texts(40))
    network.drop_brotli = True
    screen.goto(network.url + create_invite(study=study).get_absolute_url())
    screen.evaluate("settle = () => {}")
    through_the_door(screen)
    assert [passage.method for passage in network.passages] == ["GET", "POST"]
    assert sum(passage.size for passage in network.passages) <= FIRST_QUESTION_BYTES


def test_an_item_and_its_answer_cost_under_400_bytes(study, network, link, screen):
    add_texts(study, numbered_texts(300))
    join(screen, link)
    before = len(network.passages)
    ready_for_offline(screen)
    for _ in range(15):
        answer_quickly(screen, 20)
        until(screen, "!running && state.unsent < 20")
    synced(screen)
    assert study.answers.count() == 300
    assert sum(passage.size for passage in network.passages[before:] if passage.method == "POST") / 300 <= 400


def test_the_client_can_be_installed(link, items, screen):
    join(screen, link)
    ready_for_offline(screen)
    devtools = screen.context.new_cdp_session(screen)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def font_file(family):
    """By name, since fontconfig also lists fonts that Chromium cannot load, and with one of those it draws nothing."""
    fc_list = needs.program("fc-list", install="install fontconfig")
    pattern = f"{family}:style=Regular:fontformat=TrueType"
    files = subprocess.check_output([fc_list, "-f", "%{file}\n", pattern], text=True).splitlines()
    return min(files, key=len) if files else needs.lacking(f"needs the font {family}: install fonts-noto-core")


@pytest.mark.parametrize("has_font", [True, False])
def test_a_bengali_font_is_fetched_only_by_a_phone_that_lacks_one(playwright, network, link, tmp_path, has_font):
    (tmp_path / "fonts").mkdir()
    for family in ["Noto Sans", *(["Noto Sans Bengali"] if has_font else [])]:
        (tmp_path / "fonts" / f"{family}.ttf").symlink_to(font_file(family))
    settings = tmp_path / "fonts.conf"
    settings.write_text(f"<fontconfig><dir>{tmp_path}/fonts</dir><cachedir>{tmp_path}</cachedir></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": str(settings)}
    with playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS, env=environment) as browser:
        screen = browser.new_page(**PHONE)
        screen.goto(link)
        on_screen(screen, "welcome")
        until(screen, "document.fonts.size === 1" if not has_font else "performance.now() > 1500")
    assert len(network.to("/static/phone/fonts")) == (0 if has_font else 1)
