"""No film is stored, and what is stored can be played, sought in and saved.

The files in recordings/ are ffmpeg's test pattern and a tone of 1.5 s; camera.mov also names a place.
"""

import base64
import random
import uuid
from contextlib import suppress
from pathlib import Path

import pytest

from annotation.answering.tracks import HasVideo, sound_only
from annotation.answering.voices import save_voice
from mtbias.errors import UserError
from tests.support.fixtures import member
from tests.support.phones import wav

FILM, WEB_FILM, MEMO = (
    (Path(__file__).parent / "recordings" / name).read_bytes() for name in ("camera.mov", "camera.webm", "memo.m4a")
)
_DECODE = """async (data) => {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    return [...(await new OfflineAudioContext(1, 1, 8000).decodeAudioData(bytes.buffer)).getChannelData(0)];
}"""


def upload(phone, content):
    uid = str(uuid.uuid4())
    assert phone.upload(uid, content) == (200, {"clip": uid, "offset": len(content), "done": True})
    return uid


def test_an_iphones_film_is_stored_without_its_pictures_or_its_place(study, phone):
    assert b"vide" in FILM and b"+23.81" in FILM
    upload(phone, FILM)
    clip = study.clips.get()
    with clip.file.open() as file:
        kept = file.read()
    assert b"vide" not in kept and b"+23.81" not in kept
    assert b"\0\0\x01\xb6" not in kept, "a frame of MPEG-4 begins so"
    assert clip.size == len(kept)


def test_the_sound_that_is_kept_is_the_films_own(page):
    whole, kept = (page.evaluate(_DECODE, base64.b64encode(one).decode()) for one in (FILM, sound_only(FILM)))
    assert kept == whole and len(kept) >= 12_000 and max(kept) > 0.05


@pytest.mark.parametrize("film", [WEB_FILM, FILM[: FILM.index(b"moov")], b"RIFF\0\0\0\0AVI LIST"], ids=range(3))
def test_a_film_that_cannot_be_parted_from_its_sound_is_not_stored_and_holds_up_nothing(study, phone, film):
    upload(phone, film)
    assert not study.clips.exists()


def test_a_researchers_film_is_refused_by_name(study):
    with pytest.raises(UserError, match="is a video"):
        save_voice(study=study, text="এক", content=WEB_FILM)


def test_sound_alone_is_kept_as_it_came():
    for sound in (MEMO, wav(), b"#!AMR\n<", WEB_FILM.replace(b"V_VP8", b"A_AAC")):
        assert sound_only(sound) == sound


def test_a_damaged_film_is_parted_or_refused_and_never_grows():
    chance, tables = random.Random(0), FILM.index(b"moov")
    for _ in range(2000):
        damaged = bytearray(FILM)
        for _ in range(3):
            damaged[chance.randrange(tables - 4, len(FILM))] = chance.choice([0, 1, 127, 255])
        with suppress(HasVideo):
            assert len(sound_only(bytes(damaged))) <= 2 * len(FILM)


@pytest.mark.parametrize(
    ("asked", "status", "part", "said"),
    [
        ("bytes=0-1", 206, slice(0, 2), "bytes 0-1/3391"),
        ("bytes=3000-", 206, slice(3000, None), "bytes 3000-3390/3391"),
        ("bytes=3000-9999", 206, slice(3000, None), "bytes 3000-3390/3391"),
        ("bytes=-10", 206, slice(-10, None), "bytes 3381-3390/3391"),
        ("bytes=3391-", 416, slice(0), "bytes */3391"),
        ("bytes=5-2", 200, slice(None), None),
        ("bytes=0-1,5-6", 200, slice(None), None),
    ],
)
def test_a_recording_is_served_by_ranges(client, study, phone, asked, status, part, said):
    client.force_login(member(study, "researcher"))
    reply = client.get(f"/s/{study.slug}/audio/clips/{upload(phone, MEMO)}", headers={"Range": asked})
    assert (reply.status_code, reply.get("Content-Range"), reply["Accept-Ranges"]) == (status, said, "bytes")
    assert reply.getvalue() == MEMO[part]


def test_a_recording_that_no_browser_plays_can_be_saved(client, study, phone):
    client.force_login(member(study, "researcher"))
    uid = upload(phone, b"#!AMR\n<")
    reply = client.get(f"/s/{study.slug}/audio/clips/{uid}?download")
    assert (reply["Content-Disposition"], reply.getvalue()) == (f'attachment; filename="{uid}.amr"', b"#!AMR\n<")
