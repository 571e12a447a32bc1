"""Work out which stored questions and options are the same ones, and mark every study to be counted again."""

from django.db import migrations

from annotation.design.identity import recognise, trace
from annotation.design.parts import Design


def trace_identities(apps, schema_editor):
    def rows(name):
        return apps.get_model("annotation", name).objects.using(schema_editor.connection.alias)

    for study in rows("Study"):
        versions = list(rows("Questionnaire").filter(study=study).order_by("version"))
        designs = {one.version: Design.model_validate(one.content) for one in versions}
        traced = trace(designs)
        for place, one in enumerate(versions):
            rows("Questionnaire").filter(pk=one.pk).update(identities=traced[one.version])
            later = {"at__gte": one.published_at} if place else {}
            rows("Decision").filter(study=study, **later).update(version=one.version)
        # A decision names its question, which is surer than a clock.
        for name in set(rows("Decision").filter(study=study).values_list("question", flat=True)):
            if led := [version for version, design in designs.items() if design.questions[0].name == name]:
                rows("Decision").filter(study=study, question=name).exclude(version__in=led).update(version=led[-1])
        if len(versions) > 1:
            _shelve_gold(rows, study, versions)
        history = [(designs[version], traced[version]) for version in sorted(designs, reverse=True)]
        draft = recognise(Design.model_validate(study.draft), history) if study.draft else {}
        rows("Study").filter(pk=study.pk).update(draft_identities=draft, recount_due=True)


def _shelve_gold(rows, study, versions):
    """Gold answers the first question of the version under which it was imported."""
    shelf, gold = rows("ShelvedGold"), rows("Item").filter(study=study).exclude(gold="")
    shelved = []
    for item, value, added in gold.values_list("pk", "gold", "batch__created_at"):
        version = max((one.version for one in versions if one.published_at <= added), default=versions[0].version)
        shelved.append(shelf.model(item_id=item, version=version, value=value))
    shelf.bulk_create(shelved, batch_size=2000)
    gold.update(gold="")


class Migration(migrations.Migration):
    dependencies = [("annotation", "0009_identities_and_revisions")]
    operations = [migrations.RunPython(trace_identities, migrations.RunPython.noop)]
