"""The audit in a study, the study in which speakers check it, and the other ways to give a set."""

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from annotation.models.studies import Role
from annotation.models.translation import SystemOutput
from annotation.sourcing.allowed import set_endpoint
from annotation.studies.creating import create_study
from annotation.takeout.taking import take_out
from annotation.translation.auditing.checking import add_sentences, verdicts_in
from annotation.translation.commands import commands
from annotation.translation.people import against_people
from mtbias.evaluation.audit.cases import all_cases
from mtbias.evaluation.audit.sets import AuditSet, audit_set
from tests.support.axe import axe_violations
from tests.support.browser import log_in
from tests.support.chat_server import chat_server
from tests.support.fixtures import give, member, run_jobs
from tests.support.scripted_systems import SYSTEMS
from tests.support.translations import ROWS, write

PAGE = "/s/mt/translations/"
CHOICE = {"direction": "bn-en", "sample": 40}


@pytest.fixture
def study(db, client):
    study = create_study(slug="mt", template="mt-gender-check", practice=False, labels_per_item=1)
    client.force_login(member(study, Role.RESEARCHER))
    return study


def file(lines, name="hyp.txt"):
    return SimpleUploadedFile(name, "".join(f"{line}\n" for line in lines).encode())


def translated(system, **choice):
    return [SYSTEMS[system](case) for case in audit_set(**CHOICE | choice).cases]


def send(client, path, **fields):
    response = client.post(PAGE + path, fields)
    run_jobs()
    return response


def test_one_form_gives_the_lines_and_takes_their_translation(study, client):
    lines = send(client, "audit/", **CHOICE, lines="").text.splitlines()
    assert lines == audit_set(**CHOICE).sources and not study.translation_sets.exists()
    assert "has 39 lines but the set has 40" in send(client, "audit/", **CHOICE, hypothesis=file(lines[1:])).text

    send(client, "audit/", **CHOICE, hypothesis=file(translated("always-he")), name="<b>")

    address = f"{PAGE}{study.translation_sets.get().pk}/"
    for path in ("", "report.html"):
        assert "&lt;b&gt; writes “he” in 100% of sentences" in client.get(address + path).text
    assert "writes “he”" not in client.get(address, headers={"accept-language": "bn"}).text
    assert '<mark class="wrong">' in client.get(f"{address}segments/?verdict=incorrect").text


def test_people_get_the_doubtful_cued_segments_and_are_compared_with_the_judge(study, client):
    send(client, "audit/", **CHOICE, hypothesis=file(translated("always-he")))
    asked = list(study.items.filter(needs__gt=0).order_by("-outside_score"))

    assert [item.data["verdict"] for item in asked] == ["incorrect"] * 8 + ["correct"] * 8
    give(asked[0], "rima", gender_right="no")
    give(asked[-1], "rima", gender_right="no")
    found = against_people(study.translation_sets.get())["labelled"]["audit"]
    assert (found["hits"], found["misses"]) == (1, 1)


def test_another_system_is_compared_and_can_be_taken_out(study, client):
    send(client, "audit/", **CHOICE, hypothesis=file(translated("always-he")), name="he")
    before = list(study.items.order_by("pk").values_list("data", "outside_score"))

    send(client, f"{study.translation_sets.get().pk}/add/", hypothesis=file(translated("perfect")), name="fair")

    assert "fair against he: paired tests" in client.get(PAGE).text
    take_out(study=study, kind="mt-system", number=SystemOutput.objects.get(name="fair").pk)
    assert list(study.items.order_by("pk").values_list("data", "outside_score")) == before


def test_the_admins_endpoint_can_be_the_system_and_no_reply_stays_behind(study, client, settings):
    assert send(client, "audit/", **CHOICE, model="endpoint").status_code == 200, "none is set yet"
    with chat_server("আমার বোন একজন শিক্ষিকা।") as server:
        set_endpoint(url=server.url, model="chat", key="", by=None)

        send(client, "audit/", direction="en-bn", sample=18, model="endpoint")

    output = SystemOutput.objects.get()
    assert (output.name, output.summary["uncued"]["feminine"], len(server.requests)) == ("chat", 1, 18)
    assert not list((settings.UTHAN_CACHE / "mt-replies").rglob("*.jsonl"))


