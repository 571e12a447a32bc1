import json
import subprocess

import pytest

from annotation.exchange.importing.batches import clear_unfinished, latest_import, undo_import, whole_batches
from annotation.exchange.importing.items import import_items
from annotation.exchange.importing.mapping import Choices
from annotation.items.adding import CHUNK, NewItem, add_items, start_batch
from annotation.models.items import Batch, Origin
from mtbias.errors import UserError
from tests.support.fixtures import add_texts, give
from tests.support.servers import wait_until


def many(count):
    return "id,text\n" + "".join(f"{n},বাক্য নম্বর {n}\n" for n in range(count))


def test_a_repeated_text_is_one_item_that_remembers_every_id_and_source(study, table, exported):
    first = import_items(study=study, table=table("id,text\n007,মে\u09dfে পারে\n8, মে\u09af\u09bcে  পারে\n"))
    second = import_items(study=study, table=table("id,text\nx,মে\u09dfে পারে\n"), source="খবর")

    assert [(first.added, first.duplicates), (second.added, second.duplicates)] == [(1, 1), (0, 1)]
    [item] = exported(study)
    assert item["text"] == "মে\u09dfে পারে"
    assert [tuple(origin.values()) for origin in item["origins"]] == [
        ("007", "comments"),
        ("8", "comments"),
        ("x", "খবর"),
    ]


def test_rows_that_cannot_be_used_are_listed_by_number(study, table):
    rows = ['1,ভালো কথা,হ্যাঁ,"0,5"', "2, \u200c,,", "", "3,#NAME?,,", "4,a\0b,,", "5,এক,maybe,", "6,দুই,,high", "7,তিন,,n/a"]
    file = table("id,text,gold,score\n" + "\n".join(rows))
    result = import_items(study=study, table=file, choices=Choices(gold="GOLD", score="score"))

    assert [entry["row"] for entry in result.rejected.listed] == [3, 5, 6, 7, 8]
    assert result.rejected.listed[3]["reason"] == '"maybe" is not an option of "biased", which has yes, no, unsure.'
    assert list(study.items.order_by("pk").values_list("gold", "outside_score")) == [("yes", 0.5), ("", None)]


def test_commenters_are_never_kept_and_contacts_are_masked_on_request(study, table):
    record = {
        "text": "@rahima ফোন ০১৭১১-২২৩৩৪৪",
        "author": "Karim",
        "name": "Karim",
        "meta": {"user": "Karim", "likes": 2},
    }
    file = table(json.dumps(record), "a.jsonl")

    with pytest.raises(UserError, match="never kept"):
        import_items(study=study, table=file, choices=Choices(extra=["author"]))
    assert import_items(study=study, table=file, mask=True).masked == 1
    assert list(study.items.values_list("text", "data")) == [("[handle] ফোন [phone]", {"meta": {"likes": 2}})]


def test_bijoy_is_named_and_left_as_it_is(study, table):
    result = import_items(study=study, table=table("Avwg evsjvq Mvb MvB\n", "a.txt"))

    assert "Bijoy" in result.warnings[0]
    assert study.items.get().text == "Avwg evsjvq Mvb MvB"


def test_one_spoiled_row_and_a_repeated_id_are_pointed_out(study, table):
    result = import_items(study=study, table=table("id,text\n1,এক\n1,দুই\n2,??? ???? ???\n3,????\n"))

    assert (result.added, [entry["row"] for entry in result.rejected.listed]) == (3, [4])
    assert "Some ids stand for several texts" in result.warnings[0]


def test_a_dry_run_counts_as_the_import_would_and_changes_nothing(study, table):
    add_texts(study, ["এক"])
    file = table("text,id\nএক,1\nদুই,2\nদুই,3\n,4\n")

    trial = import_items(study=study, table=file, dry_run=True)
    assert (study.items.count(), study.sources.count()) == (1, 1)
    assert trial.as_json() == import_items(study=study, table=file).as_json() | {"dry_run": True}


