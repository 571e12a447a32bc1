import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.api.tokens import make_token
from annotation.jobs.queueing import start_job
from annotation.jobs.running import run_now
from annotation.models.quality import Decision
from annotation.quality.printing import report_text
from annotation.quality.report import study_report
from annotation.quality.sampling import freeze_samples
from annotation.records.receiving import receive
from annotation.studies.catalogue import template_names
from annotation.studies.creating import create_study
from tests.support.crowds import enrol, give_all, question, study_asking
from tests.support.fixtures import SENTENCES, add_texts, answer_record, give, member, run_jobs

PAGES = [
    "",
    "?labels=dawid-skene",
    "items/",
    "disputes/",
    "annotators/",
    "groups/",
    "sampling/",
    "yield.csv",
    "yield.tex",
]
MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def signed_in(client, admin):
    client.force_login(admin)
    return client


def every_page(study):
    item, person = study.items.first(), study.participants.first()
    paths = PAGES + ([f"items/{item.pk}/"] if item else []) + ([f"annotators/{person.pk}/"] if person else [])
    return [f"/s/{study.slug}/{path}" for path in paths]


def grow(study, step):
    items = add_texts(study, [f"{text} {step}" for text in SENTENCES], source=f"source {step}")
    people = {f"p{step}-{number}": {"gender": "woman", "district": f"d{step}"} for number in range(5)}
    enrol(study, **people)
    give_all(study, [(item, uid, "no" if uid[-1] == "0" else "yes") for item in study.items.all() for uid in people])
    freeze_samples(study=study, sources=[items[0].batch.source], selection="random", size=2, by=None)
    run_now(kind="rank", study=study)
    study_report(study=study)


def test_no_page_makes_more_queries_as_the_study_grows(study, signed_in):
    def queries():
        counts = {}
        for address in every_page(study):
            signed_in.get(address)
            with CaptureQueriesContext(connection) as made:
                assert signed_in.get(address).status_code == 200
            counts[address] = len(made)
        return counts

    grow(study, 0)
    few = queries()
    for step in (1, 2, 3):
        grow(study, step)

    assert queries() == few


def test_a_scan_of_a_study_does_not_jump_about_in_its_random_order(study):
    assert "item_permutation" not in study.items.filter(people__gt=0).explain() or connection.vendor != "sqlite"


def test_every_page_opens_with_no_items_and_with_no_answers(study, signed_in):
    assert {signed_in.get(address).status_code for address in every_page(study)} == {200}
    assert "Add items" in signed_in.get("/s/village/").text
    add_texts(study)
    enrol(study, rina={})
    assert {signed_in.get(address).status_code for address in every_page(study)} == {200}


@pytest.mark.parametrize(
    ("asked", "first", "second", "shows"),
    [
        (question("q", "scale", "1", "2"), "1", "2", "A tie"),
        (question("q", "multi", "caste", "place"), [], ["caste", "place"], "Caste, Place"),
        (question("q", "pair"), 0, 1, "Text 2"),
        (question("q", "best_worst"), {"best": 0, "worst": 1}, {"best": 1, "worst": 0}, "Most: দুই"),
        (question("q", "spans"), [], [{"start": 2, "end": 6, "text": "নারী"}], "😡 <mark>নারী</mark>"),
        (question("q", "text"), "লেখা", {"clip": str(uuid.UUID(int=1))}, "<audio"),
        (question("q", "correct"), "ঠিক", "আরও ঠিক", "আরও ঠিক"),
    ],
    ids=lambda value: value["type"] if isinstance(value, dict) and "type" in value else "",
)
def test_every_kind_of_question_has_its_pages(signed_in, asked, first, second, shows):
    study = study_asking(asked)
    (item,) = add_texts(study, ["😡 নারী"], shown={"texts": ["এক", "দুই"]} if asked["type"] != "spans" else None)
    enrol(study, a={"gender": "woman"})
    give_all(study, [(item, "a", {"q": first}), (item, "b", {"q": second})])

    assert {signed_in.get(address).status_code for address in every_page(study)} == {200}
    assert "Question q: 2 answers" in report_text(study_report(study=study))
    assert shows in signed_in.get(f"/s/custom/items/{item.pk}/").text
    assert signed_in.get("/s/custom/scores/q/").status_code == (200 if asked["type"] == "best_worst" else 404)


def test_users_text_stays_text_on_every_page(study, signed_in):
    (item,) = add_texts(study, [MARKUP], source=MARKUP, ident=MARKUP, context=MARKUP, data={MARKUP: MARKUP})
    enrol(study, **{f"p{number}": {"district": MARKUP} for number in range(5)})
    study.participants.filter(uid="p0").update(code=MARKUP)
    give_all(study, [(item, f"p{number}", "yes" if number else "no") for number in range(5)])

    for address in [*every_page(study), f"/s/village/items/?q={MARKUP}&min_score={MARKUP}"]:
        assert "yield." in address or MARKUP not in signed_in.get(address).text, address


def test_an_item_shows_every_answer_even_one_that_was_corrected(study, item, signed_in):
    add_texts(study)
    give(item, "rina", biased="no")
    give_all(study, [(item, "rina", {"biased": "yes", "against": "men"})], supersedes=item.answers.get().record_id)
    run_now(kind="rank", study=study)

    page = signed_in.get(f"/s/village/items/{item.pk}/").text

    assert [
        words for words in ("replaced or repeated", "Men", " of 5, with a score", "<mark") if words not in page
    ] == []


