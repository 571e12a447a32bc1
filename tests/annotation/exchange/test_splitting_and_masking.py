import json

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.api.tokens import make_token
from annotation.exchange.commands import commands
from annotation.exchange.exporting.writing import export_study
from annotation.exchange.importing.items import import_items
from annotation.exchange.importing.mapping import Choices
from annotation.exchange.importing.names import change_names, listed_names
from annotation.studies.creating import create_study
from mtbias.text.files import open_table
from tests.support.documents import docx_of, zip_of
from tests.support.fixtures import member, run_jobs

ARTICLE = " ".join(f"এটি প্রতিবেদনের {n} নম্বর বাক্য, আর এর পরেও অনেক কথা আছে।" for n in range(1, 11))


def stored(study, *fields):
    return list(study.items.order_by("pk").values_list(*fields, flat=len(fields) == 1))


def test_each_sentence_keeps_its_document_its_place_and_the_sentence_before(study, table):
    rows = 'id,text,context,place\na7,"এক কথা। দুই কথা।",শিরোনাম,ঢাকা\nb8,,,\n,তিন কথা।,,\n'

    result = import_items(study=study, table=table(rows), split="sentences")

    assert stored(study, "text", "context", "data") == [
        ("এক কথা।", "শিরোনাম", {"document": "a7", "place": 1, "place in the file": "ঢাকা"}),
        ("দুই কথা।", "এক কথা।", {"document": "a7", "place": 2, "place in the file": "ঢাকা"}),
        ("তিন কথা।", "", {"document": "comments.csv:4", "place": 1}),
    ]
    assert stored(study, "ident")[:2] == ["a7_1", "a7_2"]
    assert [entry["row"] for entry in result.rejected.listed] == [3]
    assert import_items(study=study, table=table(rows), split="sentences").added == 0


def test_sentences_come_back_from_an_export_with_their_documents(study, table, tmp_path):
    import_items(
        study=study, table=table(zip_of({"a.docx": docx_of("এক। দুই।"), "b.txt": "তিন।"}), "a.zip"), split="sentences"
    )
    export_study(study=study, path=tmp_path / "out.csv", format="csv")
    other = create_study(slug="other", template="bias-check", practice=False)

    import_items(study=other, table=open_table(tmp_path / "out.csv"))

    assert sorted(stored(other, "text", "context", "data")) == sorted(stored(study, "text", "context", "data"))


def test_long_texts_and_unmasked_details_are_warned_of(study, table):
    said = " ".join(import_items(study=study, table=table(f'text\n"{ARTICLE} 01711223344"\n')).warnings)
    assert "--split sentences" in said and "1 of the first 1 texts have a profile link" in said


def test_the_command_splits_a_folder_and_masks_listed_names_in_texts_and_contexts(study, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "রহিমা.docx").write_bytes(docx_of("রহিমাকে fb.com/rahima.k ঠিকানায় পাবেন। এনআইডি ৫৫০১২৩৪৫৬৭।"))
    (tmp_path / "names.txt").write_text("রহিমা\n", encoding="utf-8")
    arguments = [
        "import",
        study.slug,
        f"{tmp_path}/in",
        "--split",
        "sentences",
        "--mask-names",
        f"{tmp_path}/names.txt",
    ]

    CliRunner().invoke(commands, [*arguments, "--dry-run"], catch_exceptions=False)
    assert listed_names(study) == ()
    result = json.loads(CliRunner().invoke(commands, [*arguments, "--json"]).stdout)

    first = "[name]কে [link] ঠিকানায় পাবেন।"
    assert stored(study, "text", "context", "data") == [
        (first, "", {"document": "document 1", "place": 1}),
        ("এনআইডি [id]।", first, {"document": "document 1", "place": 2}),
    ]
    assert (result["masked"], listed_names(study)) == (2, ("রহিমা",))
    assert "does not find names in running text" in result["warnings"][-1]


def test_columns_that_identify_a_commenter_are_dropped_by_content_and_by_name(study, table):
    rows = ["ID,Text,pic,লেখক,call,likes"]
    rows += [f"@user_{n},কথা {n},https://yt3.ggpht.com/a{n},মিতা,0171122334{n},{n}" for n in range(3)]

    result = import_items(study=study, table=table("\n".join(rows)))

    assert stored(study, "data") == [{"likes": str(n)} for n in range(3)]
    assert not study.items.filter(origins__ident__contains="@").exists()
    assert 'are left out: "ID", "pic", "লেখক", "call".' in result.warnings[0]


