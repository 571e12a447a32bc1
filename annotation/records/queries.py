"""The statements that every sync runs, as SQL: the ORM takes ten times longer to build one than it takes to run."""

import json
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from annotation.models.people import Participant, Phone
from annotation.models.studies import Study


class LockedItem(NamedTuple):
    id: int
    study_id: int
    text: str
    shown: dict[str, Any]
    needs: int
    wanted: int | None
    decision: str
    retired: bool
    revision: int
    asked_from: int
    seen: int


class VersionRow(NamedTuple):
    version: int
    digest: str
    identities: str
    set_aside: bool


class Flags(NamedTuple):
    """The derived columns of an answer."""

    current: bool
    counted: bool
    fresh: bool
    first: str


class Response(NamedTuple):
    id: int
    item_id: int
    record_id: str
    participant_id: int
    supersedes: str
    may_move: bool
    status: str
    how: str
    version: int
    first: str
    current: bool
    counted: bool
    excluded: bool
    fresh: bool = True
    revision: int = 0
    stored: str = "{}"
    via: str = ""
    seq: int | None = None

    @property
    def values(self) -> dict[str, Any]:
        return _parsed(self.stored)

    @property
    def flags(self) -> Flags:
        return Flags(self.current, self.counted, self.fresh, self.first)


_parsed = lru_cache(maxsize=4096)(json.loads)


def _run(sql: str, params: Collection[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, list(params))
        return cursor.fetchall() if cursor.description else []


def _among(values: Collection[Any]) -> str:
    return f"IN ({', '.join(['%s'] * len(values)) or 'NULL'})"


def _locked_in_order() -> str:
    """In one order, so that two syncs do not deadlock. A transaction on SQLite has the whole database already."""
    return "ORDER BY id FOR NO KEY UPDATE" if connection.vendor == "postgresql" else "ORDER BY id"


def phone_by_hash(token_hash: str) -> Phone | None:
    for phone in Phone.objects.raw("SELECT * FROM annotation_phone WHERE token_hash = %s", [token_hash]):
        phone.study = Study.objects.raw("SELECT * FROM annotation_study WHERE id = %s", [phone.study_id])[0]
        return phone
    return None


def versions_of(study: Study) -> list[VersionRow]:
    """The latest first."""
    sql = """SELECT version, digest, CAST(identities AS TEXT), set_aside FROM annotation_questionnaire
        WHERE study_id = %s ORDER BY version DESC"""
    return list(map(VersionRow._make, _run(sql, [study.pk])))


def version_digests(study: Study) -> list[tuple[int, str]]:
    return [(row.version, row.digest) for row in versions_of(study)]


def lock_participants(study: Study, uids: Collection[str], phone: Phone | None) -> list[tuple[Participant, bool]]:
    """Each with whether it has used this phone."""
    sql = f"""SELECT *, EXISTS (
            SELECT 1 FROM annotation_participant_phones WHERE participant_id = person.id AND phone_id = %s
        ) AS linked
        FROM annotation_participant person WHERE study_id = %s AND uid {_among(uids)} {_locked_in_order()}"""
    found = Participant.objects.raw(sql, [phone and phone.pk, study.pk, *uids])
    return [(participant, bool(participant.__dict__["linked"])) for participant in found]


def known_digests(study: Study, ids: Collection[str]) -> dict[str, str]:
    """The digest of each id that was stored before; empty for one that was erased."""
    wanted = f"WHERE study_id = %s AND record_id {_among(ids)}"
    sql = f"""SELECT record_id, digest FROM annotation_answer {wanted}
        UNION ALL SELECT record_id, digest FROM annotation_entry {wanted}"""
    return dict(_run(sql, [study.pk, *ids] * 2))


def lock_items(ids: Collection[int]) -> list[LockedItem]:
    sql = f"SELECT {', '.join(LockedItem._fields)} FROM annotation_item WHERE id {_among(ids)} {_locked_in_order()}"
    return [LockedItem(pk, study, text, json.loads(shown), *rest) for pk, study, text, shown, *rest in _run(sql, ids)]


def responses_to(item_ids: Collection[int], people: Collection[int] | None = None) -> list[Response]:
    """In the order received; with `people`, theirs alone."""
    columns = {name: f'answer."{name}"' for name in Response._fields}
    columns |= {"excluded": "person.excluded", "stored": 'CAST(answer."values" AS TEXT)'}
    theirs = "" if people is None else f"AND answer.participant_id {_among(people)}"
    sql = f"""SELECT {", ".join(columns.values())}
        FROM annotation_answer answer JOIN annotation_participant person ON person.id = answer.participant_id
        WHERE answer.item_id {_among(item_ids)} {theirs} ORDER BY answer.id"""
    return list(map(Response._make, _run(sql, [*item_ids, *(people or ())])))


def corrected_among(item_ids: Collection[int]) -> list[int]:
    """Those of these items on which some answer replaces another."""
    sql = f"SELECT DISTINCT item_id FROM annotation_answer WHERE item_id {_among(item_ids)} AND supersedes > ''"
    return [item for (item,) in _run(sql, item_ids)]


def people_in_moves(item_ids: Collection[int]) -> set[int]:
    """Those from whom, or to whom, an answer to one of these items was moved."""
    sql = f"""SELECT later.participant_id, earlier.participant_id FROM annotation_answer later
        JOIN annotation_answer earlier ON earlier.study_id = later.study_id AND earlier.record_id = later.supersedes
        WHERE later.item_id {_among(item_ids)} AND later.supersedes > ''
        AND earlier.participant_id <> later.participant_id"""
    return {person for row in _run(sql, item_ids) for person in row}


def tallies_of(item_ids: Collection[int], *, but: Collection[int]) -> dict[int, tuple[int, Counter[str]]]:
    """By item: how many other people have dealt with today's first question, and the votes of those who count."""
    left_out = "EXISTS (SELECT 1 FROM annotation_participant WHERE id = participant_id AND excluded)"
    sql = f"""SELECT item_id, counted, "first", COUNT(*) FROM annotation_answer
        WHERE item_id {_among(item_ids)} AND participant_id NOT {_among(but)}
        AND fresh = TRUE AND (counted OR (how <> 'group' AND NOT {left_out}))
        GROUP BY item_id, counted, "first" """
    seen, votes = Counter[int](), {item: Counter[str]() for item in item_ids}
    for item, counted, vote, people in _run(sql, [*item_ids, *but]):
        seen[item] += people
        if counted:
            votes[item][vote] += people
    return {item: (seen[item], votes[item]) for item in item_ids}


def set_counts(item_ids: Collection[int], seen: int, people: int, needs: int, label: str, disputed: bool) -> None:
    sql = f"""UPDATE annotation_item SET seen = %s, people = %s, needs = %s, label = %s, disputed = %s
        WHERE id {_among(item_ids)}"""
    _run(sql, [seen, people, needs, label, disputed, *item_ids])


def note_sync(participant_ids: Collection[int]) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    _run(
        f"UPDATE annotation_participant SET synced_at = %s WHERE id {_among(participant_ids)}", [now, *participant_ids]
    )
