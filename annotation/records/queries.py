"""The statements that every sync runs, as SQL: the ORM takes ten times longer to build one than it takes to run."""

import json
from collections.abc import Collection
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


def version_digests(study: Study) -> list[tuple[int, str]]:
    sql = "SELECT version, digest FROM annotation_questionnaire WHERE study_id = %s ORDER BY version DESC"
    return _run(sql, [study.pk])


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


def responses_to(item_ids: Collection[int]) -> list[Response]:
    """In the order received."""
    own = ", ".join(f'answer."{name}"' for name in Response._fields[:-1])
    sql = f"""SELECT {own}, person.excluded
        FROM annotation_answer answer JOIN annotation_participant person ON person.id = answer.participant_id
        WHERE answer.item_id {_among(item_ids)} ORDER BY answer.id"""
    return list(map(Response._make, _run(sql, item_ids)))


def set_counts(item_ids: Collection[int], seen: int, people: int, needs: int, label: str, disputed: bool) -> None:
    sql = f"""UPDATE annotation_item SET seen = %s, people = %s, needs = %s, label = %s, disputed = %s
        WHERE id {_among(item_ids)}"""
    _run(sql, [seen, people, needs, label, disputed, *item_ids])


def note_sync(participant_ids: Collection[int]) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    _run(
        f"UPDATE annotation_participant SET synced_at = %s WHERE id {_among(participant_ids)}", [now, *participant_ids]
    )
