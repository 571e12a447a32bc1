import json

import pytest
from click.testing import CliRunner

from annotation.api.tokens import make_token
from annotation.exchange.exporting.writing import export_study
from annotation.items.editing import edit_item
from annotation.mending import actions
from annotation.mending.commands import commands
from annotation.quality.decisions import decide
from annotation.quality.report import study_report
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from annotation.tuples.making import make_tuples, tuples_of
from mtbias.errors import UserError
from tests.support.designs import design, exported, page_of, question
from tests.support.fixtures import SENTENCES, add_texts, answer_record, give

OLD, NEW = "মেয়েরা অঙ্ক পারে না", "সবাই বলে মেয়েরা অঙ্ক পারে না"
SPAN = {"start": 8, "end": 12, "text": "অঙ্ক"}


@pytest.fixture
def study(db):
    questions = [question("biased"), question("words", "spans", optional=True)]
    return create_study(slug="village", template="blank", design=design(*questions))


@pytest.fixture
def item(study):
    return add_texts(study, [OLD], ident="c1")[0]


@pytest.fixture
def researcher(client, admin):
    client.force_login(admin)
    return client


def uthan(*arguments):
    result = CliRunner().invoke(commands, ["item", *arguments, "--json"], catch_exceptions=False)
    return json.loads(result.output)


def test_an_edit_keeps_the_history_and_span_offsets_stay_true(researcher, study, item, tmp_path):
    give(item, "rina", biased="yes", words=[SPAN])

    page = researcher.post(f"/s/village/items/{item.pk}/edit/", {"text": NEW}, follow=True).text

    assert NEW in page and f"Given to the earlier text: {OLD}" in page
    [row] = exported(study, tmp_path)
    [span] = row["answers"][0]["values"]["words"]
    assert (row["text"], row["label"], NEW[span["start"] : span["end"]]) == (NEW, "yes", "অঙ্ক")
    assert item.answers.get().values["words"] == [SPAN]


def test_a_phone_that_was_offline_during_the_edit_still_has_its_spans_accepted(study, item):
    edit_item(item=item, text=NEW, by=None)
    late = answer_record(item, "rina", {"biased": "yes", "words": [SPAN]})

    assert receive(study=study, records=[late], via="sync", phone=study.phones.create(token_hash="a")).stored
    assert item.answers.get().revision == 0


def test_asking_again_keeps_the_answers_and_counts_only_the_new_ones(study, item):
    give(item, "rina", biased="yes")
    decide(item=item, value="yes", by=None)

    uthan("edit", "village", "c1", "--text", NEW, "--ask-again")
    item.refresh_from_db()
    assert (item.label, item.people, item.needs) == ("", 0, 3)

    give(item, "rina", biased="no")
    assert (item.label, item.people, item.answers.filter(current=True).count()) == ("no", 1, 2)


def test_an_edit_cannot_make_two_items_one_or_leave_one_empty(study, item):
    add_texts(study, [NEW], ident="c2")

    for text, said in ((NEW, "c2 has this text already"), (" ", "needs some text"), ("a\0", "plain text")):
        with pytest.raises(UserError, match=said):
            edit_item(item=item, text=text, by=None)
    assert not item.revisions.exists()


def test_the_second_of_two_editors_is_refused(researcher, item):
    address = f"/s/village/items/{item.pk}/edit/"
    form = page_of(researcher, address)
    edit_item(item=item, text=NEW, by=None)

    assert "was changed while your page was open" in researcher.post(address, form | {"text": "অন্য কথা"}).text
    item.refresh_from_db()
    assert item.text == NEW


def test_retiring_takes_an_item_out_of_everything_and_can_be_undone(study, item, tmp_path):
    give(item, "rina", biased="yes")
    before = exported(study, tmp_path), study_report(study=study)["counts"]

    assert [uthan("retire", "village", "c1")["changed"] for _ in range(2)] == [1, 0]
    item.refresh_from_db()
    report = study_report(study=study)
    assert (item.needs, report["found"], report["counts"]["answers"], report["progress"]["items"]) == (0, 0, 0, 0)
    assert export_study(study=study, path=tmp_path / "answers.jsonl", rows="answers") == 0

    uthan("restore", "village", f"#{item.pk}")
    assert (exported(study, tmp_path), study_report(study=study)["counts"]) == before


def test_every_item_of_a_filter_can_be_changed_at_once(researcher, study):
    items = add_texts(study)

    def change(query, **fields):
        return researcher.post(f"/s/village/items/change/?{query}", fields, follow=True).text

    assert "Edited 1 item." in change("", replace="", words="ইলিশের", replacement="মাছের")
    assert "Changed the gold answer of 1 item." in change("q=মাছ", set_gold="", gold="no")
    assert "Changed the goal of 5 items." in change("", more="", people=2)
    assert "Retired 1 item." in change("q=রহিমা", retire="")
    rows = study.items.filter(pk__in=[one.pk for one in items]).order_by("pk")
    assert list(rows.values_list("gold", "needs")) == [("", 5), ("no", 5), ("", 5), ("", 0), ("", 5)]
    assert "Restored 1 item." in change("state=retired", restore="")


def test_a_bulk_change_is_refused_if_other_items_pass_the_filter_by_now(researcher, study, item):
    form = page_of(researcher, "/s/village/items/change/")
    add_texts(study)

    page = researcher.post("/s/village/items/change/", {"seen": form["seen"][0], "retire": ""}).text

    assert "was changed while your page was open" in page
    assert not study.items.filter(retired=True).exists()


def test_the_api_mends_one_item_or_many(client, admin, study, item):
    token = {"Authorization": f"Bearer {make_token(user=admin, name='script', by=admin)}"}

    def post(path, **body):
        return client.post(f"/api/v1/studies/village/{path}", body, "application/json", headers=token)

    assert post(f"items/{item.pk}/changes", action="edit", text=NEW).json()["changed"] == 1
    assert post("item-changes", action="retire", filter={"qq": "অঙ্ক"}).status_code == 400
    assert post("item-changes", action="retire", filter={"q": "অঙ্ক"}).json()["changed"] == 1
    assert study.items.values_list("text", "retired").get() == (NEW, True)


def test_tuples_follow_their_texts(db):
    study = create_study(slug="severity", template="best-worst")
    first, second, *_ = add_texts(study)
    make_tuples(study=study, appearances=4)

    def showing(text):
        return sum(text in one.shown["texts"] for one in tuples_of(study).filter(needs__gt=0))

    shown = showing(SENTENCES[0])
    edit_item(item=first, text=NEW, by=None)
    assert (showing(SENTENCES[0]), showing(NEW)) == (0, shown) and shown

    actions.retire(study=study, item_ids=[first.pk, second.pk], by=None)
    actions.restore(study=study, item_ids=[first.pk], by=None)
    assert showing(SENTENCES[1]) == 0
    actions.restore(study=study, item_ids=[second.pk], by=None)
    assert showing(NEW) == shown


def test_an_id_that_two_files_used_is_not_guessed_at(study, item):
    other = add_texts(study, [NEW], source="another", ident="c1")[0]

    with pytest.raises(UserError, match=f"#{item.pk} .*#{other.pk} "):
        actions.find_item(study, "c1")
