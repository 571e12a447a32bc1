"""Every chart in the workspace downloads as SVG."""

import re
from pathlib import Path
from xml.etree import ElementTree

from fieldstudy.operations.demo import make_demo
from tests.support.browser import log_in
from tests.support.fixtures import run_jobs
from tests.support.needs import ROOT

DRAWS = re.compile(r"{% bar |{{ (\w+\.)?(\w*chart|discovery|tags) }}|{{ column }}{% endfor %}</div>")


def test_a_template_that_draws_a_chart_offers_it():
    templates = {path: path.read_text(encoding="utf-8") for path in (ROOT / "templates").rglob("*.html")}
    drawing = {path: text for path, text in templates.items() if DRAWS.search(text) and "reporting" not in path.parts}

    assert len(drawing) >= 9
    assert [path for path, text in drawing.items() if text.count("{% svg_link ") < len(DRAWS.findall(text))] == []


def test_a_downloaded_chart_stands_alone_with_the_pages_figures(live_server, page, admin):
    study = make_demo()
    run_jobs()
    log_in(page, live_server.url, "admin")
    page.goto(live_server.url + study.get_absolute_url())

    words = {}
    for link in page.locator(".svg-link").all():
        with page.expect_download() as download:
            link.click()
        root = ElementTree.fromstring(Path(download.value.path()).read_bytes())
        assert root.tag == "{http://www.w3.org/2000/svg}svg"
        words[download.value.suggested_filename.removeprefix(f"{study.slug}-")] = " ".join(root.itertext())

    assert {"agreement.svg", "yield.svg", "finds.svg"} <= words.keys()
    assert all("Some answers are simulated." in text for text in words.values())
    assert study.sources.first().name in words["yield.svg"]
    assert page.inner_text("#yield tr.source b").removesuffix("%").removesuffix(".0") in words["yield.svg"]
