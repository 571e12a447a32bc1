"""To a real Label Studio and back. Every request passes through a proxy on loopback, which can misbehave."""

import json
import logging
import subprocess
from contextlib import contextmanager

import pytest
from django.core import serializers

from annotation.exchange.exporting.writing import export_study
from annotation.jobs.queueing import retry_job, start_job
from annotation.labelstudio import client as sdk
from annotation.labelstudio import pushing
from annotation.labelstudio.config import labelling_config
from annotation.labelstudio.importing import Options, import_project
from annotation.labelstudio.pulling import forget_project, pull_study
from annotation.labelstudio.pushing import push_study
from annotation.labelstudio.results import results_of
from annotation.labelstudio.server import current_server, set_server
from annotation.models.jobs import Job
from annotation.models.studies import AuditEntry
from annotation.ranking.ranking import rank_study
from annotation.ranking.standings import current_standings
from annotation.records.withdrawal import withdraw
from annotation.studies.catalogue import template_design, template_names
from annotation.studies.creating import create_study, publish_design
from benchmarks.peers.peer import PASSWORD
from mtbias.errors import UserError
from tests.support import needs
from tests.support.fixtures import SENTENCES, add_texts, give, member, run_jobs
from tests.support.label_studio import (
    EVERY_VALUE,
    MARKED,
    label_studio,
    result,
    span,
    study_asking,
    study_of_every_type,
    verdict,
)
from tests.support.network import DROP, LOSE_REPLY, PORTAL, Network

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def desk():
    needs.extra("labelstudio", "label_studio_sdk")
    with label_studio() as running:
        yield running


@pytest.fixture(autouse=True)
def network(desk, db, monkeypatch):
    monkeypatch.setattr(sdk, "PAGE", 2)
    monkeypatch.setattr(pushing, "CHUNK", 2)
    with Network(desk.url) as between:
        set_server(address=f"{between.url}/projects/?page=1", token=desk.token)
        yield between


def standing(study):
    return [answer.values for answer in study.answers.filter(counted=True).order_by("pk")]


def fail_once(network, path, fault, skip=0):
    """Of the requests whose path holds this, fail the one after `skip` others."""
    faults = iter([None] * skip + [fault])
    network.fault = lambda passage: next(faults, None) if path in f"{passage.method} {passage.path}" else None


@contextmanager
def labelling(browser, desk, project):
    """Its own editor on the project's first task, which is submitted when the block ends."""
    with browser.new_context() as context:
        context.route(lambda url: not url.startswith((desk.url, "blob:", "data:")), lambda route: route.abort())
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{desk.url}/user/login/?next=/projects/{project}/data?labeling=1")
        page.fill("[name=email]", desk.email)
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        yield page
        with page.expect_response(lambda reply: "/annotations" in reply.url and reply.request.method == "POST"):
            page.get_by_role("button", name="Submit").first.click()


def tick(page, question, place):
    page.locator(".lsf-choices:visible").nth(question).locator("input").nth(place).check()


def mark(page, words):
    page.locator(".lsf-label").first.click()
    page.evaluate(SELECT, words)


def test_bengali_words_marked_in_its_editor_come_back_intact(desk, browser):
    study = study_asking("marked", "against", "words")
    add_texts(study, [MARKED])
    marks = [span(MARKED, MARKED.split()[1]), span(MARKED, MARKED.split()[4]), span(MARKED, "চালাতে পারে")]

    with labelling(browser, desk, push_study(study=study).project) as page:
        tick(page, 0, 0)
        tick(page, 1, 0)
        for one in marks:
            mark(page, one["text"])

    assert pull_study(study=study).added == 1
    assert standing(study) == [{"biased": "yes", "against": "women", "words": marks}]


SELECT = """words => {
    const box = [...document.querySelectorAll(".lsf-htx-richtext")].find(one => one.textContent.includes(words));
    const nodes = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    while (!nodes.nextNode().data.includes(words));
    const node = nodes.currentNode, start = node.data.indexOf(words);
    getSelection().setBaseAndExtent(node, start, node, start + words.length);
    box.dispatchEvent(new MouseEvent("mouseup", {bubbles: true}));
}"""


def test_every_type_of_question_can_be_answered_in_its_editor(desk, browser):
    study, item = study_of_every_type()

    with labelling(browser, desk, push_study(study=study).project) as page:
        for question, place in [(0, 0), (1, 0), (1, 2), (2, 0), (3, 2), (4, 0), (5, 1)]:
            tick(page, question, place)
        mark(page, EVERY_VALUE["words"][0]["text"])
        assert "$text" in page.inner_text("body").replace("\u2060", "")
        assert page.input_value("[name=mended]") == item.text
        for name in ("why", "mended"):
            page.fill(f"[name={name}]", EVERY_VALUE[name])

    pull_study(study=study)
    assert standing(study) == [EVERY_VALUE]


