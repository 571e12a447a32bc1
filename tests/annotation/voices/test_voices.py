import csv
import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from annotation.answering.invites import create_invite
from annotation.editor import edits
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.jobs.running import run_now
from annotation.ranking.standings import current_standings
from annotation.studies.creating import create_study, publish_design
from annotation.studies.managing import change_settings
from annotation.tuples.making import make_tuples
from annotation.voices.queue import unrecorded
from annotation.voices.recordings import MOST_FILES, delete_recording, record_line
from annotation.voices.tasks import notice_new_items
from tests.support.browser import log_in
from tests.support.fixtures import SENTENCES, add_texts, run_jobs
from tests.support.phones import HttpPhone
from tests.support.workspace import sound


def record_next(study):
    return record_line(study=study, line=next(unrecorded(study)), content=sound(), by=None)


def upload(client, files):
    chosen = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post("/s/village/voices/", {"files": chosen})


def served_when_voiced_only(study):
    change_settings(study=study, by=None, voiced_only=True)
    phone = HttpPhone(create_invite(study=study).code)
    phone.enrol()
    phone.sync(pack=25)
    return phone.items


@pytest.fixture
def researcher(client, admin):
    client.force_login(admin)
    return client


def test_items_are_recorded_best_first_with_every_tenth_from_the_random_share(study):
    add_texts(study, [f"{text} {'আর ' * times}" for text in SENTENCES for times in range(8)])
    run_now(kind="rank", study=study)
    ranked = current_standings(study).item_ids.tolist()

    recorded = [record_next(study).item_id for _ in range(10)]
    assert recorded[:9] == ranked[:9]
    assert recorded[9] == study.items.exclude(pk__in=ranked[:9]).earliest("draw").pk


def test_a_voiced_only_study_serves_every_item_with_the_recorded_words_and_no_other(study):
    add_texts(study, SENTENCES[:2])
    voice = record_next(study)
    add_texts(study, [voice.text], context="পরে আনা")
    notice_new_items()
    run_jobs()
    assert [item["voices"] for item in served_when_voiced_only(study)] == [{voice.text: str(voice.pk)}] * 2

    delete_recording(voice=voice, by=None)
    assert served_when_voiced_only(study) == []


def test_a_tuple_is_served_once_all_four_texts_can_be_heard(db):
    study = create_study(slug="severity", template="best-worst")
    add_texts(study, SENTENCES[:4])
    make_tuples(study=study)
    for _ in range(4):
        assert served_when_voiced_only(study) == []
        record_next(study)
    assert [len(item["voices"]) for item in served_when_voiced_only(study)] == [4]


def test_files_are_matched_by_item_id_and_those_that_cannot_be_used_are_named(researcher, study):
    rows = [NewItem(text, ident) for text, ident in zip(SENTENCES, ["007", "নারী", "3", "twin", "twin"], strict=True)]
    add_items(batch=start_batch(study=study, source="file"), items=rows)
    files = {"০০৭.wav": sound(), "নারী.wav": sound(), "3.mp3": b"<html>", "twin.wav": sound(), "99.wav": sound()}

    uploaded = upload(researcher, files).context["uploaded"]
    assert {voice.text for voice in study.voices.all()} == set(SENTENCES[:2])
    assert [name for name, _reason in uploaded.refused] == ["3.mp3", "twin.wav", "99.wav"]


def test_a_zip_named_from_the_script_voices_the_wording_but_not_a_consent_since_reworded(researcher, study):
    script = researcher.get("/s/village/voices/script/?lang=bn").content.decode("utf-8-sig")
    rows, packed = list(csv.DictReader(io.StringIO(script))), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in rows:
            archive.writestr(f"studio/{row['file']}.wav", sound())
            archive.writestr(f"__MACOSX/._{row['file']}.wav", b"")
    consent = study.design.consent.model_dump() | {"take_part": {"bn": "আপনি কি রাজি?"}}
    publish_design(study=study, design=edits.replace(study.design, consent=consent))

    uploaded = upload(researcher, {"all.zip": packed.getvalue()}).context["uploaded"]
    assert (uploaded.saved, len(uploaded.refused)) == (len(rows) - 1, 1)
    assert [line.text for line in unrecorded(study, "bn")] == ["আপনি কি রাজি?"]


def test_a_damaged_zip_is_refused_by_name(researcher, study):
    assert "cut.zip is not a readable ZIP" in upload(researcher, {"cut.zip": b"PK\x03\x04 and no more"}).text


def test_a_researcher_records_one_line_after_another_from_the_keyboard(live_server, page, admin, study):
    add_texts(study, SENTENCES[:2])
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/s/village/voices/record/")
    for text in SENTENCES[:2]:
        expect(page.locator(".take .text")).to_have_text(text)
        expect(page.get_by_role("button", name="Record")).to_be_focused()
        page.keyboard.press("Space")
        expect(page.get_by_role("button", name="Stop")).to_be_visible()
        page.wait_for_timeout(4000)  # The fake microphone only beeps now and then.
        page.keyboard.press("Space")
        expect(page.get_by_role("button", name="Save and go on")).to_be_focused(timeout=20_000)
        page.keyboard.press("Enter")
    expect(page.get_by_text("nothing left to record")).to_be_visible()
    assert [voice.content_type for voice in study.voices.all()] == ["audio/webm"] * 2


def test_over_a_thousand_loose_files_go_in_with_few_open_at_once(client, admin, study, settings):
    resource = pytest.importorskip("resource")
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    items = add_texts(study)
    names = [*(f"stray-{number}" for number in range(1000)), *(item.ident for item in items)]
    client.force_login(admin)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        files = [SimpleUploadedFile(f"{name}.wav", sound() + name.encode()) for name in names]
        uploaded = client.post("/s/village/voices/", {"files": files}).context["uploaded"]
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)

    assert (uploaded.saved, len(uploaded.refused)) == (5, 1000)
    assert all(voice.file.read() == sound() + voice.item.ident.encode() for voice in study.voices.all())


def test_more_files_than_the_limit_are_refused_in_words(client, admin, study):
    client.force_login(admin)
    files = [SimpleUploadedFile(f"{number}.wav", b"") for number in range(MOST_FILES + 1)]

    reply = client.post("/s/village/voices/", {"files": files}, headers={"Accept": "text/html"})

    assert (reply.status_code, f"at most {MOST_FILES} files" in reply.text) == (400, True)
