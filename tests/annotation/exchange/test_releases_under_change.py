"""What a release says of itself, what it remembers, and what recalls it."""

import importlib
import json
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from django.apps import apps

from annotation.exchange.releases import freezing
from annotation.exchange.releases.cli import release as command
from annotation.exchange.releases.freezing import freeze_release
from annotation.exchange.releases.options import Options
from annotation.exchange.releases.recalling import recall_overdue
from annotation.items.redacting import redact_items
from annotation.items.retiring import retire
from annotation.records.receiving import receive
from mtbias.errors import UserError
from tests.annotation.exchange.test_releases import agree, frozen, rows  # noqa: F401
from tests.support.fixtures import add_texts, answer_record, give, run_jobs


@pytest.fixture
def items(study):
    """Four from the news and two from a forum, each answered by two people who agreed to publishing."""
    agree(study, "a", "b", "c")
    items = add_texts(study, [f"খবর {n} শব্দ{n}" for n in range(4)], source="news")
    items += add_texts(study, ["আলাপ এক", "ফোন দিন ০১৭১২৩৪৫৬৭৮ নম্বরে"], source="forum")
    receive(study=study, records=[answer_record(item, person) for item in items for person in "ab"], via="sync")
    return items


def run(*arguments):
    return json.loads(CliRunner().invoke(command, ["village", "--json", *arguments], catch_exceptions=False).stdout)


def test_every_figure_is_that_of_the_files(client, admin, study, items, frozen):  # noqa: F811
    tied = add_texts(study, ["সমান সমান"], source="news")[0]
    give(tied, "a", biased="yes"), give(tied, "b", biased="no")
    receive(study=study, records=[answer_record(item, "c", {}, status="skipped") for item in items[:3]], via="sync")

    folder = frozen(study)

    facts, answers = json.loads((folder / "release.json").read_text(encoding="utf-8")), rows(folder, "answers")
    labels = Counter(row["label"] for row in rows(folder) if row["label"])
    assert (facts["items"], facts["labelled"], facts["labels"]) == (len(rows(folder)), 6, labels)
    assert Counter(row["answer.status"] for row in answers) == {"answered": facts["answers"], "skipped": 3}
    assert facts["answers"] == sum(row["answers"] for row in rows(folder)) == 14
    for name in ("README.md", "DATA_STATEMENT.md", "croissant.json"):
        said = (folder / name).read_text(encoding="utf-8")
        assert "7 items, 6 of them with a label, from 14 answers and 3 skips by 3 annotators" in said
        assert "| none |" not in said
    assert "2.0 on average" in said
    client.force_login(admin)
    assert "<dt>Answers</dt><dd>14</dd>" in client.get("/s/village/releases/").text


def test_taking_back_consent_recalls_a_release_and_its_link_says_why(
    client, admin, study, items, django_capture_on_commit_callbacks
):
    release = freeze_release(study=study)
    client.force_login(admin)
    agree(study, "c", publish=False)
    assert client.get("/s/village/releases/1/").status_code == 200

    with django_capture_on_commit_callbacks(execute=True):
        agree(study, "a", publish=False)

    link = client.get("/s/village/releases/1/", headers={"Accept": "text/html"})
    assert (link.status_code, Path(release.file.path).exists()) == (410, False)
    assert all("took back their consent" in page.text for page in (link, client.get("/s/village/releases/")))


def test_a_redaction_recalls_only_the_releases_that_hold_the_item(study, items):
    whole, _ = freeze_release(study=study), freeze_release(study=study, options=Options(leave_out=["forum"]))

    assert redact_items(study=study, changes=[(items[-1], "ফোন দিন", None)], by=None).releases == [whole.number]
    assert list(study.releases.order_by("number").values_list("recalled_for", flat=True)) == ["redaction", ""]