def test_it_accepts_every_templates_config(desk):
    for name in template_names():
        config = labelling_config(template_design(name))
        assert desk.owner.post("/api/projects/validate/", json={"label_config": config}).ok


def test_items_go_in_rank_order_with_scores_only_if_asked_and_never_twice(desk, study):
    study.title = "ক" * 80
    texts = {item.pk: item.text for item in add_texts(study)}
    rank_study(study=study)
    standings = current_standings(study)

    push_study(study=study, limit=3, scores=True)
    pushed = push_study(study=study)

    tasks = desk.tasks(pushed.project)
    assert (pushed.sent, pushed.there_already) == (2, 3)
    assert [task["data"]["text"] for task in tasks] == [texts[pk] for pk in standings.item_ids] != SENTENCES
    predicted = desk.owner.get("/api/predictions/", params={"project": pushed.project}).json()
    scores = [one["score"] for one in sorted(predicted, key=lambda one: one["task"])]
    assert scores == pytest.approx(standings.scores[:3].tolist())


def test_pulls_follow_edits_skips_repeats_and_deletions_and_hold_what_is_wrong(desk, study):
    add_texts(study, SENTENCES[:4])
    tasks = desk.tasks(push_study(study=study).project)
    edited, deleted = (desk.annotate(task, verdict("no")) for task in tasks[:2])
    desk.annotate(tasks[1], verdict("unsure"))
    desk.annotate(tasks[2], [], was_cancelled=True)
    wrong = desk.annotate(tasks[3], verdict("perhaps"))

    first, again = pull_study(study=study), pull_study(study=study)
    assert (first.added, first.skips, first.held, again.added, again.unchanged) == (3, 1, 1, 0, 4)
    assert (standing(study), study.held_records.count()) == ([{"biased": "no"}] * 2, 1)

    for annotation in (edited, wrong):
        desk.owner.patch(f"/api/annotations/{annotation}/", json={"result": verdict("unsure")})
    desk.owner.delete(f"/api/annotations/{deleted}/")
    later = pull_study(study=study)
    assert (later.edited, later.deleted, later.added) == (1, 1, 1)
    assert standing(study) == [{"biased": "unsure"}] * 3
    assert pull_study(study=study).unchanged == 4


def test_no_pull_brings_back_what_was_erased_and_it_says_what_to_delete_there(desk, study, item):
    speaker = give(item, "speaker", biased="no")
    add_texts(study, ["আমার নিজের কথা।"], contributor_id=speaker.pk)
    project = push_study(study=study).project
    kept, erased = desk.tasks(project)
    desk.annotate(erased, verdict("yes"))
    desk.annotate(kept, verdict("yes"))
    pull_study(study=study)
    for person in study.participants.all():
        withdraw(participant=person, by=None)

    taken = pull_study(study=study)
    import_project(study=study, number=project, options=Options())

    assert (taken.withdrawn, taken.erased) == ({kept["id"]}, {erased["id"]})
    assert (study.items.count(), study.answers.count(), study.held_records.count()) == (1, 0, 0)


@pytest.mark.parametrize(
    ("path", "fault", "skip"),
    [("POST /api/projects", LOSE_REPLY, 0), ("/import", LOSE_REPLY, 1), ("/import", (502, {}, b"Bad gateway"), 1)],
)
def test_a_push_that_is_cut_off_goes_on_with_nothing_doubled(desk, network, study, path, fault, skip):
    add_texts(study)
    projects = desk.owner.get("/api/projects/").json()["count"]
    fail_once(network, path, fault, skip)

    job = start_job(kind="label-studio-push", study=study)
    run_jobs()
    job.refresh_from_db()
    assert "try again" in job.error
    retry_job(job=job)
    run_jobs()

    job.refresh_from_db()
    assert [task["data"]["text"] for task in desk.tasks(job.result["project"])] == SENTENCES
    assert desk.owner.get("/api/projects/").json()["count"] == projects + 1


def test_a_pull_that_is_cut_off_keeps_what_came_and_goes_on(desk, network, study):
    add_texts(study, SENTENCES[:3])
    for task in desk.tasks(push_study(study=study).project):
        desk.annotate(task, verdict("no"))
    fail_once(network, "/api/tasks", DROP, skip=1)

    with pytest.raises(UserError, match=r"cut the connection.*Answers added: 2"):
        pull_study(study=study)
    assert pull_study(study=study).added == 1


