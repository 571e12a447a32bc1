from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ("fieldwork", "0004_fill_the_ledger"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="fieldsession",
            name="kept_rates",
        ),
        migrations.RemoveField(
            model_name="fieldstudy",
            name="currency",
        ),
        migrations.RemoveField(
            model_name="fieldstudy",
            name="for_answer",
        ),
        migrations.RemoveField(
            model_name="fieldstudy",
            name="for_attending",
        ),
        migrations.RemoveField(
            model_name="fieldstudy",
            name="for_recording",
        ),
    ]