@pytest.mark.parametrize(
    ("content", "cause"), [("id,text\n", "no rows"), ("id,text\n1,\n", "Row 2: Its text is empty")]
)
def test_a_file_with_nothing_to_add_is_an_error(study, table, content, cause):
    with pytest.raises(UserError, match=cause):
        import_items(study=study, table=table(content))


def test_a_file_that_goes_bad_far_down_leaves_nothing(study, table):
    add_texts(study, ["বাক্য নম্বর 5"])

    with pytest.raises(UserError, match="CSV UTF-8"):
        import_items(study=study, table=table(many(CHUNK) + "x,???? ??? ??\n" * 200))
    assert (study.items.count(), Origin.objects.count(), study.sources.count()) == (1, 1, 1)


def test_items_stay_hidden_until_the_import_ends(study, exported):
    with whole_batches(study=study) as batches:
        add_items(batch=batches.of("news"), items=[NewItem("এক")])
        clear_unfinished(study=study)
        assert exported(study) == []
    assert len(exported(study)) == 1


def test_clearing_a_dead_import_spares_an_item_that_was_answered(study):
    added = add_items(batch=start_batch(study=study, source="a", complete=False), items=[NewItem("এক"), NewItem("দুই")])
    give(study.items.get(pk=added.item_ids[0]), "mita", biased="no")

    clear_unfinished(study=study)
    assert list(study.items.values_list("text", "batch__complete")) == [("এক", True)]


def test_undoing_an_import_hands_shared_items_to_their_other_source(study, table, exported):
    import_items(study=study, table=table("id,text\n1,এক\n2,দুই\n"), source="first")
    import_items(study=study, table=table("id,text\nb,দুই\n"), source="second")
    give(study.items.get(text="দুই"), "mita", biased="no")

    assert undo_import(batch=latest_import(study=study, source="first")) == 1
    assert [(item["id"], item["source"], len(item["answers"])) for item in exported(study)] == [("b", "second", 1)]
    with pytest.raises(UserError, match="have been answered"):
        undo_import(batch=Batch.objects.get())


def test_the_commands_as_a_script_uses_them(home, tmp_path):
    file, out = tmp_path / "মন্তব্য.csv", tmp_path / "out.jsonl"
    file.write_text("Serial;Words;More words\n007;এক দুই তিন;চার পাঁচ ছয়\n8;;সাত আট নয়\n", encoding="utf-16")
    home.json("study", "create", "s")

    refused = home.run("import", "s", file, "--text-column", "text", "--json")
    assert (refused.returncode, refused.stdout, len(refused.stderr.splitlines())) == (1, "", 1)
    assert 'Found "Serial", "Words", "More words"' in refused.stderr

    result = home.json("import", "s", file, "--text-column", " words", "--id-column", "serial")
    assert (result["added"], result["rejected"]) == (1, [{"row": 3, "reason": "Its text is empty."}])

    file.write_text("item,annotator,biased\n7,রহিমা,yes\n", encoding="utf-8")
    assert home.json("import-answers", "s", file)["added"] == 1

    assert home.json("export", "s", "--labels", "dawid-skene", "-o", out)["rows"] == 1
    item = json.loads(out.read_text(encoding="utf-8"))
    wanted = {"id": "007", "text": "এক দুই তিন", "source": "মন্তব্য", "score": None, "rank": None, "label": "yes"}
    assert wanted.items() <= item.items()
    assert [(answer["annotator"], answer["values"]) for answer in item["answers"]] == [("রহিমা", {"biased": "yes"})]


@pytest.mark.slow
def test_a_killed_import_shows_nothing_and_can_be_run_again(home, tmp_path):
    file = tmp_path / "many.csv"
    file.write_text(many(60_000), encoding="utf-8")
    home.json("study", "create", "s")
    log = home.path / "uthan.sqlite3-wal"

    with subprocess.Popen(home.command("import", "s", file), env=home.environment) as running:
        wait_until(lambda: log.exists() and log.stat().st_size > 2_000_000, "some items to be written")
        running.kill()

    assert home.json("export", "s", "-o", tmp_path / "out.jsonl")["rows"] == 0
    assert home.json("import", "s", file)["added"] == 60_000
