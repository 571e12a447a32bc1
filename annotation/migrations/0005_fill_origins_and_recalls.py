from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def keep_gold_with_its_row(apps, editor):
    """An item's gold came from the batch that first brought it."""
    items = apps.get_model("annotation", "Item").objects.filter(pk=OuterRef("item"))
    first = apps.get_model("annotation", "Origin").objects.filter(batch=F("item__batch")).exclude(item__gold="")
    first.update(gold=Subquery(items.values("gold")), version=Subquery(items.values("study__version")))


def note_what_releases_hold(apps, editor):
    """They did not record it, so each is taken to hold every item that its people had answered by then."""
    answers, jobs = apps.get_model("annotation", "Answer").objects, apps.get_model("annotation", "Job").objects
    releases = apps.get_model("annotation", "Release").objects
    releases.exclude(recalled_at=None).update(recalled_for="withdrawal")
    for release in releases.all():
        given = answers.filter(
            study=release.study_id, participant__in=release.participants.all(), received_at__lte=release.created_at
        )
        release.items.set(set(given.values_list("item", flat=True)))
        for job in jobs.filter(study=release.study_id, kind="release", result__number=release.number):
            releases.filter(pk=release.pk).update(left_out=job.params.get("leave_out", []))


def end_access_of_those_switched_off(apps, editor):
    apps.get_model("annotation", "User").objects.filter(is_active=False).update(times_switched_off=1)
    apps.get_model("annotation", "ApiToken").objects.filter(user__is_active=False).delete()


class Migration(migrations.Migration):
    dependencies = [("annotation", "0004_origins_recalls_and_marks")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (keep_gold_with_its_row, note_what_releases_hold, end_access_of_those_switched_off)
    ]
