from itertools import islice

from django.db import migrations
from django.db.models import Q

AMOUNTS = ("for_attending", "for_answer", "for_recording")


def move_rates(apps, schema_editor):
    """Release 1.0.0 paid only at field sessions, so its rates stay theirs alone."""
    database = schema_editor.connection.alias
    rates, kept = (apps.get_model("annotation", name).objects.using(database) for name in ("Rate", "KeptRate"))
    for usual in apps.get_model("fieldwork", "FieldStudy").objects.using(database).select_related("study"):
        amounts = {name: getattr(usual, name) for name in AMOUNTS}
        if any(amounts.values()) or usual.currency != "৳":
            where = {"study_id": usual.study_id, "since": usual.study.created_at}
            rates.create(**where, scope="field", currency=usual.currency, **amounts)
    for session in apps.get_model("fieldwork", "FieldSession").objects.using(database).filter(kept_rates__isnull=False):
        rate = rates.create(study_id=session.study_id, scope="session", **session.kept_rates)
        kept.create(study_id=session.study_id, session_key=session.key, rate=rate.key)


def credit_work(apps, schema_editor):
    database = schema_editor.connection.alias
    credit, account = (apps.get_model("annotation", name) for name in ("Credit", "Account"))

    def credits():
        own = Q(participant__session_key__gt="") | Q(participant__kind="phone", via__in=["sync", "form"])
        answers = apps.get_model("annotation", "Answer").objects.using(database)
        answers = answers.filter(own, current=True, status="answered").exclude(how="group").order_by("pk")
        columns = ("study", "participant__uid", "item", "values", "record_id", "seq")
        for study, uid, item, values, record, seq in answers.values_list(*columns).iterator():
            recordings = sum(isinstance(value, dict) and bool(value.get("clip")) for value in values.values())
            counts = {"answers": 1, "recordings": recordings}
            yield credit(study_id=study, person=uid, task=str(item), record=record, seq=seq or 0, **counts)
        examples = apps.get_model("fieldwork", "Contribution").objects.using(database).filter(answer=None)
        for study, uid, record, clip in examples.values_list("study", "participant__uid", "record_id", "clip"):
            counts = {"answers": int(not clip), "recordings": int(bool(clip))}
            yield credit(study_id=study, person=uid, task=f"example:{record}", record=record, **counts)

    pending = credits()
    while some := list(islice(pending, 2000)):
        credit.objects.using(database).bulk_create(some, ignore_conflicts=True)
    # Their work was never counted, and an old bundle must not add it now.
    for person in apps.get_model("annotation", "Participant").objects.using(database).exclude(withdrawn_at=None):
        if person.session_key or person.kind == "phone":
            known_as = {"person": person.uid, "code": person.code, "session_key": person.session_key}
            account.objects.using(database).create(
                study_id=person.study_id, left_at=person.withdrawn_at, closed=True, **known_as
            )


class Migration(migrations.Migration):
    dependencies = [("annotation", "0021_one_ledger"), ("fieldwork", "0003_recordings_follow_examples")]

    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in (move_rates, credit_work)]
