"""Participants' clips and researchers' voices, on the server."""

import uuid

import pytest
from django.urls import reverse

from annotation.answering.voices import save_voice
from annotation.models.studies import Role
from annotation.records.withdrawal import withdraw
from mtbias.errors import UserError
from tests.support.fixtures import member
from tests.support.phones import HttpPhone, wav

CLIP = str(uuid.uuid4())
SOUND = wav()


def files(settings):
    return [path for root in (settings.MEDIA_ROOT, settings.UTHAN_CACHE) for path in root.rglob("*") if path.is_file()]


def test_pieces_sent_twice_or_out_of_turn_still_make_the_same_clip(study, phone, settings):
    offsets = [phone.upload(CLIP, SOUND, *part)[1]["offset"] for part in [(0, 4000), (0, 4000), (9000, 9500), (0, 0)]]
    assert offsets == [4000] * 4
    assert not study.clips.exists()
    for _ in range(2):
        assert phone.upload(CLIP, SOUND, 3000)[1] == {"clip": CLIP, "offset": len(SOUND), "done": True}
    assert study.clips.get().content_type == "audio/wav"
    assert [path.read_bytes() for path in files(settings)] == [SOUND]


def test_a_clip_without_consent_to_record_is_not_kept(invite, settings):
    phone = HttpPhone(invite.code)
    phone.enrol(record=False)
    phone.sync()
    assert phone.upload(CLIP, SOUND)[1]["done"]
    assert files(settings) == []


def test_withdrawal_erases_clips_and_pieces_and_no_late_upload_brings_them_back(
    study, phone, settings, django_capture_on_commit_callbacks
):
    phone.upload(CLIP, SOUND)
    phone.upload(str(uuid.uuid4()), SOUND, 0, 100)
    assert len(files(settings)) == 2
    with django_capture_on_commit_callbacks(execute=True):
        withdraw(participant=study.participants.get(), by=None)
    assert phone.upload(CLIP, SOUND)[1]["done"]
    assert (files(settings), study.clips.count()) == ([], 0)


def test_a_phone_cannot_send_a_clip_in_anothers_name_or_of_a_wrong_shape(invite, phone):
    stranger = HttpPhone(invite.code)
    stranger.sync()
    stranger.person = phone.person
    assert stranger.upload(CLIP, SOUND)[0] == 403
    assert phone.upload("..", SOUND)[0] == 400
    for query in ("size=2&offset=0", "size=9&offset=-1", "size=999999999&offset=0", "size=x&offset=0"):
        assert phone.request("PUT", f"/j/clips/{CLIP}?person={phone.person}&{query}", b"abc")[0] == 400


def test_only_researchers_hear_a_clip_and_never_as_a_page(client, study, phone):
    phone.upload(CLIP, b"<script>alert(1)</script>")
    address = reverse("clip", args=[study.slug, CLIP])
    assert client.get(address).status_code == 302
    client.force_login(member(study, Role.VIEWER))
    assert client.get(address).status_code == 403
    client.force_login(member(study, Role.RESEARCHER))
    response = client.get(address)
    assert (response["Content-Type"], response.getvalue()) == ("application/octet-stream", b"<script>alert(1)</script>")


def test_the_welcome_is_heard_before_joining_and_an_item_only_after(client, study, invite, phone, item):
    tag = phone.sync(news=True)["kit"]
    welcome = save_voice(study=study, text=study.design.welcome["bn"], content=SOUND)
    reading = save_voice(study=study, text=item.text, content=SOUND, item=item)
    assert phone.sync(pack=1, news=True)["kit"] != tag
    assert phone.items[0]["voices"] == {item.text: str(reading.pk)}
    assert client.get(f"/j/{invite.code}/kit").json()["voices"] == {welcome.text: str(welcome.pk)}

    assert client.get(f"/j/{invite.code}/voices/{welcome.pk}").getvalue() == SOUND
    assert client.get(f"/j/{invite.code}/voices/{reading.pk}").status_code == 404
    assert client.get(f"/j/voices/{welcome.pk}").status_code == 404
    assert client.get(f"/j/voices/{reading.pk}", headers={"Authorization": f"Bearer {phone.token}"}).getvalue() == SOUND


def test_a_new_recording_replaces_the_old_under_a_new_address(study, settings, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        old, new = (save_voice(study=study, text="হ্যাঁ", content=wav(seconds)) for seconds in (1, 2))
    assert old.pk != new.pk
    assert [path.read_bytes() for path in files(settings)] == [wav(2)]
    with pytest.raises(UserError, match="cannot play"):
        save_voice(study=study, text="না", content=b"not a sound")


def test_no_consent_on_record_is_not_a_refusal(study, invite):
    phone = HttpPhone(invite.code)
    phone.enrol(record=None)
    phone.sync()
    assert phone.upload(CLIP, SOUND)[1]["error"]["code"] == "no_consent"

    refusal = phone.queue("consent", version=1, take_part=True, record=False)
    phone.sync()
    later = phone.queue("consent", version=1, take_part=True, record=True, supersedes=refusal["id"])
    address = f"/j/clips/{CLIP}?person={phone.person}&size={len(SOUND)}&offset=0&consent={later['id']}"
    assert phone.request("PUT", address, SOUND)[0] == 409
    phone.sync()
    assert phone.request("PUT", address, SOUND)[1]["done"]
    assert study.clips.count() == 1
