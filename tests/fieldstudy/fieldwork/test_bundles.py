import itertools
import json
from datetime import timedelta

import pytest
from click.testing import CliRunner
from nacl.public import PrivateKey

from annotation.jobs.queueing import cancel_job
from annotation.models.answers import Entry
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from fieldstudy.fieldwork.bundles import unpacking
from fieldstudy.fieldwork.bundles.uploads import discard_idle
from fieldstudy.fieldwork.commands import commands
from fieldstudy.fieldwork.enrolment import set_revoked
from fieldstudy.fieldwork.tasks import finish_bundles
from tests.support.field import FieldPhone, part, plan, upload
from tests.support.fixtures import add_texts, run_jobs
from tests.support.phones import wav

UPLOADS = "/s/village/field/bundles/uploads/"


@pytest.fixture
def used(phone):
    """A phone with a person's five answers, three spoken examples and a note."""
    phone.walk_in()
    for item in phone.items[:5]:
        phone.answer(item, biased="no")
    for seconds in (0.1, 0.2, 0.3):
        phone.example(audio=wav(seconds))
    phone.queue("note", person=None, text="বৃষ্টির জন্য দেরিতে শুরু")
    return phone


def test_a_bundle_brings_answers_consents_notes_and_audio_home_and_is_then_deleted(study, used):
    content = used.bundle(left_out=1)

    bundle = upload(study, content)

    assert unpacking.receipt_line(bundle.receipt) == "5 of 5 answers, 2 of 3 clips"
    assert set(study.answers.values_list("via", "participant__code", "participant__takes_part")) == {
        ("bundle", "F1-1-01", True)
    }
    assert [clip.file.read() for clip in study.clips.order_by("size")] == [wav(0.1), wav(0.2)]
    assert used.session.notes.get().text == "বৃষ্টির জন্য দেরিতে শুরু"
    assert b"biased" not in content
    assert not bundle.path.exists()


@pytest.mark.parametrize("order", list(itertools.permutations(["early", "late", "sync"])), ids="-".join)
def test_bundles_and_sync_may_come_in_any_order_and_twice(study, used, order):
    early = used.bundle()
    first = used.outbox[2]
    used.queue("answer", item=first["item"], version=1, values={"biased": "yes"}, supersedes=first["id"])
    bundles = {"early": early, "late": used.bundle()}

    for way in order * 2:
        used.sync(lose_reply=True) if way == "sync" else upload(study, bundles[way])

    assert sorted(study.answers.filter(counted=True).values_list("first", flat=True)) == ["no"] * 4 + ["yes"]
    assert (study.answers.count(), study.clips.count(), study.contributions.count()) == (6, 3, 3)
    assert (used.session.notes.count(), study.held_records.count()) == (1, 0)


def test_someone_who_goes_on_with_their_card_on_another_phone_is_one_person(study, session, used):
    other = FieldPhone.enrolled(session)
    other.take_card("F1-1-01")
    other.answer(other.items[0], biased="yes")

    upload(study, other.bundle())
    upload(study, used.bundle())

    assert session.participants.get().answers.count() == 6


def test_the_receipt_counts_neither_a_skip_nor_a_correction_as_another_answer(study, used):
    first = used.outbox[2]
    used.queue("answer", item=first["item"], version=1, values={"biased": "yes"}, supersedes=first["id"])
    used.queue("answer", item=used.items[6]["id"], version=1, status="skipped")

    assert unpacking.receipt_line(upload(study, used.bundle()).receipt) == "5 of 5 answers, 3 of 3 clips"


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


def rearranged(phone, order):
    parts = phone.parts()
    return b"".join(parts[at] for at in order)


def altered(phone):
    parts = phone.parts()
    return b"".join([*parts[:-1], part(flipped(parts[-1][4:-16], 30))])


def stranger(phone, **claims):
    return phone.bundle(secret_key=PrivateKey.generate(), **claims)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda phone: b"item,annotator\n", "not a bundle"),
        (lambda phone: phone.bundle()[:-20], "cut short in part 4"),
        (lambda phone: rearranged(phone, range(5)), "cut short in part 4"),
        (lambda phone: flipped(phone.bundle(), -100), "part 4 fails its checksum"),
        (lambda phone: phone.bundle() + b"\n", "something follows"),
        (lambda phone: b"UTHANBDL\0\2" + phone.bundle()[10:], "format 2"),
        (lambda phone: rearranged(phone, [0, 1]) + b"\xff" * 20, "oversized"),
        (lambda phone: rearranged(phone, [0, 1, 2, 4, 3, 5]), "Part 2 of the bundle was altered"),
        (altered, "Part 4 of the bundle was altered"),
        (stranger, "not enrolled"),
        (lambda phone: stranger(phone, phone_key=bytes(phone.key.public_key).hex()), "not sealed by the phone"),
        (lambda phone: stranger(phone, phone_key="00" * 32), "real phone"),
    ],
)
def test_a_bad_bundle_is_refused_with_the_cause_and_none_of_it_is_imported(study, used, spoil, cause):
    bundle = upload(study, spoil(used))

    assert bundle.stage == "refused"
    assert cause in bundle.error
    assert cause in bundle.job.error
    assert not (study.participants.exists() or study.clips.exists() or Entry.objects.exists() or bundle.path.exists())


def test_another_studys_bundle_is_refused(used):
    other = create_study(slug="town", template="bias-check")

    assert "another study" in upload(other, used.bundle()).error


