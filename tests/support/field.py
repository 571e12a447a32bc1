"""A facilitator's phone without a browser. It seals bundles as docs/bundle-format.md says, with no code of Uthan's."""

import datetime
import hashlib
import io
import json
import os
import uuid

from nacl.public import Box, PrivateKey, PublicKey

from fieldstudy.fieldwork.bundles.uploads import queue_unpacking, take_file
from fieldstudy.fieldwork.planning import plan_session
from tests.support.fixtures import run_jobs
from tests.support.phones import HttpPhone


def plan(study, **fields):
    usual = {"place": "চর কাজলা", "date": datetime.date.today(), "facilitator": "রহিমা"}
    return plan_session(study=study, by=None, **usual | fields)


def part(content):
    return len(content).to_bytes(4) + content + hashlib.sha512(content).digest()[:16]


def seal(payloads, *, study_key, secret_key, phone_key=None):
    """The parts of a bundle, to be joined. `phone_key` is the one that it claims to come from."""
    nonce, box = os.urandom(16), Box(secret_key, PublicKey(bytes.fromhex(study_key)))
    header = {
        "study_key": study_key,
        "phone_key": phone_key or bytes(secret_key.public_key).hex(),
        "nonce": nonce.hex(),
    }
    sealed = [box.encrypt(one, nonce + at.to_bytes(8)).ciphertext for at, one in enumerate(payloads, start=1)]
    return [b"UTHANBDL\0\1", *map(part, [json.dumps(header).encode(), *sealed])]


class FieldPhone(HttpPhone):
    def __init__(self, session):
        super().__init__(code=None)
        self.session, self.key, self.joined = session, PrivateKey.generate(), True
        self.clips, self.cards = [], 0

    def brief(self, **fields):
        body = {"ticket": self.session.ticket, "public_key": bytes(self.key.public_key).hex(), "deal": True} | fields
        status, reply = self.request("POST", f"/j/field/{self.session.address}/briefing", json.dumps(body).encode())
        if "plan" in reply:
            self.plan, self.items = reply["plan"], reply["items"]
        return status, reply

    @classmethod
    def enrolled(cls, session):
        phone = cls(session)
        assert phone.brief()[0] == 200
        return phone

    def take_card(self, code):
        self.person = hashlib.sha512(f"{self.plan['salt']}:{code}".encode()).hexdigest()[:32]
        self.queue("person", code=code)

    def walk_in(self, record=True, publish=True):
        """Enrols the next person, and returns their code."""
        self.cards += 1
        code = f"F{self.plan['number']}-{self.plan['slot']}-{self.cards:02}"
        self.take_card(code)
        self.queue("consent", version=1, take_part=True, record=record, publish=publish)
        return code

    def example(self, text="", audio=None):
        clip = audio and str(uuid.uuid4())
        if audio:
            self.clips.append(({"id": clip, "person": self.person}, audio))
        return self.queue("example", text=text, clip=clip)

    def parts(self, left_out=0, **claims):
        """`left_out` is how many of the last recordings stay on the phone."""
        kept = len(self.clips) - left_out
        listed = [clip | {"included": at < kept} for at, (clip, _) in enumerate(self.clips)]
        manifest = json.dumps({"format": 1, "records": self.outbox, "clips": listed}).encode()
        payloads = [manifest, *(audio for _, audio in self.clips[:kept])]
        return seal(payloads, **{"study_key": self.plan["study_key"], "secret_key": self.key} | claims)

    def bundle(self, **options):
        return b"".join(self.parts(**options))


def upload(study, content):
    """The bundle's row, once its job has run."""
    bundle = queue_unpacking(
        take_file(study=study, file=io.BytesIO(content), name="day.uthan", size=len(content), by=None)
    )
    run_jobs()
    bundle.refresh_from_db()
    return bundle
