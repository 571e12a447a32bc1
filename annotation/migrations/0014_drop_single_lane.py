from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("annotation", "0013_keep_stored_rankings")]

    operations = [
        migrations.RemoveField(
            model_name="ranking",
            name="lesson_scale",
        ),
        migrations.RemoveField(
            model_name="ranking",
            name="slopes",
        ),
    ]
