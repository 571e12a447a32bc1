"""What needs no server: the config, the export, and importing a JSON export."""

import json
from xml.etree.ElementTree import fromstring

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.design.parts import QUESTION_TYPES
from annotation.exchange.exporting.writing import export_study
from annotation.exchange.importing.items import import_items
from annotation.labelstudio.config import labelling_config
from annotation.labelstudio.importing import Options, import_export
from annotation.labelstudio.server import current_server, set_server
from annotation.records.withdrawal import withdraw
from annotation.studies.catalogue import template_design, template_names
from annotation.studies.creating import create_study
from mtbias.errors import UserError
from mtbias.text.files import open_table
from tests.support import needs
from tests.support.fixtures import SENTENCES, add_texts, give, member, run_jobs
from tests.support.label_studio import EVERY_VALUE, MARKED, result, span, study_asking, study_of_every_type, verdict


@pytest.fixture
def take(tmp_path):
    def take(study, tasks, config="", **options):
        (tmp_path / "tasks.json").write_text(tasks if isinstance(tasks, str) else json.dumps(tasks), encoding="utf-8")
        return import_export(study=study, path=tmp_path / "tasks.json", config=config, options=Options(**options))

    return take


@pytest.fixture
def exported(tmp_path):
    def exported(study):
        export_study(study=study, path=tmp_path / "out.json", format="label-studio")
        return json.loads((tmp_path / "out.json").read_bytes())

    return exported


def task(results, text=SENTENCES[0], day=1, **fields):
    annotation = {"id": 7, "completed_by": 2, "result": results, "updated_at": f"2026-01-0{day}T10:00:00Z"}
    return {"id": 1, "data": {"text": text}, "annotations": [annotation | fields]}


def standing(study):
    return [answer.values for answer in study.answers.filter(counted=True).order_by("pk")]


@pytest.mark.parametrize("template", template_names())
def test_the_config_has_a_control_for_each_question_and_no_name_twice(template):
    design = template_design(template)
    tags = [tag for tag in fromstring(labelling_config(design)).iter() if tag.get("name")]
    assert len({tag.get("name") for tag in tags}) == len(tags)
    assert {tag.get("name").partition("-")[0] for tag in tags if tag.get("toName")} == design.by_name.keys()


def test_every_type_of_answer_survives_an_export_into_another_study(db, take, exported):
    study, item = study_of_every_type()
    assert {question.type for question in study.design.questions} == set(QUESTION_TYPES)
    give(item, "mita", **EVERY_VALUE)
    other = study_asking("other", *list(EVERY_VALUE)[1:])

    take(other, exported(study))

    assert standing(other) == [EVERY_VALUE]
    assert list(other.items.values_list("key", "text", "shown")) == [(item.key, item.text, item.shown)]


def test_annotators_are_shown_no_gold_source_or_extra_data(study, exported):
    add_texts(study, SENTENCES[:1], gold="yes", data={"found_by": "mining"}, context="হাটে")
    assert [one["data"] for one in exported(study)] == [{"text": SENTENCES[0], "context": "হাটে", "original": ""}]


def test_a_studys_own_export_neither_doubles_an_answer_nor_undoes_a_withdrawal(study, item, take, exported):
    give(item, "stays", biased="no")
    leaving = give(item, "leaves", biased="yes")
    add_texts(study, ["আমার নিজের কথা।"], contributor_id=leaving.pk)
    tasks = exported(study)
    withdraw(participant=leaving, by=None)

    warnings = take(study, tasks)["warnings"]

    assert (standing(study), study.items.count()) == ([{"biased": "no"}], 1)
    assert "erased" in warnings[0]


@pytest.mark.parametrize("name", ["export-default.json", "export-snapshot.json"])
@pytest.mark.parametrize("with_config", [True, False])
def test_a_real_export_brings_its_items_questions_spans_and_skips(study, take, name, with_config):
    tasks, config = (needs.shared_data("label-studio", one).read_text(encoding="utf-8") for one in (name, "config.xml"))

    done = take(study, tasks, config if with_config else "", take_questions=True)

    counts = done["answers"]
    assert (done["items"]["added"], counts["added"], counts["skips"], counts["held"]) == (4, 4, 1, 0)
    first = study.items.get(ident="item-0")
    marked = {span["text"] for name in ("span_1", "span_2") for span in first.answers.get().values[name]}
    assert marked == {first.text[2:6], first.text[10:16]}
    assert (first.label, first.answers.get().values["rating"], first.data) == ("হ্যাঁ", "5", {"district": "রংপুর"})
    assert sorted(study.participants.values_list("code", flat=True)) == ["label-studio-2", "label-studio-3"]

    again = take(study, tasks, config if with_config else "", take_questions=True)
    assert (again["items"]["added"], again["answers"]["unchanged"], study.questionnaires.count()) == (0, 5, 2)


def test_a_plain_import_takes_the_items_keeps_no_annotator_and_points_the_way(study):
    imported = import_items(study=study, table=open_table(needs.shared_data("label-studio", "export-snapshot.json")))

    assert imported.added == 4
    assert "uthan label-studio import" in imported.warnings[0]
    assert [item.data for item in study.items.order_by("pk")] == [{"data.external_id": f"item-{n}"} for n in range(4)]


