import json

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.design.files import dump_design, load_design
from annotation.models.studies import Role, Study
from annotation.studies.catalogue import template_design, templates
from annotation.studies.commands import commands
from annotation.studies.managing import change_settings, set_status
from mtbias.errors import UserError
from tests.support.fixtures import give, member
from tests.support.needs import ROOT

NEW = {"title": "নারী ও কাজ", "template": "bias-check", "labels_per_item": 2, "practice": "on"}
SETTINGS = {"title": "Village", "labels_per_item": 1, "extra_labels": 0}


@pytest.mark.parametrize("name", [template.name for template in templates()])
def test_a_template_survives_its_own_file(name):
    design = template_design(name)
    assert load_design(dump_design(design)) == design


def test_a_new_study_keeps_its_bengali_name_and_starts_as_its_makers_draft(client, admin):
    client.force_login(admin)
    client.post("/new/", NEW)
    client.post("/new/", NEW | {"open_now": "on"})

    first, second = Study.objects.order_by("pk")
    assert (first.slug, first.status, first.labels_per_item) == ("নারী-ও-কাজ", "draft", 2)
    assert (second.slug, second.status) == ("নারী-ও-কাজ-2", "open")
    assert first.members.get(user=admin).role == Role.OWNER
    assert "নারী ও কাজ" in client.get("/").text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_study_starts_from_a_saved_design(client, admin, encoding):
    client.force_login(admin)
    saved = SimpleUploadedFile("design.yaml", dump_design(template_design("best-worst")).encode(encoding))
    client.post("/new/", NEW | {"design": saved})
    assert Study.objects.get().design == template_design("best-worst")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"slug": "village"}, "already a study"),
        ({"slug": "a/b"}, "short name"),
        ({"template": "mt-set-adapt"}, "not one of the available choices"),
        ({"design": SimpleUploadedFile("d.yaml", b"welcome: [")}, "line 1"),
        ({"design": SimpleUploadedFile("d.yaml", b"PK\x03\x04\xff\xfe\x80")}, "Save it as UTF-8"),
    ],
)
def test_a_study_that_cannot_be_made_says_why(client, admin, study, fields, said):
    client.force_login(admin)
    assert said in client.post("/new/", NEW | fields).text
    assert Study.objects.count() == 1


def test_the_home_page_lists_only_ones_own_studies(client, study):
    other = Study.objects.create(slug="other", title="Somebody else's")
    client.force_login(member(study, Role.VIEWER))
    assert [card["study"] for card in client.get("/").context["cards"]] == [study]
    assert other.title not in client.get("/").text


def test_a_study_is_paused_closed_and_reopened_but_never_a_draft_again(study, admin):
    for status in ("paused", "closed", "open"):
        set_status(study=study, status=status, by=admin)
        assert Study.objects.get().status == status
    with pytest.raises(UserError, match="Paused, Closed"):
        set_status(study=study, status="draft", by=admin)
    assert study.audit_entries.filter(action="study.status_changed").count() == 3


def test_lowering_labels_per_item_finishes_an_item_at_once(client, admin, study, item):
    give(item, "a", biased="no")
    client.force_login(admin)
    client.post("/s/village/settings/", SETTINGS | {"daily_cap": 40, "warn_offensive": "on"})

    study.refresh_from_db()
    item.refresh_from_db()
    assert (study.daily_cap, study.warn_offensive, study.voiced_only, item.needs) == (40, True, False, 0)


@pytest.mark.parametrize("bad", [{"labels_per_item": 0}, {"extra_labels": 101}, {"title": ""}, {"seed": 1}])
def test_one_bad_setting_changes_none(study, bad):
    with pytest.raises(UserError):
        change_settings(study=study, by=None, daily_cap=5, **bad)
    assert Study.objects.get().daily_cap is None


def test_the_manuals_design_file_loads_saves_and_loads_again_by_command(study, tmp_path):
    manual = (ROOT / "docs" / "design-file.md").read_text(encoding="utf-8")
    written, saved = tmp_path / "written.yaml", tmp_path / "saved.yaml"
    written.write_text(manual.split("```yaml")[1].split("```")[0], encoding="utf-8")

    for command in (["load-design", written], ["save-design", "-o", saved], ["load-design", saved]):
        arguments = ["study", command[0], "village", *map(str, command[1:]), "--json"]
        assert json.loads(CliRunner().invoke(commands, arguments).stdout) == {"version": 2}
    assert list(Study.objects.get().design.by_name) == ["biased", "words"]
