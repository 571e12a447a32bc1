from django.db import migrations

from annotation.items.marks import mark_again


def mark(apps, editor):
    mark_again(apps.get_model("annotation", "Item").objects.using(editor.connection.alias))


class Migration(migrations.Migration):
    dependencies = [("annotation", "0007_claim_stored_recordings")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
