"""What jobs, file readers and checks say in English is Bengali on a Bengali page."""

import pickle
import re
import string
from functools import cache

import pytest
from babel.messages.pofile import read_po
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from annotation.api.tokens import make_token
from annotation.jobs.queueing import start_job
from annotation.models.jobs import Job
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from annotation.translation.sets import System, add_systems
from annotation.web.translating import in_words
from mtbias.errors import UserError
from mtbias.messages import Message, joined
from tests.support import translations
from tests.support.fixtures import SENTENCES, answer_record, run_jobs
from tests.support.needs import ROOT
from tests.support.wording import templates_in
from tests.support.workspace import full_workspace

with (ROOT / "annotation/locale/bn/LC_MESSAGES/messages.po").open("rb") as file:
    BENGALI = {entry.id: entry.string for entry in read_po(file, abort_invalid=True) if entry.id}
# What only commands say stays English.
SOURCES = [
    path
    for package in ("annotation", "fieldstudy", "mtbias")
    for path in sorted((ROOT / package).rglob("*.py"))
    if not path.name.endswith(("commands.py", "cli.py", "_command.py"))
]


@pytest.fixture
def bengali(client, admin):
    client.force_login(admin)
    client.post("/language/", {"language": "bn"})
    yield client
    translation.deactivate()


def in_bengali(message):
    with translation.override("bn"):
        return in_words(message)


def upload(client, name, content):
    """The address of the file's preview."""
    return client.post("/s/village/import/", {"file": SimpleUploadedFile(name, content)})["Location"]


def test_an_import_is_reported_in_each_readers_language_and_in_english_to_scripts(bengali, study, admin):
    preview = upload(bengali, "হাট.csv", f"id,text\n1,{SENTENCES[0]}\n2,\n3,এক,দুই\n4,{SENTENCES[1]}".encode())
    result = bengali.post(preview, {"text": "text", "source": "হাট"})["Location"]
    run_jobs()

    assert "এর লেখার ঘর ফাঁকা।" in bengali.get(result).text
    assert "যে লেখায় কমা আছে" in bengali.get(result).text
    assert "বাক্য যোগ হয়েছে: 2। পুনরাবৃত্তি: 0। নেওয়া যায়নি: 2।" in bengali.get("/s/village/jobs/").text
    assert "2টি বাক্য ক্রমে সাজানো হয়েছে।" in bengali.get("/s/village/jobs/").text

    token = {"Authorization": f"Bearer {make_token(user=admin, name='script', by=admin)}"}
    job = bengali.get("/api/v1/studies/village/jobs", headers=token).json()["results"][0]
    assert job["result"]["summary"] == "Items added: 2. Repeated: 0. Unusable: 2."
    bengali.post("/language/", {"language": "en"})
    assert "Its text is empty." in bengali.get(result).text


def test_every_job_of_a_whole_installation_is_summed_up_in_bengali(admin):
    full_workspace(admin)
    summaries = {job.result["summary"] for job in Job.objects.all() if "summary" in job.result}

    assert len(summaries) > 6
    assert [summary for summary in summaries if in_bengali(summary) == summary] == []


def test_a_file_that_cannot_be_read_and_a_job_that_failed_say_why(bengali, study):
    assert "notes.csv: ফাইলটি ফাঁকা।" in bengali.get(upload(bengali, "notes.csv", b" \n")).text

    job = start_job(kind="release", study=study)
    run_jobs()
    assert "প্রকাশ করার মতো এখনো কিছু নেই" in bengali.get(job.get_absolute_url()).text


def test_a_form_says_what_is_wrong_with_a_design_file(bengali):
    form = {"title": "Village", "template": "blank", "labels_per_item": 3}
    page = bengali.post("/new/", form | {"design": SimpleUploadedFile("design.yaml", b"- 1")}).text
    assert "গবেষণার ফাইলে `welcome`" in page


def test_a_held_record_gives_its_reason_and_what_it_quotes_stays_text(bengali, study, item):
    receive(study=study, records=[answer_record(item, "a", {"biased": "<b>{n}"})], via="sync")
    held = study.held_records.get()

    for address in ("/s/village/held/", f"/s/village/held/{held.pk}/"):
        assert "প্রশ্নে &quot;&lt;b&gt;{n}&quot; নামে কোনো বিকল্প নেই" in bengali.get(address).text
    refused = bengali.post(f"/s/village/held/{held.pk}/resolve/", {"accept": "1"}, follow=True).text
    assert "is not an option" not in refused


def test_the_evaluator_warns_in_bengali(bengali, admin):
    study = create_study(slug="mt", template="mt-gender-check")
    system = System("mixed", translations.MIXED)
    stored = add_systems(study=study, test_set=translations.SET, systems=[system], by=admin)
    start_job(kind="mt-judge", study=study, params={"set": stored.pk})
    run_jobs()

    assert "1টিতে mixed ফাঁকা (প্রথমটি 7 নম্বর)। নির্ভুলতার হিসাবে" in bengali.get(f"/s/mt/translations/{stored.pk}/").text


def test_a_message_keeps_its_parts_in_the_database_and_is_english_to_programs(study):
    cause = UserError("This study has no item numbered {number}.", number=7)
    said = joined([Message("Removed {n:,} item(s).", n=1200), Message("Row {n}: {cause}", n=2, cause=cause)])
    job = Job.objects.create(study=study, kind="export", error=said, result={"warnings": [said]})
    job.refresh_from_db()

    for stored in (job.error, job.result["warnings"][0], pickle.loads(pickle.dumps(said))):
        assert stored == "Removed 1,200 items. Row 2: This study has no item numbered 7."
        assert re.fullmatch(r"[^A-Za-z]*1,200[^A-Za-z]*7[^A-Za-z]*", in_bengali(stored))


@pytest.mark.parametrize("message", ["", "The moon is {full}. Try again.", "সংরক্ষিত হয়েছে।", "Row 1: " * 200])
def test_a_message_that_was_stored_as_plain_text_stays_readable(study, message):
    job = Job.objects.create(study=study, kind="export", error=message)
    job.refresh_from_db()

    assert in_bengali(job.error) == message


def test_only_a_command_names_a_flag():
    said = Message("Choose one under “Sheet”.").in_commands("Choose one with --sheet.")

    assert (str(said), "--" in in_words(said)) == ("Choose one with --sheet.", False)


@cache
def templates():
    return {template for path in SOURCES for template in templates_in(path)}


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name and name.isidentifier()}


def test_the_catalogue_has_every_template_and_no_other():
    assert len(templates()) > 400
    assert templates() ^ BENGALI.keys() == set()
    assert [english for english, said in BENGALI.items() if not said or fields(said) != fields(english)] == []


def test_no_template_names_a_flag_or_a_raw_key():
    ours = [template for template in templates() if not template.startswith("yt-dlp")]
    assert [template for template in ours if re.search(r"(?<!\w)--[a-z]|›", template)] == []