def test_masking_drops_a_handle_among_ids_and_keeps_a_long_number(study, table):
    rows = "id,text\n105060829501,এক। দুই।\n205060829501,তিন।\n@someone,চার।\n"

    import_items(study=study, table=table(rows), choices=Choices(id="id"), mask=True, split="sentences")

    assert stored(study, "ident")[:3] == ["105060829501_1", "105060829501_2", "205060829501_1"]
    assert [data["document"] for data in stored(study, "data")] == [
        *["105060829501"] * 2,
        "205060829501",
        "comments.csv:4",
    ]


def test_one_translation_of_two_originals_is_two_items_in_any_study(study, table):
    result = import_items(
        study=study, table=table("text,original\nসে ডাক্তার।,He is a doctor.\nসে ডাক্তার।,She is a doctor.\n")
    )
    assert (result.added, "several originals" in result.warnings[0]) == (2, True)


@pytest.fixture
def preview(client, study):
    client.force_login(member(study, "researcher"))

    def upload(name, content):
        return client.post("/s/village/import/", {"file": SimpleUploadedFile(name, content.encode())}).url

    return upload


def shown(response, **changes):
    """What a browser would send from this page."""
    values = {field.name: field.value() for field in response.context["preview"].form} | changes
    return {name: value for name, value in values.items() if value not in (None, False)}


def test_the_preview_proposes_sentences_and_shows_them_until_told_otherwise(client, preview, study):
    url = preview("a.txt", ARTICLE)

    page = client.get(url)
    assert shown(page)["split"] == "sentences"
    assert page.context["preview"].items[1].context == page.context["preview"].items[0].text

    page = client.post(url, shown(page, split="", again="1"))
    assert ([item.text for item in page.context["preview"].items], shown(page)["split"]) == ([ARTICLE], "")
    assert not study.jobs.exists()


def test_a_preview_that_must_ask_for_the_text_still_finds_the_rest_and_warns_of_details(client, preview):
    page = client.get(
        preview(
            "a.csv",
            "id,first,second,likes\n1,দরকার হলে সকলে আমার এই নম্বরে খবর দেবেন সহজ সরল কথা 01711223344,এটা আরেকটা লম্বা কথা,4\n",
        )
    )

    assert "Which column holds the text?" in page.text and "1 of the first 1 texts have" in page.text
    assert (shown(page)["id"], shown(page)["extra"]) == ("id", ["first", "second", "likes"])


def test_reading_again_keeps_what_was_told_even_through_a_reading_that_fails(client, preview, study):
    url = preview("a.csv", "id,first,second,likes\n1,মিতা আজ আসবে না,এটা আরেকটা লম্বা কথা,4\n")
    told = {"text": "first", "id": "", "extra": ["likes"], "source": "হাট", "mask": True, "names": "মিতা"}

    failed = client.post(url, shown(client.get(url), **told, header_row=9, again="1"))
    assert "cannot be the header" in failed.text
    carried = {
        name: [v for n, v in failed.context["preview"].carried if n == name] for name in shown(client.get(url), **told)
    }
    page = client.post(url, carried | {"header_row": 1, "again": "1"})
    assert {name: shown(page)[name] for name in told} == told

    client.post(url, shown(page, header_row=1))
    run_jobs()
    assert stored(study, "text", "data", "batch__source__name") == [("[name] আজ আসবে না", {"likes": "4"}, "হাট")]


def test_a_page_changes_the_list_of_names_without_undoing_a_colleague(client, preview, study):
    change_names(study=study, add=["মিতা", "করিম"])
    page = client.get(url := preview("a.txt", "কথা"))
    change_names(study=study, add=["রিনা"])

    assert "masking is not ticked" in client.post(url, shown(page, names="মিতা\r\nজামাল", mask=False)).text
    client.post(url, shown(page, names="মিতা\r\nজামাল", mask=True))

    assert listed_names(study) == ("মিতা", "রিনা", "জামাল")


def test_the_api_splits_and_masks(client, study):
    user = member(study, "researcher")
    headers = {"Authorization": f"Bearer {make_token(user=user, name='test', by=user)}"}
    file = SimpleUploadedFile("a.docx", docx_of("মিতা এল। করিমও এল।"))

    sent = {"file": file, "split": "sentences", "names": ["মিতা", "করিম"]}
    assert client.post(f"/api/v1/studies/{study.slug}/imports", sent, headers=headers).status_code == 202
    run_jobs()

    assert stored(study, "text") == ["[name] এল।", "[name]ও এল।"]
