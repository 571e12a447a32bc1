"""Reading a bundle. Phones in the field may run an old client, so every later release must read format 1."""

import hashlib
import json
import struct
from collections.abc import Iterator
from typing import Annotated, Any, BinaryIO, TypeVar

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey
from pydantic import BaseModel, Field, StringConstraints, ValidationError

from annotation.records.shapes import Id
from mtbias.errors import UserError
from mtbias.messages import Message

MAGIC = b"UTHANBDL"
FORMAT = 1
LARGEST_HEADER = 4096
LARGEST_PART = 64 * 2**20
MOST_RECORDS = 100_000
MOST_CLIPS = 20_000
_CHECKSUM = 16

Key = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


class Header(BaseModel):
    """The one part that is not sealed: which keys open the rest."""

    study_key: Key
    phone_key: Key
    nonce: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]


class ListedClip(BaseModel):
    id: Id
    person: Id
    included: bool


class Manifest(BaseModel):
    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    records: Annotated[list[Any], Field(max_length=MOST_RECORDS)]
    clips: Annotated[list[ListedClip], Field(max_length=MOST_CLIPS)]


Part = TypeVar("Part", Header, Manifest)


def public_key(secret_key: str) -> str:
    return bytes(PrivateKey(bytes.fromhex(secret_key)).public_key).hex()


def read_header(file: BinaryIO) -> Header:
    file.seek(0)
    start = file.read(len(MAGIC) + 2)
    if not start:
        raise UserError("The file is empty. Copy it from the phone again.")
    if not start.startswith(MAGIC) or len(start) < len(MAGIC) + 2:
        raise UserError("This is not a bundle. A bundle is saved by a facilitator's phone, and ends in .uthan.")
    if (version := int.from_bytes(start[len(MAGIC) :])) != FORMAT:
        raise UserError(
            "The bundle is damaged or too new: it says format {n}, and this Uthan reads {m}.", n=version, m=FORMAT
        )
    return _parse(Header, _read_part(file, 0, LARGEST_HEADER))


class Reader:
    """An opened bundle. Making one checks the whole file, so that nothing is imported from a bad one."""

    def __init__(self, file: BinaryIO, *, secret_key: str) -> None:
        self._file = file
        self.header = read_header(file)
        if self.header.study_key != public_key(secret_key):
            raise UserError("The bundle was sealed for another study, or another installation of Uthan.")
        try:
            self._box = Box(PrivateKey(bytes.fromhex(secret_key)), PublicKey(bytes.fromhex(self.header.phone_key)))
        except CryptoError:
            raise UserError("The bundle does not name a real phone's key.") from None
        self.manifest = _parse(Manifest, self._open_part(1))
        self._first_clip = file.tell()
        for _ in self.clips():
            pass
        if file.read(1):
            raise UserError("The bundle is damaged: something follows its last part. Copy it from the phone again.")

    def clips(self) -> Iterator[tuple[ListedClip, bytes]]:
        """The recordings that it holds, one in memory at a time."""
        self._file.seek(self._first_clip)
        included = (clip for clip in self.manifest.clips if clip.included)
        for number, clip in enumerate(included, start=2):
            yield clip, self._open_part(number)

    def _open_part(self, number: int) -> bytes:
        # The part's number is in its nonce, so parts cannot be reordered, or borrowed from another bundle.
        nonce = bytes.fromhex(self.header.nonce) + number.to_bytes(8)
        try:
            return self._box.decrypt(_read_part(self._file, number, LARGEST_PART), nonce)
        except CryptoError:
            raise UserError(
                "Part {n} of the bundle was altered, or not sealed by the phone it names.", n=number
            ) from None


def _read_part(file: BinaryIO, number: int, largest: int) -> bytes:
    (size,) = struct.unpack(">I", _read_exactly(file, 4, number))
    if size > largest:
        raise UserError(
            "The bundle is damaged or oversized: part {n} claims {m:,} bytes, over {k:,}.", n=number, m=size, k=largest
        )
    content = _read_exactly(file, size, number)
    if _read_exactly(file, _CHECKSUM, number) != hashlib.sha512(content).digest()[:_CHECKSUM]:
        raise UserError("The bundle is damaged: part {n} fails its checksum. Copy it from the phone again.", n=number)
    return content


def _read_exactly(file: BinaryIO, size: int, number: int) -> bytes:
    content = file.read(size)
    if len(content) < size:
        raise UserError("The bundle is cut short in part {n}. Copy it from the phone again.", n=number)
    return content


def _parse(shape: type[Part], content: bytes) -> Part:
    name = Message("header") if shape is Header else Message("manifest")
    try:
        return shape.model_validate(json.loads(content))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise UserError(
            "The bundle's {part} is wrong at `{place}`: {detail}.", part=name, place=place, detail=problem["msg"]
        ) from None
    except (ValueError, RecursionError):
        raise UserError("The bundle's {part} is not readable as JSON.", part=name) from None
