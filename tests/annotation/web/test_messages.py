"""What jobs, file readers and checks say in English is Bengali on a Bengali page."""

import ast
import re
from functools import cache

import pytest
from annotation.web.outcomes import PLACEHOLDER, catalogue, translate_outcome
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from annotation.api.tokens import make_token
from annotation.jobs.queueing import start_job
from annotation.models.jobs import Job
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from annotation.translation.sets import System, add_systems
from tests.support import translations
from tests.support.fixtures import SENTENCES, answer_record, run_jobs
from tests.support.needs import ROOT
from tests.support.workspace import full_workspace

BENGALI = catalogue("bn")
# Every error that is raised in these must be in the catalogue.
ON_PAGES = ["mtbias/text", "annotation/exchange/importing", "annotation/exchange/sheets", "annotation/labelstudio"]
ON_PAGES += ["annotation/records", "annotation/studies/values.py", "fieldstudy/fieldwork/bundles"]
ONLY_FOR_PROGRAMS = {"send at most", "records at a time", "has no import", "of the source"}


@pytest.fixture
def bengali(client, admin):
    client.force_login(admin)
    client.post("/language/", {"language": "bn"})
    yield client
    translation.deactivate()


def in_bengali(message):
    with translation.override("bn"):
        return translate_outcome(message)


def upload(client, name, content):
    """The address of the file's preview."""
    return client.post("/s/village/import/", {"file": SimpleUploadedFile(name, content)})["Location"]


def test_an_import_is_reported_in_each_readers_language_and_in_english_to_scripts(bengali, study, admin):
    preview = upload(bengali, "হাট.csv", f"id,text\n1,{SENTENCES[0]}\n2,\n3,এক,দুই\n4,{SENTENCES[1]}".encode())
    result = bengali.post(preview, {"text": "text", "source": "হাট"})["Location"]
    run_jobs()

    assert "এর লেখার ঘর ফাঁকা।" in bengali.get(result).text
    assert "লেখার ভেতরে কমা থাকলে" in bengali.get(result).text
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
    assert "notes.pdf: এটি PDF।" in bengali.get(upload(bengali, "notes.pdf", b"%PDF-1.7\n")).text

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


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("a: b.csv: the file is empty.", "a: b.csv: ফাইলটি ফাঁকা।"),
        (
            'a.xlsx, sheet "items": no column named "text". Found "Sl. No", "answers". Choose one with “Text column”.',
            'a.xlsx, শিট "items": "text" নামে কোনো কলাম নেই। আছে: "Sl. No", "answers"। “লেখার কলাম” দিয়ে একটি বেছে নিন।',
        ),
        (
            "a.csv: none of its 1,200 rows can be used. Row 2: Its text is empty.",
            "a.csv: এর 1,200টি সারির একটিও নেওয়া যায়নি। সারি 2: এর লেখার ঘর ফাঁকা।",
        ),
        (
            "কিছু তৈরি নয়। Left out 2 because sentences were joined or split.",
            "কিছু তৈরি নয়। 2টি বাদ গেছে, কারণ বাক্য জুড়ে বা ভেঙে গেছে।",
        ),
        ("Exported 12 answers.", "12টি উত্তর রপ্তানি হয়েছে।"),
        ("412 of 412 answers, 37 of 40 clips", "412টির মধ্যে 412টি উত্তর, 40টির মধ্যে 37টি রেকর্ডিং"),
    ],
)
def test_messages_that_are_put_together_are_translated_and_names_are_kept(english, expected):
    assert in_bengali(english) == expected


@pytest.mark.parametrize("message", ["", "The moon is full. Try again.", "সংরক্ষিত হয়েছে।", "Row 1: " * 200])
def test_a_message_that_is_not_known_is_left_whole(message):
    assert in_bengali(message) == message


def test_each_entry_is_found_by_its_own_wording_and_keeps_its_placeholders():
    for english, translated in BENGALI.items():
        values = {name: str(70 + number) for number, name in enumerate(PLACEHOLDER.findall(english))}
        assert set(PLACEHOLDER.findall(translated)) == set(values), english
        for plural in ("", "s"):
            assert in_bengali(english.replace("(s)", plural).format_map(values)) == translated.format_map(values)


def phrases(text):
    """Its runs of two or more words, which is what stays the same however a message is put together."""
    return set(re.findall(r"[a-z][\w'-]*(?: [a-z][\w'-]*)+", text.lower()))


@cache
def syntax(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def sources(*places):
    found = (path for place in places for path in [ROOT / place, *(ROOT / place).rglob("*.py")])
    return [node for path in found if path.suffix == ".py" and path.name != "commands.py" for node in syntax(path)]


def strings(nodes):
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def test_no_entry_has_been_reworded_in_the_code():
    code = "\n".join(strings(sources("annotation", "fieldstudy", "mtbias"))).lower()
    # These are put together from several strings.
    joined = {"takes one text", "takes the best and then the worst", "the masculine and feminine files are swapped"}
    joined |= {"the reference and the contrastive reference are swapped"}
    wanted = {phrase for english in BENGALI for phrase in phrases(re.sub(r"\{\w+\}|\w+\(s\)", "|", english))}
    assert {phrase for phrase in wanted - joined if phrase not in code} == set()


def test_no_error_of_a_file_or_a_record_is_missing_from_the_catalogue():
    known = "\n".join(BENGALI).lower()
    calls = [node for node in sources(*ON_PAGES) if isinstance(node, ast.Call)]
    raised = [call for call in calls if re.search(r"(UserError|\.error|\.hold)$", ast.unparse(call.func))]
    written = [one for call in raised for one in call.args if isinstance(one, ast.Constant | ast.JoinedStr | ast.BinOp)]
    english = [one for one in written if "_(" not in ast.unparse(one)]
    said = {phrase for one in english for text in strings(ast.walk(one)) for phrase in phrases(text)}

    assert len(said) > 100
    assert {phrase for phrase in said - ONLY_FOR_PROGRAMS if phrase not in known} == set()