def test_another_projects_controls_are_left_out_until_they_are_matched(study, take):
    tasks = [task([result("Verdict", choices=["হ্যাঁ"])])]
    assert "Verdict" in take(study, tasks)["warnings"][0]
    assert (study.items.count(), study.answers.count(), study.held_records.count()) == (1, 0, 0)

    take(study, tasks, renamed={"Verdict": "biased"})
    assert standing(study) == [{"biased": "yes", "also": []}]


def test_an_edit_supersedes_and_an_older_file_does_not_undo_it(study, take):
    take(study, [task(verdict("no"), day=1)])
    assert take(study, [task(verdict("unsure"), day=3)])["answers"]["edited"] == 1
    take(study, [task(verdict("no"), day=1)])
    take(study, [task(verdict("yes"), day=2)])
    assert (standing(study), study.answers.count()) == ([{"biased": "unsure"}], 2)

    take(study, [task(verdict("no"), day=4)])
    assert standing(study) == [{"biased": "no"}]


def test_a_follow_up_that_was_ticked_and_then_hidden_is_dropped(study, take):
    take(study, [task([*verdict("no"), result("against", choices=["women"])])])
    assert standing(study) == [{"biased": "no"}]


@pytest.mark.parametrize(
    ("results", "reason"),
    [
        (verdict("perhaps"), "is not an option"),
        ([result("biased", choices=["yes", "no"])], "is not an option"),
        ([result("biased")], "is not an option"),
        ([], "is not answered"),
        ([*verdict("no"), result("words", "labels", start=5, end=500)], "outside the item"),
        ([*verdict("no"), result("words", "labels", start=-3, end=-1)], "outside the item"),
        ([*verdict("no"), result("words", "labels", start="a", end=None)], "a span has a start"),
        ([*verdict("no"), result("words", "labels", start=3, end=6, text="ঢাকা")], 'not "ঢাকা"'),
    ],
)
def test_what_does_not_fit_is_held_once_with_the_reason(db, take, results, reason):
    study = study_asking("spans", "words")
    for _ in range(2):
        assert take(study, [task(results, MARKED)])["answers"]["held"] == 1
    assert reason in study.held_records.get().reason
    assert not study.answers.exists()


def test_a_span_across_a_line_break_is_kept_as_the_item_has_it(db, take):
    study, across = study_asking("spans", "words"), span(MARKED, MARKED[MARKED.index("ঢাকা") : MARKED.index(" চালাতে")])
    quoted = across | {"text": across["text"].replace("\r\n", "\\n\\n")}
    take(study, [task([*verdict("no"), result("words", "labels", **quoted)], MARKED)])
    assert standing(study) == [{"biased": "no", "words": [across]}]


def test_no_file_brings_back_an_annotator_who_has_withdrawn(study, take):
    take(study, [task(verdict("no"))])
    withdraw(participant=study.participants.get(), by=None)

    snapshot = task(verdict("wrong"), day=2, completed_by={"id": 2, "email": "mita@example.org"})
    assert "Delete them there. Tasks: 1." in take(study, [snapshot])["warnings"][0]
    assert not study.answers.exists()
    assert not study.held_records.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,text\n1,কথা\n", "it is not JSON"),
        ('[{"text": "কথা", "id": 1, "annotator": 2}]', "JSON-MIN"),
        ('[{"data": {"text": "কথা"}}, {"data": {"te', "not valid JSON"),
        ('[{"data": {"text": "কথা"}}, {"data": {"text": "আরও"}, "annotations": 3}]', "task 2"),
        ('[{"data": {"width": 3}}]', "no task with a text"),
        ("[]", "no task with a text"),
    ],
)
def test_a_file_that_is_no_export_is_refused_whole(study, take, content, cause):
    with pytest.raises(UserError, match=cause):
        take(study, content)
    assert not study.items.exists()


def test_a_researcher_uploads_an_export_and_notes_consent_with_no_server_connected(db, client):
    study = create_study(slug="theirs", template="blank")
    client.force_login(member(study, "researcher"))
    tasks = [
        task([result("Tone", choices=[tone])], text) for tone, text in zip(("so rude", "kind"), SENTENCES, strict=False)
    ]
    file = SimpleUploadedFile("project-4.json", json.dumps(tasks).encode())

    client.post("/s/theirs/label-studio/", {"action": "import", "file": file, "take_questions": "on"})
    run_jobs()

    assert "Answers added: 2" in client.get("/s/theirs/label-studio/").text
    assert standing(study) == [{"tone": "so-rude"}, {"tone": "kind"}]
    for said, agreed in (("yes", True), ("no", False), ("yes", True)):
        client.post("/s/theirs/label-studio/consent/", {"annotator": "label-studio-2", "publish": said})
        assert study.participants.get().may_publish is agreed


@pytest.mark.parametrize(
    "address", ["", "labels", "ftp://127.0.0.1", "http://me:secret@127.0.0.1", "http://[", "http://a b"]
)
def test_what_is_no_address_is_not_saved(db, address):
    with pytest.raises(UserError, match="Give an address"):
        set_server(address=address, token="abc")
    assert current_server() is None
