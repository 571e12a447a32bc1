import json
import os
import zipfile

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.exchange import tasks, uploads
from annotation.jobs.running import execute
from annotation.models.jobs import Job, State
from annotation.studies.creating import create_study
from tests.support.browser import log_in
from tests.support.fixtures import member, run_jobs

COMMENTS = """Serial,Words,Notes,author
007,মেয়েরা অঙ্ক পারে না @mita,<b>from the first video</b>,Karim
8,,a row with no words,Karim
9,আজ হাটে দাম কম,from the second video,Karim
"""


def work(page, selector):
    """Press a button that starts a job, and do the job."""
    with page.expect_navigation():
        page.click(selector)
    run_jobs()
    page.reload()


def upload(page, url, name, content):
    page.goto(url)
    page.set_input_files("[name=file]", {"name": name, "mimeType": "text/csv", "buffer": content.encode()})
    work(page, "text=Upload >> nth=-1")


def test_a_file_goes_in_and_comes_out_through_the_browser(live_server, page, study, admin):
    here = f"{live_server.url}/s/{study.slug}"
    log_in(page, live_server.url, "admin")

    upload(page, f"{here}/import/", "মন্তব্য.csv", COMMENTS)
    assert page.is_visible("text=Which column holds the text?") and page.is_visible("text=<b>from the first video</b>")
    assert "Karim" not in page.content()
    page.select_option("[name=text]", "Words")
    page.select_option("[name=id]", "Serial")
    page.check("[name=mask]")
    work(page, "[name=dry_run]")
    assert page.is_visible("text=Its text is empty.") and not study.items.exists()

    page.click("text=Go back to the file")
    assert page.input_value("[name=text]") == "Words" and page.is_checked("[name=mask]")
    page.go_back()
    work(page, "[name=import]")
    assert not list(uploads.uploads_folder().glob("*/*"))

    upload(page, f"{here}/import/answers/", "sheet.csv", "item,annotator,biased,consent.publish\n7,a,yes,yes\n")
    work(page, "[name=import]")
    page.goto(f"{here}/export/?label=yes")
    work(page, "form.card button")
    with page.expect_download() as download:
        page.click("text=village-items")
    item = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert (item["id"], item["text"], item["source"], item["rank"]) == ("007", "মেয়েরা অঙ্ক পারে না [handle]", "মন্তব্য", 1)

    page.goto(f"{here}/releases/")
    page.get_by_label("মন্তব্য: Licence").fill("CC BY 4.0")
    work(page, "form.card button")
    with page.expect_download() as download:
        page.click("[data-release] a")
    assert "CC BY 4.0" in zipfile.ZipFile(download.value.path()).read("village-release-1/README.md").decode()


@pytest.fixture
def researcher(client, study):
    client.force_login(member(study, "researcher"))
    return client


def preview_of(client, name, content):
    return client.post("/s/village/import/", {"file": SimpleUploadedFile(name, content)}).url


def test_the_preview_asks_which_sheet_and_names_what_it_cannot_read(researcher, study, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        for name in ("March", "April"):
            book.add_worksheet(name).write_column(0, 0, ["text", f"from {name}"])
    url = preview_of(researcher, "a.xlsx", (tmp_path / "a.xlsx").read_bytes())

    assert "Which one holds the items?" in researcher.get(url).text
    researcher.post(f"{url}?sheet=April", {"text": "text"})
    run_jobs()
    assert study.items.get().text == "from April"
    assert "this PDF is damaged" in researcher.get(preview_of(researcher, "a.csv", b"%PDF-1.7")).text


def test_an_import_job_that_runs_twice_adds_once_and_can_be_undone(researcher, study):
    researcher.post(preview_of(researcher, "a.txt", "এক\nদুই\n".encode()), {"text": "text"})
    job = Job.objects.get(kind="import")
    for _ in range(2):
        Job.objects.filter(pk=job.pk).update(state=State.QUEUED)
        execute(job.pk)
    job.refresh_from_db()
    assert (job.state, job.result["added"], study.sources.get().batches.count()) == (State.DONE, 2, 1)

    researcher.post(f"/s/village/import/{study.items.first().batch_id}/undo/")
    run_jobs()
    assert not study.items.exists()


def test_an_upload_belongs_to_its_study_and_goes_after_a_day(researcher, study, admin):
    url = preview_of(researcher, "a.txt", b"one\n")
    create_study(slug="other", template="bias-check")
    researcher.force_login(admin)
    assert researcher.get(url.replace("village", "other")).status_code == 302

    [folder] = uploads.uploads_folder().glob("*/*")
    tasks.clear_leftovers()
    assert folder.exists()
    os.utime(folder, (0, 0))
    tasks.clear_leftovers()
    assert not folder.exists()


def test_only_an_admin_freezes_a_release(client, study):
    client.force_login(member(study, "owner"))

    assert client.get("/s/village/releases/").status_code == 200
    assert client.post("/s/village/releases/", {}).status_code == 403
