import json
import subprocess
import sys

import pytest

from annotation.answering.voices import save_voice
from annotation.exchange.exporting.downloads import ready_file, start_export
from annotation.exchange.releases.freezing import freeze_release
from annotation.items.editing import edit_item
from annotation.mending import actions
from annotation.quality.decisions import decide
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from mtbias.errors import UserError
from tests.support.designs import design, question
from tests.support.fixtures import add_texts, answer_record, consent_record, give, run_jobs

# Model-written; the name and the number are made up.
NAME, NUMBER = "জুলেখা", "01700112233"
TEXT, SAFE = f"{NAME} রাঁধতে জানে না, ফোন {NUMBER}", "[name] রাঁধতে জানে না, ফোন [phone]"
SAID = {
    "biased": "yes",
    "words": [{"start": 0, "end": 13, "text": TEXT[:13]}],
    "fairer": f"{NAME}র রান্না শেখার সময় হয়নি",
}
WAV = b"RIFF\0\0\0\0WAVEfmt " + NAME.encode()


def make_study():
    questions = (
        question("biased"),
        question("words", "spans", optional=True),
        question("fairer", "correct", optional=True),
    )
    return create_study(slug="village", template="blank", design=design(*questions))


@pytest.fixture
def study(db):
    return make_study()


@pytest.fixture
def item(study):
    return add_texts(study, [TEXT], data={"author": NAME, "video": "v1"})[0]


def redact(item, text=SAFE):
    return actions.redact(study=item.study, changes=[(item, text, None)], ask_again=False, by=None)


def holds_them(*values):
    written = json.dumps(values, ensure_ascii=False, default=str)
    return NAME in written or NUMBER in written


def test_the_words_go_from_the_history_and_the_answers_and_no_answer_is_lost(study, item):
    give(item, "rina", **SAID)
    edit_item(item=item, text=f"শুনেছি {TEXT}", by=None)
    decide(item=item, value="yes", note=f"It is about {NAME}.", by=None)
    following = add_texts(study, ["তাই বিয়ে হয়নি"], context=TEXT)[0]

    redact(item)

    item.refresh_from_db(), following.refresh_from_db()
    [answer] = item.answers.all()
    assert (item.text, following.context, item.label, item.data["video"]) == (SAFE, SAFE, "yes", "v1")
    assert answer.values["words"] == [{"start": 0, "end": 13, "text": "██████ রাঁধতে"}] and answer.counted
    tables = study.items, item.revisions, following.revisions, item.answers, item.decisions
    assert not holds_them([list(rows.values()) for rows in tables])


def test_a_late_answer_to_the_old_words_is_kept_without_them_and_a_resend_is_known(study, item):
    phone, late = study.phones.create(token_hash="a"), answer_record(item, "rina", SAID)
    redact(item)

    assert receive(study=study, records=[late], via="sync", phone=phone).stored
    assert receive(study=study, records=[late], via="sync", phone=phone).repeated
    assert item.answers.get().counted and not holds_them(item.answers.get().values)


def test_a_release_is_recalled_and_a_stored_export_goes(study, item, django_capture_on_commit_callbacks):
    receive(study=study, records=[consent_record("rina"), answer_record(item, "rina")], via="sync")
    release, export = freeze_release(study=study), start_export(study=study)
    run_jobs()

    with django_capture_on_commit_callbacks(execute=True):
        mended = redact(item)

    release.refresh_from_db(), export.refresh_from_db()
    assert (mended.releases, bool(release.file), ready_file(export)) == ([1], False, None)


def test_the_researcher_is_told_of_other_items_with_the_same_words(study, item):
    add_texts(study, [f"{NAME} আজ আসেনি"])

    assert redact(item).warnings == [f"Other items also have these erased words: {NAME}."]


def test_a_redaction_that_erases_nothing_does_not_claim_to(item):
    with pytest.raises(UserError, match="nothing to erase"):
        redact(item, f"{TEXT}!")


def test_the_page_proposes_the_text_with_its_details_masked(client, admin, item):
    client.force_login(admin)
    address = f"/s/village/items/{item.pk}/redact/"

    assert "ফোন [phone]</textarea>" in client.get(address).text
    assert not holds_them(client.post(address, {"text": SAFE}, follow=True).text)


def fill_the_home():
    """Run in the home's own process: everything that a study can have made of the item."""
    from annotation.models.studies import Study

    study = Study.objects.get()
    item = study.items.get(text=TEXT)
    records = [consent_record("rina"), answer_record(item, "rina", SAID), answer_record(item, "mala", SAID | {"x": 1})]
    assert len(receive(study=study, records=records, via="sync").held) == 1
    save_voice(study=study, text=TEXT, content=WAV, item=item)
    start_export(study=study, filters={"q": NAME})
    freeze_release(study=study)
    run_jobs()


def test_a_redacted_word_is_in_no_byte_of_the_home(home, tmp_path):
    def run(function):
        code = f"import django; django.setup(); from tests.annotation.mending.test_redacting import *; {function}()"
        settings = {"DJANGO_SETTINGS_MODULE": "fieldstudy.settings"}
        subprocess.run([sys.executable, "-c", code], env=home.environment | settings, check=True)

    def files_with_them():
        forms = [form for word in (NAME, NUMBER) for form in (word.encode(), json.dumps(word)[1:-1].encode())]
        forms += [form.replace(b"\\", b"\\\\") for form in forms] + [NAME.encode("utf-32-le")]
        files = (path for path in home.path.rglob("*") if path.is_file())
        return sorted(path.name for path in files if any(form in path.read_bytes() for form in forms))

    rows = [f'c1,"{TEXT}"', *(f"d{n},হাটের খবর {n}" for n in range(300)), f'c2,"{TEXT}"']
    (tmp_path / "comments.csv").write_text("\n".join(["id,text", *rows]), encoding="utf-8")
    home.run("migrate")
    run("make_study")
    home.json("import", "village", tmp_path / "comments.csv")
    home.json("rank", "village")
    run("fill_the_home")
    assert len(files_with_them()) >= 3

    result = home.json("item", "redact", "village", "c1", "--text", SAFE)

    assert (result["releases"], len(result["warnings"]), files_with_them()) == ([1], 1, [])
    assert not list(home.path.rglob("*.zip"))
    assert [len(row["answers"]) for row in home.export("village") if row["text"] == SAFE] == [1]