def test_a_phone_cannot_speak_for_another_sessions_people(study, used):
    upload(study, used.bundle())
    other = FieldPhone.enrolled(plan(study))
    other.person = used.person
    other.example(audio=wav())
    other.queue("withdrawal")

    receipt = upload(study, other.bundle()).receipt

    assert (receipt["held"], receipt["clips"], study.answers.count()) == (2, 0, 5)


def test_one_bad_record_is_held_and_the_rest_go_in(study, used):
    used.answer(used.items[6], biased="perhaps")
    used.outbox.append(17)

    receipt = upload(study, used.bundle()).receipt

    assert (receipt["answers"], receipt["of_answers"], study.held_records.count()) == (5, 6, 2)


def test_a_recording_without_consent_is_not_kept(study, phone):
    phone.walk_in(record=False)
    phone.example(audio=wav())

    receipt = upload(study, phone.bundle()).receipt

    assert (receipt["clips"], receipt["of_clips"], study.clips.count()) == (0, 1, 0)
    assert "not consented" in receipt["clips_refused"][0]


def test_a_revoked_phones_bundle_is_held_until_the_phone_is_trusted_again(study, session, used):
    set_revoked(holder=session.phones.get(), revoked=True, by=None)
    assert upload(study, used.bundle()).receipt["answers"] == 0

    set_revoked(holder=session.phones.get(), revoked=False, by=None)
    assert unpacking.receipt_line(upload(study, used.bundle()).receipt) == "5 of 5 answers, 3 of 3 clips"


def test_unpacking_that_is_cut_off_finishes_when_it_is_run_again(researcher, study, used, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(unpacking, "store_clip", lambda **_: 1 / 0)
        bundle = upload(study, used.bundle())
    assert (bundle.stage, bundle.job.state) == ("waiting", "failed")

    assert unpacking.receipt_line(unpacking.unpack(bundle=bundle)) == "5 of 5 answers, 3 of 3 clips"
    assert study.answers.count() == 5


def test_an_upload_that_is_cut_goes_on_from_where_it_stopped(researcher, study, used):
    content = used.bundle()
    about = {"name": "সকাল.uthan", "size": len(content), "fingerprint": content[-16:].hex()}

    def send(uid, start, end=None):
        return researcher.patch(UPLOADS + uid, content[start:end], headers={"Upload-Offset": str(start)})

    uid = researcher.post(UPLOADS, about).json()["id"]
    send(uid, 0, 6000)
    again = researcher.post(UPLOADS, about).json()
    assert (again["id"], again["offset"]) == (uid, 6000)
    repeated = send(uid, 0, 6000)
    assert (repeated.status_code, repeated.json()["offset"]) == (409, 6000)
    assert send(uid, 6000).json()["stage"] == "waiting"
    assert not study.answers.exists()

    run_jobs()

    assert researcher.get(UPLOADS + uid).json()["receipt"]["answers"] == 5
    assert "5 of 5 answers, 3 of 3 clips" in researcher.get("/s/village/field/bundles/").text


def test_an_oversized_bundle_is_refused_before_any_of_it_is_sent(researcher, settings):
    reply = researcher.post(UPLOADS, {"name": "huge.uthan", "size": settings.UTHAN_MAX_UPLOAD_BYTES + 1})

    assert "too large" in reply.json()["error"]["message"]


def test_the_page_takes_a_bundle_without_javascript(researcher, study, used, tmp_path):
    (path := tmp_path / "day.uthan").write_bytes(used.bundle())

    with path.open("rb") as file:
        researcher.post("/s/village/field/bundles/", {"file": file})
    run_jobs()

    assert study.answers.count() == 5


@pytest.mark.parametrize("slug", [["village"], []])
def test_the_command_prints_the_receipt(used, tmp_path, slug):
    add_texts(create_study(slug="town", template="bias-check"))
    (path := tmp_path / "day.uthan").write_bytes(used.bundle())

    done = CliRunner().invoke(commands, ["import-bundle", *slug, str(path), "--json"], catch_exceptions=False)

    assert json.loads(done.stdout)["summary"] == "5 of 5 answers, 3 of 3 clips"


@pytest.fixture
def large(used, monkeypatch):
    """More records than go in at once."""
    monkeypatch.setattr(unpacking, "MOST_RECORDS", 100)
    monkeypatch.setattr(unpacking, "_GAP_SECONDS", 0)
    for number in range(400):
        used.answer(used.items[number % len(used.items)], biased="no")
    return used


def test_a_large_bundle_that_is_damaged_at_its_end_brings_nothing(study, large):
    assert (upload(study, large.bundle()[:-20]).stage, study.answers.count()) == ("refused", 0)


@pytest.mark.parametrize("trouble", ["failure", "cancelling"])
def test_a_large_bundle_that_has_begun_goes_in_to_the_end_by_itself(study, large, monkeypatch, trouble):
    def troubled(**given):
        if study.answers.exists():
            1 / 0 if trouble == "failure" else cancel_job(job=study.bundles.get().job)
        return receive(**given)

    with monkeypatch.context() as patch:
        patch.setattr(unpacking, "receive", troubled)
        bundle = upload(study, large.bundle())
    discard_idle(idle=timedelta(0))
    finish_bundles()
    run_jobs()

    bundle.refresh_from_db()
    assert (bundle.stage, bundle.receipt["answers"], study.answers.count()) == ("imported", 405, 405)
