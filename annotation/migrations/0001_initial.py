import annotation.models.accounts
import annotation.models.labelstudio
import annotation.models.studies
import django.contrib.auth.models
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Item",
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
                        help_text="Equal for texts that differ only in how they were typed.",
                        max_length=32,
                    ),
                ),
                (
                    "ident",
                    models.TextField(
                        help_text="The user's own id, from the item's first origin."
                    ),
                ),
                ("text", models.TextField()),
                ("search", models.TextField()),
                ("context", models.TextField(blank=True)),
                (
                    "shown",
                    models.JSONField(
                        default=dict,
                        help_text="What else a phone shows: a source sentence, a tuple's texts.",
                    ),
                ),
                (
                    "data",
                    models.JSONField(default=dict, help_text="Never sent to a phone."),
                ),
                (
                    "gold",
                    models.CharField(
                        blank=True,
                        help_text="The known answer to the first question.",
                        max_length=200,
                    ),
                ),
                ("outside_score", models.FloatField(null=True)),
                (
                    "draw",
                    models.BigIntegerField(
                        help_text="Orders the study's seeded permutation of all its items."
                    ),
                ),
                (
                    "wanted",
                    models.PositiveSmallIntegerField(
                        help_text="Replaces labels per item; 0 is never served.",
                        null=True,
                    ),
                ),
                (
                    "validating",
                    models.BooleanField(
                        default=False,
                        help_text="In a frozen sample, and so served first.",
                    ),
                ),
                (
                    "decision",
                    models.CharField(
                        blank=True, help_text="The latest adjudication.", max_length=200
                    ),
                ),
                (
                    "seen",
                    models.PositiveIntegerField(
                        default=0, help_text="People who answered or skipped it."
                    ),
                ),
                (
                    "people",
                    models.PositiveIntegerField(
                        default=0, help_text="People whose answer counts."
                    ),
                ),
                (
                    "needs",
                    models.PositiveSmallIntegerField(
                        help_text="People still wanted; the item is open while above 0."
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        blank=True,
                        help_text="The decision, or else the majority.",
                        max_length=200,
                    ),
                ),
                ("disputed", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="LinkedProject",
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
                    "version",
                    models.PositiveIntegerField(
                        help_text="The questionnaire that its annotations answer."
                    ),
                ),
                (
                    "number",
                    models.BigIntegerField(
                        help_text="Its id there; null until the server has said it.",
                        null=True,
                    ),
                ),
                (
                    "born",
                    models.CharField(
                        blank=True,
                        help_text="Tells it from another server's of that number.",
                        max_length=40,
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "mark",
                    models.CharField(
                        default=annotation.models.labelstudio.new_mark,
                        help_text="Finds it again if the reply was lost.",
                        max_length=16,
                    ),
                ),
                (
                    "imported",
                    models.BooleanField(
                        default=False,
                        help_text="Made by someone else, and never written to.",
                    ),
                ),
                (
                    "renamed",
                    models.JSONField(
                        default=dict,
                        help_text="The question that each of its controls answers.",
                    ),
                ),
                ("tasks", models.PositiveIntegerField(default=0)),
                ("pulled_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="NextStep",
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
            ],
        ),
        migrations.CreateModel(
            name="Participant",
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
                        help_text="Made by the phone, so that a person can start offline.",
                        max_length=64,
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        help_text="The pseudonym that researchers see.", max_length=150
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("phone", "On a phone"),
                            ("field", "At a field session"),
                            ("imported", "From a file"),
                            ("label-studio", "In Label Studio"),
                            ("simulated", "Simulated"),
                        ],
                        default="phone",
                        max_length=12,
                    ),
                ),
                (
                    "session_key",
                    models.CharField(blank=True, db_index=True, max_length=64),
                ),
                ("language", models.CharField(blank=True, max_length=12)),
                (
                    "background",
                    models.JSONField(
                        default=dict,
                        help_text="Coarse and optional: what was declined is absent.",
                    ),
                ),
                ("takes_part", models.BooleanField(default=False)),
                ("may_record", models.BooleanField(default=False)),
                ("may_publish", models.BooleanField(default=False)),
                (
                    "excluded",
                    models.BooleanField(
                        default=False,
                        help_text="Left out of labels by a researcher; can be undone.",
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("synced_at", models.DateTimeField(null=True)),
                ("withdrawn_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Phone",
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
                ("token_hash", models.CharField(max_length=64, unique=True)),
                (
                    "session_key",
                    models.CharField(
                        blank=True,
                        help_text="Set on a phone enrolled in a field session.",
                        max_length=64,
                    ),
                ),
                (
                    "revoked",
                    models.BooleanField(
                        default=False,
                        help_text="What it sends is held, and it gets no more items.",
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("synced_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Questionnaire",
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
                ("version", models.PositiveIntegerField()),
                ("content", models.JSONField()),
                ("digest", models.CharField(max_length=64)),
                (
                    "published_at",
                    models.DateTimeField(default=django.utils.timezone.now),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ranking",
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
                ("current", models.BooleanField(default=False)),
                ("signature", models.TextField()),
                (
                    "slopes",
                    models.JSONField(
                        default=dict,
                        help_text="By scorer: how far the score rises with that scorer's value.",
                    ),
                ),
                (
                    "lesson_scale",
                    models.FloatField(
                        default=0,
                        help_text="The same, for what the study's labels taught.",
                    ),
                ),
                ("items", models.PositiveIntegerField()),
                (
                    "labels",
                    models.PositiveIntegerField(
                        default=0, help_text="Labelled items that it learned from."
                    ),
                ),
                (
                    "open_pages",
                    models.PositiveIntegerField(
                        help_text="The leading pages, which hold the items that were open."
                    ),
                ),
                ("last_item", models.BigIntegerField()),
                ("last_answer", models.BigIntegerField()),
                (
                    "goals",
                    models.CharField(
                        help_text="What decided which items were there and open.",
                        max_length=40,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ScorerChoice",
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
                ("names", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Setting",
            fields=[
                (
                    "name",
                    models.CharField(max_length=100, primary_key=True, serialize=False),
                ),
                ("value", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="SlowScores",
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
                    "scorer",
                    models.CharField(
                        help_text="The digest of its scorer.json.", max_length=64
                    ),
                ),
                ("entries", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Study",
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
                ("slug", models.CharField(max_length=60, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("template", models.CharField(max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Open"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                (
                    "draft",
                    models.JSONField(
                        blank=True,
                        help_text="Changes to the design that are not yet published.",
                        null=True,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The questionnaire in use; 0 before the first.",
                    ),
                ),
                ("labels_per_item", models.PositiveSmallIntegerField(default=3)),
                (
                    "extra_labels",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Asked for only where people disagree."
                    ),
                ),
                (
                    "random_every",
                    models.PositiveSmallIntegerField(
                        default=10, help_text="One slot in so many is drawn at random."
                    ),
                ),
                (
                    "seed",
                    models.PositiveIntegerField(
                        default=annotation.models.studies.new_seed
                    ),
                ),
                (
                    "daily_cap",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Items for one person in a day.",
                        null=True,
                    ),
                ),
                ("warn_offensive", models.BooleanField(default=False)),
                ("voiced_only", models.BooleanField(default=False)),
                (
                    "simulated",
                    models.BooleanField(
                        default=False, help_text="Holds answers that no person gave."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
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
                ("name", models.CharField(max_length=200)),
                ("licence", models.CharField(blank=True, max_length=200)),
                ("credit", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="SourcingFile",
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
                    "name",
                    models.CharField(
                        help_text="As the user called it.", max_length=255
                    ),
                ),
                ("file", models.FileField(upload_to="")),
                ("digest", models.CharField(max_length=64)),
                ("size", models.BigIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="SystemOutput",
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
                ("name", models.CharField(max_length=150)),
                (
                    "hypotheses",
                    models.JSONField(
                        default=list,
                        help_text="Shorter than the set while a model is still translating.",
                    ),
                ),
                (
                    "scores",
                    models.JSONField(
                        default=list,
                        help_text="Contrastive: (log-probability, tokens) for both references.",
                    ),
                ),
                (
                    "model",
                    models.JSONField(
                        default=dict,
                        help_text="The name and context of a model that Uthan runs itself.",
                    ),
                ),
                (
                    "signatures",
                    models.JSONField(
                        default=dict,
                        help_text="What made the translation, and what the scores.",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("summary", models.JSONField(default=dict)),
                ("contrastive", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Throttle",
            fields=[
                (
                    "key",
                    models.CharField(max_length=64, primary_key=True, serialize=False),
                ),
                ("clear_at", models.FloatField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="TranslationSet",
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
                ("name", models.CharField(max_length=200)),
                (
                    "digest",
                    models.CharField(
                        help_text="Of the segments: the same files again are the same set.",
                        max_length=32,
                    ),
                ),
                ("size", models.PositiveIntegerField()),
                ("source_language", models.CharField(blank=True, max_length=20)),
                ("target_language", models.CharField(blank=True, max_length=20)),
                (
                    "segments",
                    models.JSONField(
                        help_text="A list for each field of mtbias's Segment."
                    ),
                ),
                ("matching", models.CharField(default="official", max_length=20)),
                (
                    "comparisons",
                    models.JSONField(
                        default=list,
                        help_text="Derived: the paired tests between its systems.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Voice",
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
                ("key", models.CharField(max_length=32)),
                ("text", models.TextField()),
                ("file", models.FileField(max_length=200, upload_to="")),
                ("content_type", models.CharField(max_length=40)),
                ("size", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                (
                    "queue",
                    models.CharField(max_length=20, primary_key=True, serialize=False),
                ),
                ("alive_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="User",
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
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(
                        blank=True, null=True, verbose_name="last login"
                    ),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(
                        blank=True, max_length=150, verbose_name="first name"
                    ),
                ),
                (
                    "last_name",
                    models.CharField(
                        blank=True, max_length=150, verbose_name="last name"
                    ),
                ),
                (
                    "email",
                    models.EmailField(
                        blank=True, max_length=254, verbose_name="email address"
                    ),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=150,
                        unique=True,
                        validators=[annotation.models.accounts.validate_username],
                        verbose_name="username",
                    ),
                ),
                ("may_create_studies", models.BooleanField(default=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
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
                ("name", models.CharField(max_length=100)),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("used_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AuditEntry",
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
                ("action", models.CharField(max_length=60)),
                ("subject", models.CharField(blank=True, max_length=200)),
                ("details", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Batch",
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
                ("method", models.CharField(default="import", max_length=40)),
                (
                    "signature",
                    models.TextField(
                        blank=True,
                        help_text="The model, revision and settings that found the items.",
                    ),
                ),
                ("details", models.JSONField(default=dict)),
                (
                    "complete",
                    models.BooleanField(
                        default=True,
                        help_text="False while an import is still writing.",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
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
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("owner", "Owner"),
                            ("researcher", "Researcher"),
                            ("facilitator", "Facilitator"),
                            ("viewer", "Viewer"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="Who it is for.", max_length=100
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="VoicedItem",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="voiced",
                        serialize=False,
                        to="annotation.item",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="item",
            name="batch",
            field=models.ForeignKey(
                help_text="Its first origin's batch.",
                on_delete=django.db.models.deletion.CASCADE,
                related_name="items",
                to="annotation.batch",
            ),
        ),
        migrations.CreateModel(
            name="Derivation",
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
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.item",
                    ),
                ),
                (
                    "parent",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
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
                ("question", models.CharField(max_length=40)),
                ("value", models.CharField(blank=True, max_length=200)),
                ("note", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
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
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="annotation.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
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
                ("kind", models.CharField(max_length=40)),
                ("params", models.JSONField(default=dict)),
                (
                    "lane",
                    models.CharField(
                        blank=True,
                        help_text="Jobs in one lane run one at a time.",
                        max_length=100,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("waiting", "Running in parts"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "attempt",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Only the latest attempt may write to the row.",
                    ),
                ),
                (
                    "worker",
                    models.CharField(
                        blank=True,
                        help_text="Who took it; empty for a command.",
                        max_length=200,
                    ),
                ),
                (
                    "stalls",
                    models.PositiveIntegerField(
                        default=0, help_text="Workers lost since the last checkpoint."
                    ),
                ),
                ("checkpoint", models.JSONField(default=dict)),
                ("done", models.BigIntegerField(default=0)),
                ("total", models.BigIntegerField(null=True)),
                ("result", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "alive_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="The last heartbeat, or the last waking.",
                    ),
                ),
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
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="annotation.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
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
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("researcher", "Researcher"),
                            ("facilitator", "Facilitator"),
                            ("viewer", "Viewer"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Origin",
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
                ("ident", models.TextField()),
                ("row", models.PositiveIntegerField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="origins",
                        to="annotation.batch",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="origins",
                        to="annotation.item",
                    ),
                ),
                (
                    "contributor",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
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
                ("kind", models.CharField(max_length=30)),
                ("digest", models.CharField(blank=True, max_length=32)),
                (
                    "participant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Consent",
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
                ("supersedes", models.CharField(blank=True, max_length=64)),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The questionnaire whose consent text was shown."
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=12)),
                ("take_part", models.BooleanField()),
                ("record", models.BooleanField()),
                ("publish", models.BooleanField()),
                ("how", models.CharField(default="tap", max_length=10)),
                (
                    "clip",
                    models.CharField(
                        blank=True,
                        help_text="The recording of a consent given by voice.",
                        max_length=64,
                    ),
                ),
                (
                    "received_at",
                    models.DateTimeField(default=django.utils.timezone.now),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consents",
                        to="annotation.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Clip",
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
                ("file", models.FileField(max_length=200, upload_to="")),
                ("content_type", models.CharField(max_length=40)),
                ("size", models.PositiveIntegerField()),
                (
                    "received_at",
                    models.DateTimeField(default=django.utils.timezone.now),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="clips",
                        to="annotation.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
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
                    "digest",
                    models.CharField(
                        help_text="Tells a resend from other content under the same id.",
                        max_length=32,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The questionnaire that it answers."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("answered", "Answered"),
                            ("skipped", "Skipped"),
                            ("unclear", "Not understood"),
                            ("retracted", "Taken back"),
                        ],
                        default="answered",
                        max_length=10,
                    ),
                ),
                ("values", models.JSONField(default=dict)),
                (
                    "first",
                    models.CharField(
                        blank=True,
                        help_text="The choice made in the first question.",
                        max_length=200,
                    ),
                ),
                ("supersedes", models.CharField(blank=True, max_length=64)),
                (
                    "may_move",
                    models.BooleanField(
                        default=False,
                        help_text="Its sender may supersede another person's answer.",
                    ),
                ),
                (
                    "how",
                    models.CharField(
                        choices=[
                            ("alone", "Alone"),
                            ("read_aloud", "Read aloud"),
                            ("entered", "Entered for them"),
                            ("group", "By the group"),
                        ],
                        default="alone",
                        max_length=10,
                    ),
                ),
                (
                    "via",
                    models.CharField(
                        help_text="sync, bundle, form, file, odk, label-studio...",
                        max_length=12,
                    ),
                ),
                ("session_key", models.CharField(blank=True, max_length=64)),
                (
                    "marks",
                    models.CharField(
                        blank=True,
                        help_text="Any of: late, old-version, closed, clock.",
                        max_length=60,
                    ),
                ),
                (
                    "seq",
                    models.BigIntegerField(
                        help_text="The phone's own counter, which orders its answers.",
                        null=True,
                    ),
                ),
                (
                    "phone_time",
                    models.BigIntegerField(
                        help_text="Milliseconds since 1970; it decides nothing.",
                        null=True,
                    ),
                ),
                (
                    "duration",
                    models.PositiveIntegerField(
                        help_text="Milliseconds on screen.", null=True
                    ),
                ),
                (
                    "received_at",
                    models.DateTimeField(default=django.utils.timezone.now),
                ),
                (
                    "current",
                    models.BooleanField(
                        default=True,
                        help_text="The response that stands for this person and item.",
                    ),
                ),
                (
                    "counted",
                    models.BooleanField(
                        default=True,
                        help_text="Current, answered, one person's own, and not left out.",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to="annotation.item",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to="annotation.participant",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="participant",
            name="phones",
            field=models.ManyToManyField(
                related_name="participants", to="annotation.phone"
            ),
        ),
        migrations.CreateModel(
            name="Lease",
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
                    "people",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="The answers that it is expected to bring."
                    ),
                ),
                (
                    "firm",
                    models.BooleanField(
                        help_text="About to be shown, and not only held in reserve against a lost signal."
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.item",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.participant",
                    ),
                ),
                (
                    "phone",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.phone",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invite",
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
                    "code",
                    models.CharField(
                        help_text="Latin digits.", max_length=20, unique=True
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "limit",
                    models.PositiveIntegerField(
                        blank=True, help_text="How many phones may join.", null=True
                    ),
                ),
                ("expires_at", models.DateTimeField(blank=True, null=True)),
                ("revoked", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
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
                    "participant",
                    models.ForeignKey(
                        help_text="Set on a personal code.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invites",
                        to="annotation.participant",
                    ),
                ),
                (
                    "phones",
                    models.ManyToManyField(
                        related_name="invites", to="annotation.phone"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeldRecord",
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
                ("record_id", models.CharField(blank=True, max_length=64)),
                (
                    "person",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="The uid that it names.",
                        max_length=64,
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                (
                    "payload",
                    models.TextField(
                        help_text="JSON in ASCII, so that any content can be stored."
                    ),
                ),
                ("reason", models.TextField()),
                ("via", models.CharField(max_length=12)),
                (
                    "received_at",
                    models.DateTimeField(default=django.utils.timezone.now),
                ),
                (
                    "resolution",
                    models.CharField(
                        blank=True,
                        help_text="Empty until accepted or dismissed.",
                        max_length=12,
                    ),
                ),
                ("resolved_at", models.DateTimeField(null=True)),
                (
                    "resolved_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "phone",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.phone",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RankingPage",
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
                ("number", models.PositiveIntegerField()),
                (
                    "entries",
                    models.BinaryField(
                        help_text="See annotation.ranking.standings.ENTRY."
                    ),
                ),
                (
                    "ranking",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="annotation.ranking",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Release",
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
                ("number", models.PositiveIntegerField()),
                (
                    "summary",
                    models.JSONField(
                        help_text="What its release.json says: the options, and the counts."
                    ),
                ),
                (
                    "file",
                    models.FileField(
                        blank=True,
                        help_text="A zip archive; empty once recalled.",
                        max_length=200,
                        upload_to="",
                    ),
                ),
                ("size", models.PositiveBigIntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "recalled_at",
                    models.DateTimeField(
                        help_text="When someone in it withdrew.", null=True
                    ),
                ),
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
                    "participants",
                    models.ManyToManyField(
                        help_text="Not their pseudonyms in it.",
                        related_name="releases",
                        to="annotation.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ResetLink",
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
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reset_link",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Sample",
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
                    "method",
                    models.CharField(
                        help_text="The method that found the items in that source.",
                        max_length=40,
                    ),
                ),
                (
                    "selection",
                    models.CharField(
                        choices=[
                            ("top", "The best ranked"),
                            ("own-score", "The highest by the source's own score"),
                            ("random", "At random"),
                        ],
                        max_length=10,
                    ),
                ),
                ("seed", models.PositiveIntegerField(null=True)),
                (
                    "signature",
                    models.TextField(
                        blank=True, help_text="The ranking that chose the top."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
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
                    "items",
                    models.ManyToManyField(
                        related_name="samples", to="annotation.item"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ShippedWording",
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
                ("key", models.CharField(max_length=32)),
                ("approved_at", models.DateTimeField(null=True)),
                (
                    "approved_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="annotation.study",
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        help_text="Changes when the format does, or someone withdraws.",
                        max_length=32,
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(
                        help_text="Changes with anything that the figures depend on.",
                        max_length=32,
                    ),
                ),
                ("computed_at", models.DateTimeField()),
                ("summary", models.JSONField()),
                ("annotators", models.JSONField()),
                ("groups", models.JSONField()),
                (
                    "labels",
                    models.BinaryField(
                        help_text="Dawid-Skene's labels for the first question, packed."
                    ),
                ),
                (
                    "scores",
                    models.JSONField(help_text="Best-worst scores, by question."),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="study",
            constraint=models.CheckConstraint(
                condition=models.Q(("labels_per_item__gte", 1)),
                name="study_wants_labels",
            ),
        ),
        migrations.AddField(
            model_name="slowscores",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="shippedwording",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="shipped_wording",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="scorerchoice",
            name="study",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="release",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="releases",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="ranking",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rankings",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="questionnaire",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="questionnaires",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="phone",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="phones",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="nextstep",
            name="following",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="nextstep",
            name="study",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="linkedproject",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="label_studio_projects",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="study",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="items",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="invite",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invites",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="study",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="heldrecord",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="held_records",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="study",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="clip",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="clips",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="auditentry",
            name="study",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="audit_entries",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="answers",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="source",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sources",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="sample",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="samples",
                to="annotation.source",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batches",
                to="annotation.source",
            ),
        ),
        migrations.AddField(
            model_name="sourcingfile",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sourcing_files",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="systemoutput",
            name="batch",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="annotation.batch",
            ),
        ),
        migrations.AddField(
            model_name="systemoutput",
            name="by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="translationset",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="translation_sets",
                to="annotation.study",
            ),
        ),
        migrations.AddField(
            model_name="systemoutput",
            name="test_set",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="outputs",
                to="annotation.translationset",
            ),
        ),
        migrations.AddField(
            model_name="voice",
            name="item",
            field=models.ForeignKey(
                help_text="Null for wording.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="voices",
                to="annotation.item",
            ),
        ),
        migrations.AddField(
            model_name="voice",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="voices",
                to="annotation.study",
            ),
        ),
        migrations.AddIndex(
            model_name="origin",
            index=models.Index(
                condition=models.Q(("contributor__isnull", False)),
                fields=["contributor"],
                name="origin_contributor",
            ),
        ),
        migrations.AddIndex(
            model_name="lease",
            index=models.Index(fields=["item", "expires_at"], name="lease_by_item"),
        ),
        migrations.AddConstraint(
            model_name="lease",
            constraint=models.UniqueConstraint(
                fields=("participant", "item"), name="one_lease_per_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="lease",
            constraint=models.UniqueConstraint(
                fields=("phone", "item"), name="one_lease_per_phone"
            ),
        ),
        migrations.AddConstraint(
            model_name="rankingpage",
            constraint=models.UniqueConstraint(
                fields=("ranking", "number"), name="one_page_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="shippedwording",
            constraint=models.UniqueConstraint(
                fields=("study", "key"), name="one_mark_per_wording"
            ),
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(
                fields=("study", "number"), name="one_release_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="ranking",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("study",),
                name="one_current_ranking",
            ),
        ),
        migrations.AddConstraint(
            model_name="questionnaire",
            constraint=models.UniqueConstraint(
                fields=("study", "version"), name="one_questionnaire_per_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("study", "uid"), name="one_participant_per_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("study", "code"), name="one_participant_per_code"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("study", "user"), name="one_role_per_study"
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("state", "running"), models.Q(("lane", ""), _negated=True)
                ),
                fields=("lane",),
                name="one_running_job_per_lane",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["study", "draw"], name="item_permutation"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("validating", True)),
                fields=["study", "draw"],
                name="item_validating",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["study"], name="item_in_order"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                fields=("study", "key"), name="one_item_per_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="heldrecord",
            constraint=models.UniqueConstraint(
                fields=("study", "digest"), name="held_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("study", "record_id"), name="one_entry_per_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="clip",
            constraint=models.UniqueConstraint(
                fields=("study", "uid"), name="one_clip_per_id"
            ),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["participant", "item"], name="answer_by_person"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(
                fields=("study", "record_id"), name="one_answer_per_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="source",
            constraint=models.UniqueConstraint(
                fields=("study", "name"), name="one_source_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="translationset",
            constraint=models.UniqueConstraint(
                fields=("study", "digest"), name="one_set_per_digest"
            ),
        ),
        migrations.AddConstraint(
            model_name="systemoutput",
            constraint=models.UniqueConstraint(
                fields=("test_set", "name"), name="one_output_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="voice",
            constraint=models.UniqueConstraint(
                fields=("study", "key"), name="one_voice_per_text"
            ),
        ),
    ]
