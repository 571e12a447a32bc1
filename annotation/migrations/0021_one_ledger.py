import annotation.models.pay
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ("annotation", "0020_notices"),
    ]

    operations = [
        migrations.CreateModel(
            name="Account",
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
                ("person", models.CharField(help_text="Their uid.", max_length=64)),
                ("code", models.CharField(max_length=150)),
                ("session_key", models.CharField(blank=True, max_length=64)),
                ("left_at", models.DateTimeField(null=True)),
                (
                    "closed",
                    models.BooleanField(
                        default=False,
                        help_text="Its credits are totals, and no more work is taken.",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accounts",
                        to="annotation.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Credit",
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
                ("person", models.CharField(help_text="Their uid.", max_length=64)),
                (
                    "task",
                    models.CharField(
                        help_text="An item's number or an example's id; blinded by withdrawal.",
                        max_length=72,
                    ),
                ),
                (
                    "rate",
                    models.CharField(
                        blank=True,
                        help_text="Empty for the session's, or if there was none.",
                        max_length=8,
                    ),
                ),
                (
                    "answers",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="0 once it is taken back; a total in a closed account.",
                    ),
                ),
                ("recordings", models.PositiveIntegerField(default=0)),
                (
                    "record",
                    models.CharField(
                        blank=True,
                        help_text="The id of the record that it rests on.",
                        max_length=64,
                    ),
                ),
                (
                    "seq",
                    models.BigIntegerField(
                        default=0, help_text="That record's place on its phone."
                    ),
                ),
                (
                    "claimed",
                    models.BooleanField(
                        default=False,
                        help_text="On a phone's word: no answer was stored.",
                    ),
                ),
                (
                    "changes",
                    models.PositiveIntegerField(
                        default=0, help_text="Tells which of two copies is the later."
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credits",
                        to="annotation.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GoneItem",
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
                ("item", models.BigIntegerField()),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gone_items",
                        to="annotation.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KeptRate",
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
                ("session_key", models.CharField(max_length=64)),
                (
                    "rate",
                    models.CharField(
                        blank=True,
                        help_text="Empty if it began before any rate was set.",
                        max_length=8,
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept_rates",
                        to="annotation.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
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
                    "key",
                    models.CharField(
                        default=annotation.models.pay.new_key,
                        help_text="Shared by the payments of one payday.",
                        max_length=8,
                    ),
                ),
                ("amount", models.DecimalField(decimal_places=2, max_digits=16)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reversed_at", models.DateTimeField(null=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="annotation.account",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rate",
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
                    "key",
                    models.CharField(
                        default=annotation.models.pay.new_key,
                        help_text="By which records and credits name it.",
                        max_length=8,
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("study", "The study"),
                            ("field", "Field sessions"),
                            ("session", "One session"),
                            ("earlier", "Work from before any rate"),
                        ],
                        max_length=8,
                    ),
                ),
                ("currency", models.CharField(max_length=12)),
                ("for_attending", models.DecimalField(decimal_places=2, max_digits=9)),
                ("for_answer", models.DecimalField(decimal_places=2, max_digits=9)),
                ("for_recording", models.DecimalField(decimal_places=2, max_digits=9)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("corrections", models.PositiveIntegerField(default=0)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rates",
                        to="annotation.study",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                fields=("study", "person"), name="one_account_per_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="credit",
            constraint=models.UniqueConstraint(
                fields=("study", "person", "task"), name="paid_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="goneitem",
            constraint=models.UniqueConstraint(
                fields=("study", "item"), name="gone_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="keptrate",
            constraint=models.UniqueConstraint(
                fields=("study", "session_key"), name="one_rate_per_session"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(
                fields=("account", "key"), name="one_payment_per_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="rate",
            constraint=models.UniqueConstraint(
                fields=("study", "key"), name="one_rate_per_key"
            ),
        ),
    ]
