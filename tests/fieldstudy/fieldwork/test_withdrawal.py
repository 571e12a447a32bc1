import io
import re
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from fieldstudy.fieldwork.bundles.uploads import take_file
from fieldstudy.fieldwork.models.returns import Note, Viewing
from fieldstudy.fieldwork.review import accept
from tests.support.field import FieldPhone, upload
from tests.support.phones import wav

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def old_bundle(phone):
    """Two people, of whom the second will withdraw."""
    for words in ("প্রথম জনের কথা", "দ্বিতীয় জনের কথা"):
        phone.walk_in()
        phone.answer(phone.items[0], biased="yes")
        phone.example(words, audio=wav())
        phone.queue("viewing", skit="school")
        phone.queue("note", text="একটু দেরিতে এসেছেন")
    return phone.bundle()


def traces(study, settings):
    """Whose things there are, and how many audio files."""
    tables = (study.answers, study.clips, study.contributions, Viewing.objects, Note.objects)
    codes = {code for table in tables for code in table.values_list("participant__code", flat=True)}
    return codes, len(list(settings.MEDIA_ROOT.rglob("*.wav")))


def card_link(researcher, code):
    return re.search(f'data-card="{code}" data-link="([^"]+)"', researcher.get("/s/village/field/1/cards/").text)[1]


def test_a_withdrawal_erases_examples_and_their_items_and_no_old_bundle_brings_them_back(
    researcher, study, settings, old_bundle
):
    upload(study, old_bundle)
    for example in study.contributions.all():
        accept(contribution=example, text=example.text, by=None)

    researcher.post("/s/village/field/withdraw/", {"code": "১-১-০২", "asked": "on"})
    receipt = upload(study, old_bundle).receipt

    assert traces(study, settings) == ({"F1-1-01"}, 1)
    assert [item.text for item in study.items.filter(batch__method="community")] == ["প্রথম জনের কথা"]
    assert (receipt["answers"], receipt["of_answers"], receipt["clips"], receipt["of_clips"]) == (1, 2, 1, 2)


def test_a_withdrawal_on_another_phone_holds_though_it_arrives_first(study, settings, session, old_bundle):
    other = FieldPhone.enrolled(session)
    other.take_card("F1-1-02")
    other.queue("withdrawal")

    upload(study, other.bundle())
    upload(study, old_bundle)

    assert traces(study, settings) == ({"F1-1-01"}, 1)


def test_the_secret_on_a_card_withdraws_its_holder_from_their_own_phone(
    researcher, client, study, settings, old_bundle
):
    upload(study, old_bundle)
    link = card_link(researcher, "F1-1-02")
    client.logout()

    assert "মুছে দেব?" in client.get(link).text
    assert traces(study, settings) == ({"F1-1-01", "F1-1-02"}, 2)
    assert "have been erased" in client.post(link).text
    assert traces(study, settings) == ({"F1-1-01"}, 1)


def test_knowing_someones_code_is_not_enough(researcher, client, study, settings, old_bundle):
    upload(study, old_bundle)
    my_own = card_link(researcher, "F1-1-01")
    assert "Tick the box" in researcher.post("/s/village/field/withdraw/", {"code": "F1-1-02"}).text
    client.logout()

    assert client.post(my_own.replace("F1-1-01", "F1-1-02")).status_code == 404
    assert client.post("/s/village/field/withdraw/", {"code": "F1-1-02", "asked": "on"}).status_code == 302
    assert traces(study, settings) == ({"F1-1-01", "F1-1-02"}, 2)


def test_a_withdrawal_deletes_bundles_that_were_left_on_the_server(researcher, study, old_bundle):
    left = take_file(study=study, file=io.BytesIO(old_bundle[:-9]), name="cut", size=len(old_bundle), by=None)
    study.bundles.update(touched_at=timezone.now() - timedelta(hours=1))

    researcher.post("/s/village/field/withdraw/", {"code": "F1-1-02", "asked": "on"})

    assert not left.path.exists()


def test_a_recording_that_was_moved_goes_when_its_real_speaker_withdraws(study, settings, phone):
    phone.walk_in()
    misfiled = phone.example(audio=wav())
    upload(study, phone.bundle())
    phone.walk_in()
    phone.queue("removal", person=None, of=misfiled["id"])
    phone.queue("example", clip=misfiled["clip"])
    phone.sync()
    assert study.contributions.get().participant.code == "F1-1-02"

    phone.queue("withdrawal")
    phone.sync()

    assert traces(study, settings) == (set(), 0)


def test_the_upgrade_gives_a_moved_examples_recording_to_its_speaker(study, settings, phone):
    phone.walk_in()
    phone.example(audio=wav())
    phone.walk_in()
    upload(study, phone.bundle())
    speaker = study.participants.get(code="F1-1-02")
    study.contributions.update(participant=speaker)  # As release 1.0.0 left a move.
    study.clip_claims.all().delete()

    migration = import_module("fieldstudy.fieldwork.migrations.0003_recordings_follow_examples")
    migration.refile_moved(apps, SimpleNamespace(connection=connection))

    assert (study.clips.get().participant, study.clip_claims.get().participant) == (speaker, speaker)
