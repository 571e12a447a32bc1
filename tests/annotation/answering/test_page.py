"""The page, how it is put together, and the checks on its source."""

import gzip
import re
import subprocess

import pytest

from annotation.answering import bundling
from annotation.answering.voices import SPOKEN_PHRASES
from annotation.design.phrases import BUILT_IN, built_in_phrases
from tests.support import needs
from tests.support.phones import redesign


def npm(*arguments, **options):
    if not (needs.ROOT / "node_modules").exists():
        needs.lacking("needs the client's checkers: npm ci")
    command = [needs.program("npm", install="install Node.js"), *arguments]
    return subprocess.run(command, cwd=needs.ROOT, capture_output=True, encoding="utf-8", **options)


def test_the_client_is_well_typed_and_keeps_to_chrome_74():
    checked = npm("run", "check")
    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "newer", ["a?.b", "a ?? b", "structuredClone(a)", "crypto.randomUUID()", "new Intl.Segmenter()"]
)
def test_the_check_for_chrome_74_catches_what_it_lacks(newer):
    place = "--stdin-filename=annotation/static/phone/js/trial.js"
    checked = npm("exec", "--no", "--", "eslint", "-c", "eslint.config.mjs", "--stdin", place, input=newer)
    assert (checked.returncode, "error" in checked.stdout) == (1, True), checked.stderr


def test_every_module_is_part_of_the_client():
    with_preview = bundling.whole_bundle(bundling.CLIENT / "js" / "preview.js")
    assert set(with_preview.modules) == set(bundling.CLIENT.glob("js/**/*.js"))


def test_every_phrase_is_in_every_language_with_the_same_gaps():
    for name, wording in built_in_phrases().items():
        assert wording.keys() == BUILT_IN.keys(), name
        assert len({"{n}" in text for text in wording.values()}) == 1, name


def test_the_client_names_only_phrases_that_exist():
    named = re.findall(r'(?:phrase|phraseWording|tool|showWaiting)\("(\w+)"', bundling.whole_bundle().script)
    assert len(named) > 50
    assert {*named, *SPOKEN_PHRASES} <= built_in_phrases().keys()


@pytest.mark.parametrize(
    ("source", "complaint"),
    [("function show() {}\n", "both declare `show`"), ("export default 1;\n", "only named imports")],
)
def test_a_module_that_cannot_be_joined_fails_loudly(tmp_path, source, complaint):
    (tmp_path / "extra.js").write_text(source, encoding="utf-8")
    with pytest.raises(bundling.BundleError, match=complaint):
        bundling.whole_bundle(tmp_path / "extra.js")


def test_a_studys_words_cannot_break_out_of_the_page(client, study, invite):
    redesign(study, welcome={"bn": "</script><script>alert(1)</script><!--"})
    page = client.get(invite.get_absolute_url())
    assert page.text.count("<script") == 2
    assert "unsafe" not in page["Content-Security-Policy"]


def test_the_page_is_compressed_sets_no_cookie_and_is_not_sent_twice(client, invite):
    page = client.get(invite.get_absolute_url(), headers={"Accept-Encoding": "br;q=0, gzip"})
    assert gzip.decompress(page.content) == client.get(invite.get_absolute_url()).content
    assert not page.cookies
    assert client.get(invite.get_absolute_url(), headers={"If-None-Match": page["ETag"]}).status_code == 304
