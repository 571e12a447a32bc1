import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ("annotation", "0005_fill_origins_and_recalls"),
    ]

    operations = [
        migrations.AddField(
            model_name="participant",
            name="unrecorded",
            field=models.JSONField(
                default=list,
                help_text="Items that they did, whose answer is held or was lost.",
            ),
        ),
        migrations.AddField(
            model_name="phone",
            name="stray",
            field=models.BooleanField(
                default=False,
                help_text="Lost in a restore, and revoked only until it is checked.",
            ),
        ),
        migrations.AlterField(
            model_name="consent",
            name="publish",
            field=models.BooleanField(
                help_text="Null where it was not asked, which changes nothing.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="consent",
            name="record",
            field=models.BooleanField(
                help_text="Null where it was not asked, which changes nothing.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="consent",
            name="supersedes",
            field=models.TextField(
                blank=True,
                help_text="The ids of the consents before it, with spaces between.",
            ),
        ),
        migrations.CreateModel(
            name="ItemsStamp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("stamp", models.CharField(max_length=16)),
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ClipClaim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("uid", models.CharField(max_length=64)),
                ("record_id", models.CharField(db_index=True, max_length=64)),
                (
                    "seq",
                    models.BigIntegerField(
                        default=0, help_text="The record's place on its phone."
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        help_text="Null once it is erased.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.participant",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clip_claims",
                        to="annotation.study",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("study", "uid"), name="one_claim_per_clip"
                    )
                ],
            },
        ),
    ]
