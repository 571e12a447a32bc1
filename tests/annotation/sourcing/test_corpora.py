from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.items.redacting import redact_items
from annotation.models.jobs import Job
from tests.support.documents import docx_of, zip_of
from tests.support.fixtures import run_jobs


def test_found_texts_keep_the_corpus_s_ids_and_are_masked(run, study):
    rows = "text,id\nমেয়েরা অঙ্ক পারে না মিতাকে বলো 01711223344,c-9\nআজ হাটে দাম কম,c-10\n"

    run("scorer", corpus_upload=rows, scorer="default", mask="on", names="মিতা")

    assert dict(study.items.values_list("ident", "text")) == {
        "c-9": "মেয়েরা অঙ্ক পারে না [name]কে বলো [phone]",
        "c-10": "আজ হাটে দাম কম",
    }


def test_handles_are_not_kept_as_ids_and_unmasked_details_are_warned_of(run, study):
    job = run("scorer", corpus_upload="text,id\nফোন দিন 01711223344,@someone\n", scorer="default")

    assert "@" not in study.items.get().ident
    assert "1 of the first 1 texts have" in job.result["warnings"][0]


def test_documents_are_searched_sentence_by_sentence(researcher, study):
    files = {"a.docx": docx_of("আজ হাটে দাম কম। মেয়েদের বুদ্ধি কম হয়।"), "b.txt": "নদীতে পানি বেড়েছে।", "c.png": b"\x89PNG"}
    sent = {"corpus_upload": SimpleUploadedFile("খবর.zip", zip_of(files)), "scorer": "default", "count": 1}

    researcher.post(f"/s/{study.slug}/find/scorer/", sent | {"split": "sentences"})
    run_jobs()

    item = study.items.get()
    assert (item.text, item.context) == ("মেয়েদের বুদ্ধি কম হয়।", "আজ হাটে দাম কম।")
    assert (item.data["document"], item.data["place"], item.data["row"]) == ("a.docx", 2, 1)
    assert "c.png" in Job.objects.get(kind="scorer").result["warnings"][0]


def test_an_error_names_the_file_and_the_page_s_field_in_the_reader_s_language(send, researcher, settings):
    said = send("scorer", corpus_upload="text,id\na,1\n", scorer="default", text_column="words").text
    assert "নারী corpus.csv: no column" in said and "“Text column”" in said and "--text-column" not in said

    researcher.cookies[settings.LANGUAGE_COOKIE_NAME] = "bn"
    said = send("scorer", corpus_upload="text,id\na,1\n", scorer="default", text_column="words").text
    assert "নারী corpus.csv: " in said and "no column" not in said


def test_a_redaction_deletes_the_kept_files_that_hold_the_words(
    run, study, settings, django_capture_on_commit_callbacks
):
    told = "সুলতানা ঘরের কাজই পারে"
    for corpus in (told, "আজ হাটে দাম কম", f"মেয়েদের বুদ্ধি কম হয়, মেয়েরা কিছু পারে না\nশুনলাম {told}"):
        run("scorer", corpus_upload=corpus, scorer="default", count=1)

    with django_capture_on_commit_callbacks(execute=True):
        done = redact_items(study=study, changes=[(study.items.get(text=told), "সে ঘরের কাজই পারে", None)], by=None)

    assert (study.sourcing_files.count(), sum("was deleted" in note for note in done.notes)) == (1, 2)
    kept = [path for folder in (settings.MEDIA_ROOT, settings.UTHAN_CACHE) for path in Path(folder).rglob("*")]
    assert [path for path in kept if path.is_file() and "সুলতানা".encode() in path.read_bytes()] == []