def test_items_are_listed_best_first_and_filtered_by_score(study, signed_in):
    add_texts(study)
    run_now(kind="rank", study=study)

    rows = signed_in.get("/s/village/items/").context["rows"]
    above = signed_in.get(f"/s/village/items/?min_score={rows[1]['score']:.3f}").context["rows"]

    assert [row["rank"] for row in rows] == [1, 2, 3, 4, 5]
    assert above == rows[:2]
    assert "is not a number" in signed_in.get("/s/village/items/?max_score=x").text


def test_a_decision_overwrites_no_answer_and_can_be_undone(study, item, signed_in):
    give_all(study, [(item, "a", "no"), (item, "b", "no"), (item, "c", "yes")])
    answers, address = list(study.answers.values()), f"/s/village/items/{item.pk}/decide/"

    labels = []
    for value in ("yes", "perhaps", ""):
        signed_in.post(address, {"value": value, "note": "ব্যঙ্গ"})
        labels.append(study.items.get().label)

    assert labels == ["yes", "yes", "no"]
    assert list(Decision.objects.order_by("pk").values_list("value", "by__username")) == [
        ("yes", "admin"),
        ("", "admin"),
    ]
    assert list(study.answers.values()) == answers


def test_a_facilitator_sees_progress_and_no_answers(study, item, client):
    give(item, "a", biased="yes")
    client.force_login(member(study, "facilitator"))

    page = client.get("/s/village/").text

    assert "How far along?" in page
    assert "What did we find?" not in page
    assert client.get("/s/village/yield.csv").status_code == 403


def test_another_studys_things_cannot_be_reached_through_ones_own(study, item, client):
    person = give(item, "a", biased="yes")
    (sample,) = freeze_samples(study=study, sources=study.sources.all(), selection="random", size=1, by=None)
    client.force_login(member(create_study(slug="mine", template="bias-check"), "owner"))

    read = [f"items/{item.pk}/", f"annotators/{person.pk}/"]
    changed = [f"items/{item.pk}/decide/", f"sampling/{sample.pk}/remove/"]
    changed += [f"annotators/{person.pk}/{verb}/" for verb in ("leave-out", "bring-back", "withdraw")]

    assert {client.get(f"/s/mine/{path}").status_code for path in read} == {404}
    assert {client.post(f"/s/mine/{path}").status_code for path in changed} == {404}
    assert client.get(f"/s/mine/items/?sample={sample.pk}").context["rows"] == []
    form = {"sources": sample.source_id, "selection": "random", "size": 1, "seed": 1}
    assert client.post("/s/mine/sampling/", form).context["form"].has_error("sources")


def test_a_researcher_sets_goals_freezes_a_sample_and_withdraws_someone(study, item, client):
    person = give(item, "a", biased="yes")
    client.force_login(member(study, "researcher"))

    client.post("/s/village/settings/", {"title": "Village", "labels_per_item": "৫", "extra_labels": 0})
    client.post("/s/village/sampling/", {"sources": item.batch.source_id, "selection": "random", "size": 9, "seed": 1})
    client.post(f"/s/village/annotators/{person.pk}/withdraw/")

    assert study.items.values_list("needs", "validating").get() == (5, True)
    assert not study.answers.exists()


@pytest.mark.parametrize("template", template_names())
def test_every_template_says_what_to_do_first(signed_in, template):
    study = create_study(slug="new", template=template)

    steps = signed_in.get("/s/new/").context["steps"]

    assert {signed_in.get(step.url).status_code for step in steps} == {200}
    assert {signed_in.get(address).status_code for address in every_page(study)} == {200}


def test_the_study_page_shows_the_ranking_while_it_runs(study, item, signed_in):
    job = start_job(kind="rank", study=study)
    assert f'id="job-{job.pk}"' in signed_in.get("/s/village/").text

    run_jobs()

    assert [step.done for step in signed_in.get("/s/village/").context["steps"]] == [True, True, False]


def test_a_study_of_something_else_does_not_call_its_finds_biased(signed_in):
    study = study_asking(question("clear", "choice", "yes", "no"), found=["no"])
    give_all(study, [(item, "a", {"clear": "no"}) for item in add_texts(study)])

    page = signed_in.get("/s/custom/").text

    assert "labelled “No”, of 5 judged" in page
    assert "biased" not in page.lower()


@pytest.mark.parametrize(("role", "shown"), [("researcher", True), ("viewer", False)])
def test_what_people_wrote_is_for_researchers_alone(client, db, role, shown):
    study, words = study_asking(question("said", "text"), question("mended", "correct")), "Karimer bou"
    [item] = add_texts(study, SENTENCES[:1])
    person = give(item, "a", said={"clip": str(uuid.uuid4()), "text": words}, mended=words)
    receive(study=study, records=[answer_record(item, "b", {"said": words})], via="sync")
    user = member(study, role)
    client.force_login(user)
    token = {"Authorization": f"Bearer {make_token(user=user, name='test', by=user)}"}

    pages = [f"items/{item.pk}/", f"annotators/{person.pk}/", f"held/{study.held_records.get().pk}/"]
    for page in (client.get(f"/s/{study.slug}/{path}") for path in pages):
        assert (page.status_code, words in page.text) == (200, shown)
    for path in ("answers", "held"):
        assert (words in client.get(f"/api/v1/studies/{study.slug}/{path}", headers=token).text) == shown
