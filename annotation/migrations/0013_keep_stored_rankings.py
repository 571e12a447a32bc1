from django.db import migrations


def keep_stored_rankings(apps, schema_editor):
    """A stored study goes on with the one ranking that it had."""
    alias = schema_editor.connection.alias
    aims = apps.get_model("annotation", "Aim")
    studies = apps.get_model("annotation", "Study").objects.using(alias).values_list("pk", flat=True)
    aims.objects.using(alias).bulk_create(aims(study_id=study, seeks="any") for study in studies)
    rankings = apps.get_model("annotation", "Ranking").objects.using(alias)
    for pk, slopes, scale in list(rankings.values_list("pk", "slopes", "lesson_scale")):
        rankings.filter(pk=pk).update(lanes=[{"seeks": "any", "slopes": slopes, "lesson_scale": scale}])


class Migration(migrations.Migration):
    dependencies = [("annotation", "0012_aims_and_limits")]

    operations = [migrations.RunPython(keep_stored_rankings, migrations.RunPython.noop)]
