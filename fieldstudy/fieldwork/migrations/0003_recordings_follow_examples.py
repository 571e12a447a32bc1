from django.db import migrations


def refile_moved(apps, schema_editor):
    """Release 1.0.0 left the recording of a moved example under whoever it was first made for."""
    database = schema_editor.connection.alias
    clips, claims = (apps.get_model("annotation", name).objects.using(database) for name in ("Clip", "ClipClaim"))
    spoken = apps.get_model("fieldwork", "Contribution").objects.using(database).filter(answer=None).exclude(clip="")
    for example in spoken.select_related("participant").order_by("pk"):
        speaker, clip = example.participant, {"study_id": example.study_id, "uid": example.clip}
        if not clips.filter(**clip).exclude(participant__session_key=speaker.session_key).exists():
            clips.filter(**clip).update(participant=speaker)
            claims.update_or_create(**clip, defaults={"record_id": example.record_id, "participant": speaker, "seq": 0})


class Migration(migrations.Migration):
    dependencies = [("annotation", "0007_claim_stored_recordings"), ("fieldwork", "0002_sheets_floors_and_cards")]

    operations = [migrations.RunPython(refile_moved, migrations.RunPython.noop)]
