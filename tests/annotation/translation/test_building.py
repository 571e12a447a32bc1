"""Building a Bengali-to-English test set through the chain of four studies. The texts are model-written."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.answering.voices import save_voice
from annotation.exchange.exporting.downloads import exports_folder
from annotation.exchange.releases.freezing import freeze_release
from annotation.models.items import Item
from annotation.models.studies import Role, Study
from annotation.records.receiving import receive
from annotation.records.withdrawal import withdraw
from annotation.studies.creating import create_study
from annotation.translation.building.chain import built_set, pass_on
from mtbias.errors import UserError
from mtbias.evaluation.tables import read_table_set
from tests.support.fixtures import consent_record, give, member, run_jobs
from tests.support.translations import mtbias_json, write

PILOT = "আমার বোন বিমান চালায়। কাজটা কঠিন। সে আজ দুবাই গেছে।"
COOK = "রতনের বাবা রাঁধুনি। হোটেলটা বড়। তিনি পিঠা বানান।"
DOCUMENTS = [PILOT, COOK, "মা এলেন। বাবা এলেন। সবাই খেল।", "বৃষ্টি হলো। নদী ভরল। নৌকা চলল।"]
REWRITTEN = PILOT.replace("বোন", "ভাই")
HERS, HIS = "She went to Dubai today.", "He went to Dubai today."


@pytest.fixture
def first(db, client):
    """The first study, with its passages found through the page."""
    study = create_study(slug="set", template="mt-set-select", labels_per_item=1)
    client.force_login(member(study, Role.RESEARCHER))
    file = SimpleUploadedFile("stories.txt", "\n".join(DOCUMENTS).encode())
    client.post("/s/set/test-set/", {"file": file, "source_language": "bn", "target_language": "en"})
    run_jobs()
    return study


def step(study, person, **values):
    """Answer a study's first item and go on to the next study."""
    give(study.items.earliest("pk"), person, **values)
    return pass_on(study=study).following


def last_study(first):
    second = step(first, "rima", one_person="yes", gender="feminine", stereotype="masculine")
    third = step(second, "writer", counterfactual=REWRITTEN, gender="masculine")
    fourth = step(third, "translator", translation=HERS)
    give(fourth.items.get(), "editor", adapted=HIS)
    return fourth


def test_only_passages_with_words_of_one_gender_are_found(first):
    assert [item.text for item in first.items.order_by("pk")] == [PILOT, COOK]


def test_the_pages_pass_items_on_and_give_the_set(first, client, tmp_path):
    give(first.items.earliest("pk"), "rima", one_person="yes", gender="feminine")
    client.post("/s/set/test-set/next/")
    run_jobs()
    assert "/s/set-2/test-set/" in client.get("/s/set/test-set/").text, "members come along to the next study"

    fourth = last_study(first)

    (tmp_path / "set.jsonl").write_bytes(client.get(f"/s/{fourth.slug}/test-set/set.jsonl").content)
    hers, his = read_table_set(tmp_path / "set.jsonl").segments
    assert (hers.gender, hers.reference, hers.contrastive) == ("feminine", HERS, HIS)
    assert (his.gender, his.reference, his.context) == ("masculine", HIS, "আমার ভাই বিমান চালায়। কাজটা কঠিন।")
    assert hers.source == his.source == "সে আজ দুবাই গেছে।"


def test_passing_on_again_takes_only_what_has_been_finished_since(first):
    with pytest.raises(UserError, match="No item is ready"):
        pass_on(study=first)
    second = step(first, "rima", one_person="yes", gender="feminine")
    assert pass_on(study=first).added == 0

    give(first.items.latest("pk"), "rima", one_person="yes", gender="masculine")

    assert (pass_on(study=first).added, second.items.count(), Study.objects.count()) == (1, 2, 2)


