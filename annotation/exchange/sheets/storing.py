"""A sheet's rows as records, some hundreds at a time, and what became of each."""

from typing import Any, NamedTuple

from annotation.cards import DoubtfulCode
from annotation.design.values import check_values
from annotation.exchange.sheets.cells import status_of, values_in
from annotation.exchange.sheets.consents import Consents, Said
from annotation.exchange.sheets.ledger import Ledger, Record
from annotation.exchange.sheets.lookup import Items, People, Wording, as_it_was_read, loose, short_hash
from annotation.exchange.sheets.outcome import MOST_NAMED, ImportedAnswers, some
from annotation.exchange.sheets.reading import CONSENT_COLUMN, SheetRow
from annotation.models.answers import Outcome
from annotation.models.sheets import AnswerSheet
from annotation.models.studies import Study
from annotation.records.delivery import Receipt
from annotation.records.pooling import pool_of
from annotation.records.receiving import hold, receive
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.files.values import is_missing, parse_yes_no

CHANGED = Message(
    "it has changed since an earlier upload; the first answer stands, and this one waits for a researcher"
)
_GONE = Message("its annotator has withdrawn, or the answer was erased")


class Answered(NamedTuple):
    row: int
    record: Record
    doubt: str


class Storer:
    """With `dry_run` it counts the same, and writes nothing."""

    def __init__(self, study: Study, *, version: int, via: str, sheet: AnswerSheet | None, dry_run: bool) -> None:
        self.result = ImportedAnswers(dry_run=dry_run)
        self._study, self._version, self._via, self._pool = study, version, via, pool_of(study)
        self._items, self._people, self._ledger = Items(study), People(study), Ledger(sheet)
        self._consents = Consents(study, self._people, self._ledger)
        self._said: dict[str, list[int]] = {}
        self._tried: dict[str, list[Any]] = {}
        self._unconsented: set[str] = set()

    def take(self, rows: list[SheetRow], *, session_key: str = "") -> None:
        self.result.rows += len(rows)
        groups: dict[tuple[str, str], list[Answered]] = {}
        for one in self._answers_in(rows):
            # An answer belongs to the field session at which its person was enrolled.
            key = session_key or self._people.sessions.get(one.record["person"], "")
            groups.setdefault((key, one.doubt), []).append(one)
        for (key, doubt), answers in groups.items():
            self._deliver(answers, session_key=key, doubt=doubt)

    def finish(self) -> ImportedAnswers:
        result, settled = self.result, self._consents.settle(via=self._via, dry_run=self.result.dry_run)
        result.consents, result.new_people = settled.recorded, self._people.newcomers
        for row, code in settled.held.items():
            result.held.add(row, Message("{code} had said no to publishing; a yes waits for a researcher", code=code))
        result.warnings += settled.warnings
        if self._unconsented:
            said = Message("No consent was recorded from the held rows of {names}.", names=some(self._unconsented))
            result.warnings.append(said)
        for typed, code in list((self._items.guesses | self._people.guesses).items())[:MOST_NAMED]:
            result.warnings.append(Message("“{typed}” was read as {code}.", typed=typed, code=code))
        for rows in (result.rejected, result.held):
            rows.listed.sort(key=lambda entry: entry["row"])
        return result

    def _answers_in(self, rows: list[SheetRow]) -> list[Answered]:
        located = []
        for row in rows:
            try:
                if row.problem:
                    raise UserError(row.problem)
                if not row.gives_only_consent:
                    located.append((row, self._items.find(row.item, source=row.source, text=row.text)))
                elif not row.doubt:
                    self._note_consent(row, self._people.find(row.annotator))
            except UserError as error:
                self._reject(row, error)
        contents, answers = Items.contents({item for _, item in located}), []
        for row, item in located:
            try:
                answers.append(self._answered(row, self._answer(row, item, contents[item])))
            except UserError as error:
                self._reject(row, error)
        return answers

    def _reject(self, row: SheetRow, error: UserError) -> None:
        self.result.rejected.add(row.number, error.message)
        # Someone's "no" holds though the answer beside it cannot be used.
        if parse_yes_no(row.publish) is False and not row.doubt and (uid := self._people.known(row.annotator)):
            self._note_consent(row, uid)

    def _answer(self, row: SheetRow, item: int, wordings: list[Wording]) -> Record:
        version = self._version_of(row)
        design, wording = self._pool.designs[version], as_it_was_read(wordings, revision=row.revision, text=row.text)
        status = status_of(design.questions[0], row.cells.get(design.questions[0].name))
        answer = {"kind": "answer", "item": item, "version": version, "values": {}}
        answer |= {"status": str(status), "how": "alone" if row.exported else "entered", **row.more}
        answer |= {"revision": wording.revision} if len(wordings) > 1 else {}
        if answer["status"] == Outcome.ANSWERED:
            given = values_in(row.cells, self._pool, version, text=wording.text, exported=row.exported)
            answer["values"] = check_values(design, given, text=wording.text, shown=wording.shown)
        _publishes(row)
        return answer

    def _answered(self, row: SheetRow, answer: Record) -> Answered:
        try:
            uid, doubt = self._people.find(row.annotator, item=answer["item"], vouched=row.exported), row.doubt
        except DoubtfulCode as error:
            uid, doubt = error.uid, error.message
        if not doubt:
            self._note_consent(row, uid)
            return Answered(row.number, answer | {"person": uid, "id": row.id or self._id_for(uid, answer)}, "")
        if row.agreed or _publishes(row) is not None:
            self._unconsented.add(row.annotator.strip())
        said = short_hash(row.submission, loose(row.annotator), answer["item"], answer["status"], answer["values"])
        return Answered(row.number, answer | {"person": uid, "id": f"doubt-{said}"}, doubt)

    def _id_for(self, uid: str, answer: Record) -> str:
        """One for each person and item. Another answer of theirs in the same file is kept too, and does not count."""
        pair = short_hash(uid, answer["item"])
        said, content = self._said.setdefault(pair, []), hash(repr((answer["status"], answer["values"])))
        if content not in said:
            said.append(content)
        return f"sheet-{pair}-{said.index(content)}"

    def _version_of(self, row: SheetRow) -> int:
        return row.version if row.version in self._pool.designs else self._version

    def _note_consent(self, row: SheetRow, uid: str) -> None:
        if (publish := _publishes(row)) is not None or row.agreed:
            self._consents.note(uid, Said(row.number, self._version_of(row), publish))

    def _deliver(self, answers: list[Answered], *, session_key: str, doubt: str) -> None:
        earlier = self._study.answers.filter(record_id__in=[one.record["id"] for one in answers])
        fields = ("item", "status", "version", "values")
        stored = {record_id: self._gist(*said) for record_id, *said in earlier.values_list("record_id", *fields)}
        known = self._tried if self.result.dry_run else {}
        known |= stored
        new: list[Answered] = []
        changed: list[Answered] = []
        repeated = []
        for one in answers:
            said, record_id = self._gist(*(one.record[name] for name in fields)), one.record["id"]
            # Compared here, since the same row makes another record once a new questionnaire is out.
            if record_id in known and (doubt or known[record_id] == said):
                repeated.append(record_id)
            else:
                (changed if record_id in known else new).append(one)
                if not doubt:
                    known.setdefault(record_id, said)
        self.result.duplicates += len(repeated)
        self._ledger.repeats(repeated)
        self._count(new, self._send(new, session_key, doubt), doubt)
        self._count(changed, self._send(changed, session_key, CHANGED), CHANGED)

    def _gist(self, item: int, status: str, version: int, values: dict[str, Any]) -> list[Any]:
        return [item, status, self._pool.pooled(version, values)]

    def _send(self, answers: list[Answered], session_key: str, doubt: str) -> Receipt:
        records = [one.record for one in answers]
        if self.result.dry_run or not records:
            return Receipt(dropped=[record["id"] for record in records if record["person"] in self._people.withdrawn])
        self._ledger.brings(records, id_is_taken=doubt is CHANGED)
        people = [new for record in records for new in self._people.enrolment(record["person"])]
        if not doubt:
            return receive(study=self._study, records=people + records, via=self._via, session_key=session_key)
        if people:
            receive(study=self._study, records=people, via=self._via, session_key=session_key)
        return hold(study=self._study, records=records, reason=doubt, via=self._via)

    def _count(self, answers: list[Answered], receipt: Receipt, doubt: str) -> None:
        for row, record, _ in answers:
            if record["id"] in receipt.dropped:
                self.result.rejected.add(row, _GONE)
            elif reason := doubt or receipt.held.get(record["id"]):
                self.result.held.add(row, reason)
            else:
                self.result.added += 1


def _publishes(row: SheetRow) -> bool | None:
    if is_missing(row.publish):
        return None
    if (said := parse_yes_no(row.publish)) is None:
        raise UserError('"{text}" under "{name}" is not yes or no', text=row.publish[:40], name=CONSENT_COLUMN)
    return said