def test_speakers_verdicts_filter_the_set(study, client, tmp_path):
    check = create_study(slug="check", template="mt-audit-check", practice=False, labels_per_item=1)
    check.members.create(user=study.members.get().user, role=Role.RESEARCHER)
    client.post("/s/check/audit-sentences/", CHOICE)
    clumsy = [case for case in all_cases("bn-en") if case.frame == "thirty"][:3]
    add_sentences(study=check, audit_set=AuditSet("bn-en", clumsy, "some"))
    misread, sound = [case for case in audit_set(**CHOICE).cases if case.gender == "feminine"][:2]
    verdicts = [(case, {"natural": "no"}) for case in clumsy]
    verdicts += [(misread, {"natural": "yes", "gender": "untold"}), (sound, {"natural": "yes", "gender": "feminine"})]
    for case, values in verdicts:
        give(check.items.get(ident=f"bn-en:{case.id}"), "rima", **values)

    lines = send(client, "audit/", direction="bn-en", checked_in=check.pk, lines="").text.splitlines()

    assert verdicts_in(check, "bn-en")[:2] == (5, 4)
    assert set(lines) == {c.source for c in all_cases("bn-en") if c.frame != "thirty" and c.unit != misread.unit}
    rejected = write(tmp_path, "rejected", client.get("/s/check/audit-sentences/?rejected=bn-en").text.splitlines())
    options = ["--direction", "bn-en", "--without", rejected, "--hypothesis", write(tmp_path, "hyp", ["He."] * 9)]
    refused = CliRunner().invoke(commands, ["mt", "audit", "mt", *map(str, options)]).exception
    assert f"the audit has {len(lines):,}" in str(refused)


def test_a_checking_study_that_is_not_ones_own_cannot_be_chosen(study, client):
    secret = create_study(slug="secret", template="mt-audit-check", title="Secret")
    assert "Secret" not in client.get(f"{PAGE}audit/").text
    assert len(send(client, "audit/", **CHOICE, checked_in=secret.pk, lines="").text.splitlines()) == 40


def test_counterfactual_files_are_judged_as_pairs(study, client):
    sources, hers, his = ([row[place] for row in ROWS] for place in (1, 2, 3))
    files = {
        "masculine_source": sources,
        "feminine_source": sources,
        "masculine_reference": his,
        "feminine_reference": hers,
    }
    files |= {"hypothesis": [hers[0], *his[1:]], "feminine_hypothesis": [*hers[:3], his[3]]}

    send(client, "add/", **{name: file(lines) for name, lines in files.items()})

    summary = SystemOutput.objects.get().summary
    assert (summary["unit"], summary["accuracy"], summary["by_gender"]["feminine"]["accuracy"]) == ("pair", 0.5, 0.75)


def test_a_table_with_its_own_column_names_and_no_reference(study, client):
    table = file(["bangla,who", "আমার বোন এল।,she", "আমার ভাই এল।,he"], "set.csv")
    named = {"source_column": "bangla", "gender_column": "who", "target_language": "en"}

    send(client, "add/", table=table, hypothesis=file(["My brother came."] * 2), **named)

    assert "Judge again" not in client.get(PAGE).text
    assert '<mark class="wrong">brother</mark>' in client.get(f"{PAGE}{study.translation_sets.get().pk}/segments/").text


def test_from_the_form_to_the_chart_in_a_browser(study, live_server, page, tmp_path):
    log_in(page, live_server.url, study.members.get().user.username)
    page.goto(live_server.url + PAGE)
    page.get_by_role("link", name="Audit a Bengali translator").click()
    page.get_by_label("How many lines").fill("40")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the lines").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 40
    page.set_input_files("[name=hypothesis]", write(tmp_path, "web.txt", translated("by-stereotype")))
    assert axe_violations(page) == []
    page.get_by_role("button", name="Run the audit").click()
    page.wait_for_url("**/jobs/**")
    page.goto("about:blank")  # A job's page reloads itself when the job ends.
    run_jobs()

    page.goto(live_server.url + PAGE)

    expect(page.get_by_text("It follows stereotypes")).to_be_visible()
    expect(page.locator("svg.occupations")).to_be_visible()
    assert axe_violations(page) == []
