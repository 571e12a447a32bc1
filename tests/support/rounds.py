"""A study with crowd answers, some of whose items have gone to experts."""

import io
import zipfile

import pyarrow.parquet

from annotation.models.translation import Derivation
from annotation.records.receiving import receive
from annotation.rounds.sending import send_to_experts
from annotation.studies.creating import create_study
from tests.support.designs import design, question
from tests.support.fixtures import add_texts, consent_record, give

BIASED = question("biased", options=("yes", "no", "unsure"))
WHOM = question("whom", "multi", ("women", "men"), when={"question": "biased", "values": ["yes"]})
WHY = question("why", "text", optional=True)


class TwoRounds:
    """Five items. The crowd says yes to the first three, against women, and no to the rest; all five are sent."""

    def __init__(self, by=None):
        self.study = create_study(slug="village", template="blank", design=design(BIASED, WHOM, WHY), by=by)
        self.items, self._consents = add_texts(self.study), {}
        for place, item in enumerate(self.items):
            for person in ("rina", "mala"):
                give(item, person, **({"biased": "yes", "whom": ["women"]} if place < 3 else {"biased": "no"}))
        for person in ("rina", "mala"):
            self.consent(self.study, person)
        self.experts = send_to_experts(study=self.study, by=by).experts

    def copy(self, place):
        return Derivation.objects.get(parent=self.items[place], to_experts=True).item

    def expert(self, place, person="nasrin", **values):
        participant = give(self.copy(place), person, **values)
        if (self.experts.pk, person) not in self._consents:
            self.consent(self.experts, person)
        return participant

    def consent(self, study, person, **fields):
        record = consent_record(person, supersedes=self._consents.get((study.pk, person)), **fields)
        phone = study.phones.get_or_create(token_hash=f"phone of {person} in {study.pk}")[0]
        study.participants.get(uid=person).phones.add(phone)
        assert receive(study=study, records=[record], via="sync", phone=phone).stored
        self._consents[study.pk, person] = record["id"]

    def labels(self):
        return list(self.study.items.order_by("pk").values_list("label", flat=True))


def opened(release):
    """Its files by name, its items by text, and its answers."""
    with release.file.open("rb") as file, zipfile.ZipFile(file) as archive:
        files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    tables = {
        name: pyarrow.parquet.read_table(io.BytesIO(content)).to_pylist()
        for name, content in files.items()
        if name.endswith(".parquet")
    }
    answers, _ = tables.pop("data/answers.parquet"), tables.pop("data/scores.parquet", None)
    return files, {row["text"]: row for rows in tables.values() for row in rows}, answers