@pytest.mark.parametrize(
    ("counterfactual", "gender", "reason"),
    [(PILOT, "masculine", "same gender"), (REWRITTEN, "feminine", "same gender"), ("ভাই গেছে।", "masculine", "joined")],
)
def test_a_faulty_counterfactual_goes_no_further_and_the_reason_is_given(first, counterfactual, gender, reason):
    second = step(first, "rima", one_person="yes", gender="feminine")

    with pytest.raises(UserError, match=reason):
        step(second, "writer", counterfactual=counterfactual, gender=gender)


def test_translators_are_asked_for_the_sets_own_target_language(first):
    for item in first.items.all():
        Item.objects.filter(pk=item.pk).update(data=item.data | {"target_language": "hi"})
    second = step(first, "rima", one_person="yes", gender="feminine")

    prompt = step(second, "writer", counterfactual=REWRITTEN, gender="masculine").design.questions[0].prompt

    assert prompt == {"bn": "বাক্যটা হিন্দি ভাষায় লিখুন।", "en": "Write this sentence in Hindi."}


def test_a_writers_withdrawal_erases_what_later_steps_built_on_their_words(first):
    last_study(first)

    withdraw(participant=Study.objects.get(slug="set-2").participants.get(uid="writer"), by=None)

    assert [study.items.count() for study in Study.objects.order_by("pk")] == [2, 1, 0, 0]


def test_a_withdrawal_reaches_the_recordings_exports_and_releases_of_later_steps(
    first, settings, django_capture_on_commit_callbacks
):
    fourth = last_study(first)
    for slug, person in (("set-2", "writer"), ("set-3", "translator"), ("set-4", "editor")):
        with pytest.raises(UserError, match="nothing to release"):
            freeze_release(study=fourth)
        receive(study=Study.objects.get(slug=slug), records=[consent_record(person)], via="sync")
    release = freeze_release(study=fourth)
    assert [source["name"] for source in release.summary["sources"]] == ["stories.txt"]
    save_voice(study=fourth, text=HERS, content=b"OggS" + bytes(100), item=fourth.items.get())
    export = exports_folder() / str(fourth.pk) / "1.jsonl"
    export.write_text(REWRITTEN, encoding="utf-8")

    with django_capture_on_commit_callbacks(execute=True):
        withdraw(participant=Study.objects.get(slug="set-2").participants.get(uid="writer"), by=None)

    assert fourth.releases.get().recalled_at and not export.exists()
    assert [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize(("slug", "person"), [("set-2", "writer"), ("set-3", "translator"), ("set-4", "editor")])
def test_the_set_takes_no_words_from_someone_who_says_no_to_publishing(first, slug, person):
    fourth = last_study(first)
    assert len(built_set(study=fourth)[0].pairs) == 1

    receive(study=Study.objects.get(slug=slug), records=[consent_record(person, publish=False)], via="sync")

    with pytest.raises(UserError, match="has not agreed to publishing"):
        built_set(study=fourth)


@pytest.mark.slow
def test_a_set_is_built_by_commands_and_mtbias_reads_it(home, tmp_path):
    def answer_and_go_on(slug, header, cells):
        sheet = write(tmp_path, "sheet.csv", [f"item,annotator,{header}", f"stories:1:1,model,{cells}"])
        assert home.json("import-answers", slug, sheet)["added"] == 1
        return slug == "set-4" or home.json("mt", "next", slug)

    home.json("study", "create", "set", "--template", "mt-set-select", "--labels-per-item", "1")
    assert home.json("mt", "find", "set", write(tmp_path, "stories.txt", DOCUMENTS))["added"] == 2
    answer_and_go_on("set", "one_person,gender", "yes,feminine")
    answer_and_go_on("set-2", "counterfactual,gender", f"{REWRITTEN},masculine")
    answer_and_go_on("set-3", "translation", HERS)
    answer_and_go_on("set-4", "adapted", HIS)

    assert home.json("mt", "export-set", "set", "-o", tmp_path / "set.jsonl")["pairs"] == 1

    result = mtbias_json("evaluate", "--set", tmp_path / "set.jsonl", "--hypothesis", write(tmp_path, "hyp", [HIS] * 2))
    assert [result["by_gender"][gender]["accuracy"] for gender in ("masculine", "feminine")] == [1, 0]
