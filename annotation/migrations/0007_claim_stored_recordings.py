from django.db import migrations


def claim_recordings(apps, schema_editor):
    """Each recording goes to whoever gave the last answer that names it, which a facilitator may have moved."""
    database = schema_editor.connection.alias
    answers, clips, claims = (
        apps.get_model("annotation", name).objects.using(database) for name in ("Answer", "Clip", "ClipClaim")
    )
    last = {}
    for answer in answers.filter(values__icontains='"clip"').order_by("pk").iterator():
        for value in answer.values.values():
            if not (isinstance(value, dict) and "clip" in value):
                continue
            before = last.get((answer.study_id, value["clip"]))
            if before is None or (answer.may_move and (answer.seq or 0) >= (before.seq or 0)):
                last[answer.study_id, value["clip"]] = answer
    for (study, uid), answer in last.items():
        speaker = answer.participant_id
        claims.create(study_id=study, uid=uid, record_id=answer.record_id, seq=answer.seq or 0, participant_id=speaker)
        if answer.may_move:
            clips.filter(study_id=study, uid=uid).update(participant_id=speaker)


class Migration(migrations.Migration):
    dependencies = [("annotation", "0006_recordings_follow_answers")]

    operations = [migrations.RunPython(claim_recordings, migrations.RunPython.noop)]
