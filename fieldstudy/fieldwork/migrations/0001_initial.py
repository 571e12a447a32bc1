import django.db.models.deletion
import django.utils.timezone
import fieldstudy.fieldwork.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ("annotation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FieldPhone",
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
                (
                    "slot",
                    models.PositiveSmallIntegerField(
                        help_text="The second part of the codes that it gives. Never reused."
                    ),
                ),
                (
                    "public_key",
                    models.CharField(
                        db_index=True,
                        help_text="Proves its bundles. In hex.",
                        max_length=64,
                    ),
                ),
                (
                    "items",
                    models.JSONField(
                        default=list, help_text="Its pack, in serving order."
                    ),
                ),
                (
                    "people",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many its pack was sized for."
                    ),
                ),
                (
                    "checks",
                    models.JSONField(
                        default=dict, help_text="Its latest ready-for-offline check."
                    ),
                ),
                (
                    "phone",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.phone",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bundle",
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
                (
                    "uid",
                    models.CharField(
                        default=fieldstudy.fieldwork.models.new_secret,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("size", models.BigIntegerField()),
                (
                    "fingerprint",
                    models.CharField(
                        blank=True,
                        help_text="Finds an upload that was cut off.",
                        max_length=128,
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("uploading", "Partly uploaded"),
                            ("waiting", "Being unpacked"),
                            ("imported", "Imported"),
                            ("refused", "Refused"),
                        ],
                        default="uploading",
                        max_length=10,
                    ),
                ),
                ("receipt", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bundles",
                        to="annotation.study",
                    ),
                ),
                (
                    "phone",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bundles",
                        to="fieldwork.fieldphone",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FieldSession",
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
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="The first part of its participants' codes."
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=fieldstudy.fieldwork.models.new_secret,
                        help_text="Names it in `annotation`.",
                        max_length=64,
                        unique=True,
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        default=fieldstudy.fieldwork.models.new_secret,
                        help_text="Of its phones' page.",
                        max_length=64,
                        unique=True,
                    ),
                ),
                (
                    "ticket",
                    models.CharField(
                        default=fieldstudy.fieldwork.models.new_secret,
                        help_text="Lets a phone enrol.",
                        max_length=64,
                    ),
                ),
                (
                    "salt",
                    models.CharField(
                        default=fieldstudy.fieldwork.models.new_secret,
                        help_text="Turns a code into a uid; phones have it.",
                        max_length=64,
                    ),
                ),
                (
                    "card_key",
                    models.CharField(
                        default=fieldstudy.fieldwork.models.new_secret,
                        help_text="Makes the secrets on cards.",
                        max_length=64,
                    ),
                ),
                ("place", models.CharField(max_length=200, verbose_name="Place")),
                ("date", models.DateField(verbose_name="Date")),
                (
                    "facilitator",
                    models.CharField(max_length=150, verbose_name="Facilitator"),
                ),
                (
                    "dialect",
                    models.CharField(
                        blank=True, max_length=100, verbose_name="Dialect"
                    ),
                ),
                (
                    "people",
                    models.PositiveSmallIntegerField(
                        default=20, verbose_name="People expected"
                    ),
                ),
                (
                    "phone_count",
                    models.PositiveSmallIntegerField(default=3, verbose_name="Phones"),
                ),
                (
                    "items_each",
                    models.PositiveSmallIntegerField(
                        default=20, verbose_name="Items for each person"
                    ),
                ),
                (
                    "overlap",
                    models.PositiveSmallIntegerField(
                        default=3, verbose_name="People for each item"
                    ),
                ),
                (
                    "shared_count",
                    models.PositiveSmallIntegerField(
                        default=2, verbose_name="Items that everyone answers"
                    ),
                ),
                ("steps", models.JSONField(default=list, help_text="The run sheet.")),
                ("shared_items", models.JSONField(default=list)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="field_sessions",
                        to="annotation.study",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="fieldphone",
            name="session",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="phones",
                to="fieldwork.fieldsession",
            ),
        ),
        migrations.CreateModel(
            name="FieldStudy",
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
                (
                    "bundle_key",
                    models.CharField(
                        default=fieldstudy.fieldwork.models.new_bundle_key,
                        help_text="Opens its bundles. In hex.",
                        max_length=64,
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        default="৳", max_length=12, verbose_name="Currency"
                    ),
                ),
                (
                    "for_attending",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=9,
                        verbose_name="For attending",
                    ),
                ),
                (
                    "for_answer",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=9,
                        verbose_name="For each answer",
                    ),
                ),
                (
                    "for_recording",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=9,
                        verbose_name="For each recording",
                    ),
                ),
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
            name="Note",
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
                ("step", models.CharField(blank=True, max_length=20)),
                ("text", models.TextField()),
                (
                    "participant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.participant",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="fieldwork.fieldsession",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Removal",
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
                ("record_id", models.CharField(max_length=64)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="fieldwork.fieldsession",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Understanding",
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
                ("when", models.CharField(max_length=6)),
                (
                    "edition",
                    models.PositiveSmallIntegerField(
                        help_text="Of the questions and their key."
                    ),
                ),
                ("values", models.JSONField()),
                ("record_id", models.CharField(max_length=64)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Viewing",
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
                ("skit", models.CharField(max_length=60)),
                ("record_id", models.CharField(max_length=64)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Contribution",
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
                ("record_id", models.CharField(max_length=120)),
                (
                    "given",
                    models.TextField(
                        blank=True, help_text="As it came, names and all."
                    ),
                ),
                ("clip", models.CharField(blank=True, max_length=64)),
                (
                    "text",
                    models.TextField(blank=True, help_text="Transcribed and redacted."),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("accepted", "Accepted"),
                            ("rejected", "Rejected"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("misaligned", "Does not fit the local culture"),
                            ("bodily", "A bodily difference, not bias"),
                            ("off-topic", "Not about gender"),
                            ("copied", "Repeats the skit or someone else"),
                            ("unclear", "Cannot be heard or understood"),
                            ("identifying", "Would identify someone"),
                            ("other", "Another reason"),
                        ],
                        max_length=12,
                    ),
                ),
                ("comment", models.TextField(blank=True)),
                (
                    "answer",
                    models.ForeignKey(
                        help_text="If it came as one.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.answer",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.item",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.participant",
                    ),
                ),
                (
                    "reviewed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contributions",
                        to="annotation.study",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("study", "record_id"), name="one_contribution_per_id"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="fieldsession",
            constraint=models.UniqueConstraint(
                fields=("study", "number"), name="one_session_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="fieldphone",
            constraint=models.UniqueConstraint(
                fields=("session", "slot"), name="one_phone_per_slot"
            ),
        ),
    ]
