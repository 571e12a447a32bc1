"""A second file about the same items."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.exchange.releases.publishable import publishable_texts
from annotation.items.editing import edit_item
from annotation.records.receiving import receive
from mtbias.errors import UserError
from tests.annotation.takeout.conftest import contents, out
from tests.support.fixtures import consent_record, give, run_jobs

FIRST = ["id,text,gold,place", "a,এক কথা,yes,হাট", "b,দুই কথা,,ঘাট", "c,তিন কথা,no,মাঠ"]
FIXES = ["id,text,gold", "a,একটি কথা,yes", "b,দুই কথা,no", "c,তিন কথা,no", "d,চার কথা,"]


def texts(study):
    return {item.ident: (item.text, item.gold, item.data) for item in study.items.all()}


def test_an_update_changes_items_by_id_and_keeps_their_answers_and_other_columns(study, bring):
    bring(study, FIRST, "news")
    give(study.items.get(ident="a"), "mita", biased="yes")
    before = texts(study)

    bring(study, FIXES, update=True, dry_run=True)
    tried = bring.result
    assert texts(study) == before
    bring(study, FIXES, update=True)

    assert [(one.updated, one.added, one.duplicates, one.warnings) for one in (tried, bring.result)] == [
        (2, 1, 1, [])
    ] * 2
    assert texts(study) == before | {
        "a": ("একটি কথা", "yes", {"place": "হাট"}),
        "b": ("দুই কথা", "no", {"place": "ঘাট"}),
        "d": ("চার কথা", "", {}),
    }
    item = study.items.get(ident="a")
    assert (item.people, item.revisions.get().text) == (1, "এক কথা")
    bring(study, FIXES, update=True)
    assert (bring.result.updated, bring.result.duplicates) == (0, 4)


def test_an_update_that_is_taken_out_or_fails_leaves_what_was_there(study, bring):
    bring(study, FIRST, "news")
    before = contents(study)

    out(study, bring(study, FIXES, "news", update=True))
    assert contents(study) == before

    def fail(result):
        raise UserError("The disk is full.")

    with pytest.raises(UserError, match="disk"):
        bring(study, FIXES, update=True, on_finish=fail)
    assert contents(study) == before


def test_taking_an_update_out_spares_a_later_edit(study, bring):
    bring(study, FIRST, "news")
    batch = bring(study, FIXES, "news", update=True)
    edit_item(item=study.items.get(ident="a"), text="হাতে লেখা", by=None)

    out(study, batch)

    assert (texts(study)["a"][0], texts(study)["b"][1]) == ("হাতে লেখা", "")


def test_a_correction_does_not_free_a_text_from_a_source_that_is_left_out(study, bring):
    bring(study, FIRST, "scraped")
    receive(study=study, records=[consent_record("mita")], via="sync")
    give(study.items.get(ident="a"), "mita", biased="yes")

    bring(study, FIXES, "fixes", update=True)

    assert publishable_texts(study, leave_out=["scraped"]) == {}


def test_rows_that_cannot_be_matched_safely_are_refused_by_number(study, bring):
    bring(study, FIRST, "news")
    bring(study, ["id,text", "a,অন্য কথা"], "forum")

    bring(study, ["id,text", "a,কোনটি", "b,তিন কথা", "c,নতুন", "c,আবার"], update=True)

    assert (sorted(row["row"] for row in bring.result.rejected.listed), bring.result.updated) == ([2, 3, 5], 1)
    with pytest.raises(UserError, match="--id-column"):
        bring(study, ["text", "কথা"], update=True)


def test_without_it_an_id_with_another_text_and_gold_for_a_known_text_are_pointed_out(study, bring):
    bring(study, FIRST)

    bring(study, ["id,text,gold", "a,একটি কথা,", "b,দুই কথা,no", "c,তিন কথা,yes"])

    other_text, gained, differs = bring.result.warnings
    assert "1 of these ids with another text: a." in other_text and "--update" in other_text
    assert (gained.endswith(": 1."), differs.endswith("stands: 4.")) == (True, True)
    assert [texts(study)[ident][1] for ident in "bc"] == ["no", "no"]


def test_the_preview_offers_it(client, admin, study, bring):
    bring(study, FIRST)
    client.force_login(admin)
    page = client.post("/s/village/import/", {"file": SimpleUploadedFile("b.csv", "\n".join(FIXES).encode())})[
        "Location"
    ]
    assert 'name="update"' in client.get(page).text

    result = client.post(page, {"text": "text", "id": "id", "update": "on", "import": ""})["Location"]
    run_jobs()

    assert (client.get(result).context["result"]["updated"], texts(study)["a"][0]) == (1, "একটি কথা")
