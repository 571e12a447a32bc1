"""Keeps pictures out of recordings. An iPhone that is asked for sound opens its camera, and nobody consented to film.

MP4, QuickTime and 3GP, which cameras write, are rebuilt around their sound. Any other film is refused.
"""

import re
import struct
from collections.abc import Iterator
from itertools import accumulate, islice, repeat

from mtbias.errors import UserError

_BOXED = re.compile(rb"....(?:ftyp|moov|mdat|wide)", re.DOTALL)
_VIDEO_TRACK = re.compile(rb"hdlr\0{4}(?:\0{4}|mhlr)vide")
_OTHER_FILMS = re.compile(
    rb"RIFF....AVI |FLV\x01|OggS.{0,4000}\x80theora"
    rb"|\0\0\x01\xba|(?:G.{187}){5}"  # MPEG streams
    rb"|0&\xb2u.{0,9000}\xc0\xef\x19\xbc",  # Windows Media with a video stream
    re.DOTALL,
)
_MATROSKA, _FIRST_FRAMES = b"\x1a\x45\xdf\xa3", b"\x1f\x43\xb6\x75"


class HasVideo(UserError):
    """A film whose sound cannot be taken out of it."""


def sound_only(content: bytes) -> bytes:
    """The file as it came if it has no video track, else its sound alone."""
    if _BOXED.match(content):
        # A film that was cut short has its frames, but not the list of tracks at its end.
        cut_short = content[4:12] == b"ftypqt  " and b"moov" not in content
        if not (cut_short or _VIDEO_TRACK.search(content)):
            return content
        try:
            return _rebuilt(memoryview(content))
        except (LookupError, ValueError, struct.error):
            pass
    elif content.startswith(_MATROSKA):
        if not re.search(rb"V_[A-Z]{2}", content.partition(_FIRST_FRAMES)[0]):
            return content
    elif not _OTHER_FILMS.match(content):
        return content
    raise HasVideo("This file is a video. Use a recording of sound alone.")


def _boxes(data: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    while len(data) >= 8:
        (size, kind), head = struct.unpack_from(">I4s", data), 8
        if size == 1:
            (size,), head = struct.unpack_from(">Q", data, 8), 16
        size = size or len(data)
        if not head <= size <= len(data):
            raise ValueError("a box does not fit")
        yield kind, data[head:size]
        data = data[size:]


def _inside(data: memoryview, *path: bytes) -> memoryview:
    for kind in path:
        data = dict(_boxes(data))[kind]
    return data


def _box(kind: bytes, *parts: bytes | memoryview) -> bytes:
    body = b"".join(parts)
    return struct.pack(">I4s", len(body) + 8, kind) + body


def _numbers(table: memoryview, form: str = "I", columns: int = 1) -> tuple[int, ...]:
    """What follows a table's count of rows."""
    (rows,) = struct.unpack_from(">I", table, 4)
    return struct.unpack_from(f">{rows * columns}{form}", table, 8)


def _chunks(film: memoryview, tables: dict[bytes, memoryview]) -> Iterator[memoryview]:
    """The stretches of the file that hold one track's samples."""
    starts = _numbers(tables[b"co64"], "Q") if b"co64" in tables else _numbers(tables[b"stco"])
    (each,) = struct.unpack_from(">I", tables[b"stsz"], 4)
    if each == 1 or not starts:
        raise ValueError("the tables do not give the samples' sizes")
    sizes = iter(_numbers(tables[b"stsz"][4:])) if not each else repeat(each)
    runs = _numbers(tables[b"stsc"], columns=3)
    changes, samples, left = dict(zip(runs[::3], runs[1::3], strict=True)), 0, len(film)
    for number, start in enumerate(starts, start=1):
        samples = changes.get(number, samples)
        size = each * samples or sum(islice(sizes, samples))
        left -= size
        if left < 0 or start + size > len(film):
            raise ValueError("a chunk does not fit")
        yield film[start : start + size]


def _rebuilt(film: memoryview) -> bytes:
    """Only what playing needs is copied, so the place where it was filmed is left behind too."""
    movie = _inside(film, b"moov")
    tracks = [body for kind, body in _boxes(movie) if kind == b"trak"]
    sounds = [track for track in tracks if bytes(_inside(track, b"mdia", b"hdlr")[8:12]) == b"soun"]
    # A copy, since its table of offsets is written over.
    track = memoryview(bytearray(sounds[0]))
    tables = dict(_boxes(_inside(track, b"mdia", b"minf", b"stbl")))
    chunks = list(_chunks(film, tables))
    brand = _box(b"ftyp", dict(_boxes(film)).get(b"ftyp", b"qt  \0\0\0\0"))
    starts = accumulate(map(len, chunks[:-1]), initial=len(brand) + 8)
    offsets, form = (tables[b"co64"], "Q") if b"co64" in tables else (tables[b"stco"], "I")
    struct.pack_into(f">{len(chunks)}{form}", offsets, 8, *starts)
    kept = (_box(kind, body) for kind, body in _boxes(track) if kind in (b"tkhd", b"edts", b"mdia"))
    header = _box(b"mvhd", _inside(movie, b"mvhd"))
    return brand + _box(b"mdat", *chunks) + _box(b"moov", header, _box(b"trak", *kept))