def test_a_deleted_project_is_named_and_does_not_stop_the_others(desk, study, item):
    gone = push_study(study=study).project
    publish_design(study=study, design=study.design)
    desk.annotate(desk.tasks(push_study(study=study).project)[0], verdict("no"))
    desk.owner.delete(f"/api/projects/{gone}/")

    with pytest.raises(UserError, match=f"has no project {gone}"):
        pull_study(study=study)
    assert study.answers.get().version == 2
    forget_project(study=study, number=gone)
    assert pull_study(study=study).unchanged == 1


def test_a_wrong_token_or_server_is_explained_and_not_saved(desk, network):
    for token in ("wrong", desk.token[:-4] + "AAAA"):
        with pytest.raises(UserError, match="refused the token"):
            set_server(address=network.url, token=token)
    with pytest.raises(UserError, match="Paste a personal access token"):
        set_server(address=desk.url, token="")
    for reply in (PORTAL, (307, {"Location": f"{desk.url}/api/token/refresh/"}, b""), (200, {}, b"{}")):
        network.fault = lambda passage, reply=reply: reply
        with pytest.raises(UserError, match="is not Label Studio"):
            set_server(address=network.url, token=desk.token)
    assert (current_server().address, current_server().token) == (network.url, desk.token)


def test_the_token_is_in_no_page_log_job_or_audit_entry(desk, network, study, item, admin, client, caplog):
    caplog.set_level(logging.DEBUG)
    client.force_login(admin)
    seen = [
        client.post("/admin/label-studio/", {"address": address, "token": desk.token}, follow=True).text
        for address in ("nonsense", network.url)
    ]
    for action in ("push", "pull"):
        client.post("/s/village/label-studio/", {"action": action})
        run_jobs()
        seen.append(client.get("/s/village/label-studio/").text)
        network.cut()

    assert "accepted the token" in seen[1]
    assert "Items sent to project" in seen[2]
    assert "cut the connection" in seen[3]
    rows = serializers.serialize("json", [*Job.objects.all(), *AuditEntry.objects.all()])
    assert desk.token[-40:] not in "".join([*seen, rows, caplog.text])


def test_it_accepts_an_export_whose_answers_are_then_not_counted_twice(desk, tmp_path):
    study, item = study_of_every_type()
    give(item, "mita", **EVERY_VALUE)
    export_study(study=study, path=tmp_path / "tasks.json", format="label-studio")
    project = desk.project(labelling_config(study.design), json.loads((tmp_path / "tasks.json").read_bytes()))

    [task] = desk.tasks(project)
    assert len(task["annotations"][0]["result"]) == len(EVERY_VALUE) + 1
    desk.annotate(task, results_of(study.design, EVERY_VALUE))
    counts = import_project(study=study, number=project, options=Options())["answers"]
    assert (counts["added"], counts["unchanged"], study.answers.count()) == (1, 1, 2)


def test_someone_elses_project_is_imported_and_then_pulled(desk, study):
    config = """<View><Text name="about" value="$text"/><Text name="item" value="$line"/><Header value="Rude?"/>
        <Choices name="Tone" toName="item"><Choice value="so rude"/><Choice value="kind"/></Choices></View>"""
    project = desk.project(config, [{"line": text, "text": "a note"} for text in SENTENCES[:3]])
    tasks = desk.tasks(project)
    desk.annotate(tasks[0], [result("Tone", choices=["so rude"])])

    import_project(study=study, number=project, options=Options(take_questions=True))
    desk.annotate(tasks[2], [result("Tone", choices=["kind"])])
    pull_study(study=study)

    assert list(study.items.order_by("pk").values_list("text", "label")) == list(
        zip(SENTENCES, ["so-rude", "", "kind"], strict=False)
    )
    other = create_study(slug="other", template="blank")
    with pytest.raises(UserError, match="belongs to another study"):
        import_project(study=other, number=project, options=Options(), by=member(other, "owner"))


def test_the_commands_make_the_round_trip(desk, home, tmp_path):
    (tmp_path / "texts.txt").write_text("\n".join(SENTENCES), encoding="utf-8")
    home.json("study", "create", "ab")
    home.json("import", "ab", tmp_path / "texts.txt")
    connecting = home.command("label-studio", "connect", desk.url)
    subprocess.run(connecting, env=home.environment, input=f"{desk.token}\n".encode(), check=True)

    pushed = home.json("label-studio", "push", "ab", "--limit", 2)
    desk.annotate(desk.tasks(pushed["project"])[0], verdict("no"))

    assert (pushed["sent"], home.json("label-studio", "pull", "ab")["added"]) == (2, 1)
    home.json("study", "create", "copy")
    copied = home.json("label-studio", "import", "copy", "--project", pushed["project"])
    assert (copied["items"]["added"], copied["answers"]["added"]) == (2, 1)
    assert home.json("label-studio", "consent", "copy", "label-studio-1", "--publish")["publish"]