def test_the_last_choices_are_kept_by_the_command_and_the_page_and_shown(client, admin, study, items):
    run("--leave-out", "forum", "--licence", "cc0-1.0", "--extra-data")

    again = run()
    assert (again["items"], again["options"]["licence"], again["options"]["extra_data"]) == (4, "cc0-1.0", False)

    client.force_login(admin)
    page = client.get("/s/village/releases/")
    assert page.text.count("<dt>Sources left out</dt><dd>forum</dd>") == 2
    client.post("/s/village/releases/", {field.name: field.value() for field in page.context["form"] if field.value()})
    run_jobs()
    third = study.releases.get(number=3)
    assert (third.left_out, third.summary["options"]) == (["forum"], again["options"])
    assert "forum" not in json.dumps(third.summary)
    assert run("--include", "forum")["items"] == 6


def test_a_retired_item_is_left_out_and_one_retired_meanwhile_stops_the_release(study, items, monkeypatch):
    retire(study=study, item_ids=[items[0].pk], by=None)
    assert freeze_release(study=study).summary["items"] == 5
    write_folder = freezing.write_folder

    def retire_meanwhile(*arguments):
        write_folder(*arguments)
        retire(study=study, item_ids=[items[1].pk], by=None)

    monkeypatch.setattr(freezing, "write_folder", retire_meanwhile)
    with pytest.raises(UserError, match="edited or retired"):
        freeze_release(study=study)


def test_items_that_seem_to_identify_someone_are_listed_and_the_command_warns(client, admin, study, items):
    beside = add_texts(study, ["সে বলল"], source="news", context="লিখুন rahima@example.org")[0]
    give(beside, "a", biased="no")
    add_texts(study, ["unanswered, so in no release: 01812345678"])
    client.force_login(admin)

    assert "seem to identify someone: 2." in client.get("/s/village/releases/").text
    listed = client.get("/s/village/releases/people/")
    assert [one.details for one in listed.context["page"]] == [["০১৭১২৩৪৫৬৭৮"], ["rahima@example.org"]]
    result = run("--leave-out", "forum")
    assert result["identifying"] == [beside.pk] and "uthan item redact" in result["warnings"][-1]


def test_a_document_lies_in_one_split(study, frozen):  # noqa: F811
    agree(study, "a")
    for document in range(10):
        texts = [f"{document}ক{n} {n}খ{document} গ{n * document}" for n in range(5)]
        found = add_texts(study, texts, data={"document": f"{document}.docx"})
        receive(study=study, records=[answer_record(item, "a") for item in found], via="sync")

    released = rows(frozen(study, dev=0.2, test=0.2, extra_data=True))

    assert len({row["split"] for row in released}) == 3
    assert len({(row["data"], row["split"]) for row in released}) == 10


def test_splits_that_one_document_leaves_empty_are_warned_of(study):
    agree(study, "a")
    found = add_texts(study, [f"ক{n} খ{n}" for n in range(20)], data={"document": "only.docx"})
    receive(study=study, records=[answer_record(item, "a") for item in found], via="sync")

    result = run()

    assert result["splits"] == {"train": 20} and "No item is in dev, test." in result["warnings"][-1]


def test_a_release_stored_by_1_0_0_learns_what_it_holds_and_follows_consent(study, items):
    release = freeze_release(study=study, options=Options(leave_out=["forum"]))
    study.jobs.create(kind="release", params={"leave_out": ["forum"]}, result={"number": 1})
    release.items.clear()
    study.releases.update(left_out=[])
    give(add_texts(study, ["পরে এসেছে"])[0], "a", biased="no")
    study.items.filter(pk=items[0].pk).update(gold="yes")
    study.participants.filter(uid="a").update(may_publish=False)

    migration = importlib.import_module("annotation.migrations.0005_fill_origins_and_recalls")
    migration.note_what_releases_hold(apps, None)
    migration.keep_gold_with_its_row(apps, None)
    recall_overdue()

    release.refresh_from_db()
    assert (set(release.items.all()), release.left_out, release.recalled_for) == (set(items), ["forum"], "consent")
    assert list(items[0].origins.values_list("gold", "version")) == [("yes", 1)]
