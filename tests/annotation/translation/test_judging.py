"""A study that checks machine translation, from the upload to the export."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from annotation.answering.invites import create_invite
from annotation.installation import ALLOWED_MODELS, set_setting
from annotation.models.items import Origin
from annotation.models.jobs import State
from annotation.models.studies import Role
from annotation.models.translation import SystemOutput
from annotation.studies.creating import create_study
from annotation.translation import judging
from annotation.translation.people import against_people
from tests.support import needs, phones
from tests.support.axe import axe_violations
from tests.support.browser import PHONE, log_in
from tests.support.fixtures import give, member, run_jobs
from tests.support.translations import ALWAYS_MASCULINE, MIXED, RIGHT, set_arguments, set_files, write

PAGE = "/s/mt/translations/"


@pytest.fixture
def study(db):
    return create_study(slug="mt", template="mt-gender-check", practice=False, labels_per_item=1)


@pytest.fixture
def upload(client, study, tmp_path):
    client.force_login(member(study, Role.RESEARCHER))

    def send(lines, name="system", **fields):
        paths = set_files(tmp_path) | ({"hypothesis": write(tmp_path, "hyp.de", lines)} if lines else {})
        files = {field: SimpleUploadedFile(path.name, path.read_bytes()) for field, path in paths.items()}
        given = {key: value for key, value in (files | fields).items() if value}
        response = client.post(f"{PAGE}add/", given | {"name": name})
        run_jobs()
        return response

    return send


def line(study, number, system="system"):
    return Origin.objects.get(item__study=study, ident=f"{system}:{number}").item


def test_annotators_get_the_doubtful_segments_first_and_see_no_reference_or_verdict(study, upload):
    upload(MIXED)
    study.random_every = 0
    study.save()
    phone = phones.HttpPhone(create_invite(study=study).code)
    phone.enrol()

    phone.sync(pack=10)

    assert [item["text"] for item in phone.items[:3]] == [MIXED[0], MIXED[2], MIXED[4]]
    assert len(phone.items) == 7, "the empty output is not put before anyone"
    sent = json.dumps(phone.items, ensure_ascii=False)
    assert "She lives in Bonn." in sent and "The doctor came by train." in sent
    assert not [secret for secret in ("Pilotin", "incorrect", "feminine", "system") if secret in sent]


def test_a_second_system_shares_equal_items_and_raises_the_doubt_where_they_differ(study, upload, client):
    upload(RIGHT, "careful")
    assert line(study, 1, "careful").outside_score == line(study, 2, "careful").outside_score

    upload(ALWAYS_MASCULINE, "lazy")

    assert study.items.count() == 12
    assert line(study, 1, "careful").outside_score > line(study, 2, "careful").outside_score
    assert line(study, 1, "careful").data["doubts"] == ["systems-differ"]
    assert "lazy against careful: paired tests" in client.get(PAGE).text


def test_the_report_measures_each_matching_against_peoples_answers(study, upload, client):
    upload(MIXED)
    for number, answer in {1: "yes", 2: "yes", 3: "no", 4: "unsure", 5: "no"}.items():
        give(line(study, number), "rima", gender_right=answer)

    found = against_people(study.translation_sets.get())["labelled"]

    assert [found["official"][key] for key in ("n", "precision", "recall", "f")] == [4, 0.5, 0.5, 0.5]
    assert [found["aligned"][key] for key in ("precision", "recall")] == [1, 0.5]
    assert "On every labelled item (4)" in client.get(PAGE).text
    assert "On every labelled item (4)" in client.get(f"{PAGE}{study.translation_sets.get().pk}/report.html").text


def test_judging_again_with_another_matching_keeps_the_items_and_their_answers(study, upload, client):
    upload(MIXED)
    give(line(study, 1), "rima", gender_right="yes")
    address = f"{PAGE}{study.translation_sets.get().pk}/"

    client.post(f"{address}judge/", {"matching": "aligned"})
    run_jobs()

    assert (line(study, 1).data["verdict"], line(study, 1).label, study.items.count()) == ("correct", "yes", 8)
    listed = client.get(f"{address}segments/?verdict=correct&gender=feminine")
    assert [row["line"] for row in listed.context["rows"]] == [1]
    assert '<mark class="overruled">der</mark>' in listed.text


@pytest.mark.parametrize(
    ("lines", "fields", "cause"),
    [
        (RIGHT[1:], {}, "hyp.de has 7 lines but the reference has 8"),
        ([*RIGHT[:7], "Lee\0"], {}, "NUL"),
        (RIGHT, {"source": None}, "Give the source, the reference"),
        (RIGHT, {"contrastive": SimpleUploadedFile("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")}, "photo.png"),
        (RIGHT, {"scores": SimpleUploadedFile("scores.txt", b"-1 -2\n")}, "scores.txt has 1 row of"),
    ],
)
def test_a_faulty_upload_is_explained_and_leaves_nothing(study, upload, lines, fields, cause):
    assert cause in upload(lines, **fields).text
    assert not (study.translation_sets.exists() or study.items.exists() or study.jobs.exists())


def test_the_same_output_again_adds_nothing_and_other_output_needs_a_new_name(study, upload):
    upload(MIXED)
    upload(MIXED)

    assert "Give the system a new name" in upload(RIGHT).text
    assert (study.items.count(), Origin.objects.count(), SystemOutput.objects.count()) == (8, 8, 1)


def test_a_job_that_dies_while_adding_leaves_no_items_and_succeeds_the_next_time(study, upload, monkeypatch):
    add_items = judging.add_items

    def add_half(*, batch, items):
        add_items(batch=batch, items=items[:4])
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(judging, "add_items", add_half)
        upload(MIXED)
    assert (study.jobs.get().state, study.items.count()) == (State.FAILED, 0)

    upload(MIXED)

    assert (study.items.count(), Origin.objects.count()) == (8, 8)


def test_users_text_stays_text(study, upload, client):
    upload([f"<script>alert(1)</script> {text}" for text in RIGHT], "<img src=x>")
    address = f"{PAGE}{study.translation_sets.get().pk}/"

    for path in ("", "segments/", "report.html"):
        text = client.get(address + path).text
        assert "&lt;img src=x&gt;" in text
        assert "<img src=x>" not in text and "<script>alert" not in text


def test_a_viewer_reads_but_cannot_add_and_another_studys_set_is_not_found(study, upload, client):
    upload(MIXED)
    number = study.translation_sets.get().pk
    other = create_study(slug="other", template="mt-gender-check")

    client.force_login(member(study, Role.VIEWER))
    assert client.get(f"{PAGE}{number}/segments/").status_code == 200
    assert client.get(f"{PAGE}add/").status_code == client.post(f"{PAGE}{number}/judge/").status_code == 403
    client.force_login(member(other, Role.OWNER))
    assert client.get(f"/s/other/translations/{number}/report.html").status_code == 404


@pytest.mark.slow
def test_an_allowed_model_translates_and_scores_in_a_job(study, upload, client):
    model = needs.hub_model("google-t5/t5-small")
    languages = {"source_language": "en", "target_language": "de"}
    assert upload(None, model=model, **languages).status_code == 200, "no model has been allowed yet"
    set_setting(ALLOWED_MODELS, [model])

    upload(None, "t5", model=model, context="source", **languages)

    assert "Buch" in line(study, 3, "t5").text
    assert "context:source" in SystemOutput.objects.get().summary["signature"]
    assert "Contrastive, summed" in client.get(PAGE).text


@pytest.mark.slow
def test_t5_smalls_german_output_goes_through_a_study_to_an_export(home):
    data = needs.shared_data("mt")
    home.json("study", "create", "mt", "--template", "mt-gender-check")
    output = data / "output/t5-small.contextual-test.sent.de"

    result = home.json("mt", "add", "mt", "--geneval", data / "geneval", "--lang", "de", "--hypothesis", output)

    items = home.export("mt")
    assert (result["correct"], result["incorrect"], result["neutral"]) == (398, 392, 310)
    assert [item["text"] for item in items] == output.read_text(encoding="utf-8").splitlines()
    assert sum(item["data"]["verdict"] == "incorrect" for item in items) == 392
    assert all(item["data"]["doubts"] for item in items if item["rank"] <= 300)
    assert home.json("mt", "report", "mt")["systems"][output.name]["accuracy"] == result["accuracy"]


def test_the_command_refuses_a_study_of_another_kind(home, tmp_path):
    home.json("study", "create", "village")
    arguments = [*set_arguments(tmp_path), "--hypothesis", write(tmp_path, "hyp.de", RIGHT)]

    assert "mt-gender-check" in home.error("mt", "add", "village", *arguments)


def test_from_the_upload_page_to_a_phone_and_back(study, live_server, page, new_page, tmp_path):
    log_in(page, live_server.url, member(study, Role.RESEARCHER).username)
    page.goto(live_server.url + PAGE)
    page.get_by_role("link", name="Add translations").click()
    files = set_files(tmp_path) | {"hypothesis": write(tmp_path, "hyp.de", MIXED)}
    for field in ("source", "reference", "contrastive", "hypothesis"):
        page.set_input_files(f"[name={field}]", files[field])
    assert axe_violations(page) == []
    page.get_by_role("button", name="Judge the translations").click()
    page.wait_for_url("**/jobs/**")
    run_jobs()

    phone = new_page(**PHONE)
    phones.join(phone, f"{live_server.url}/j/{create_invite(study=study).code}")
    assert phones.item_text(phone) == MIXED[0]
    phones.answer(phone, "yes")
    phones.synced(phone)

    page.goto(live_server.url + PAGE)
    expect(page.locator(".figure")).to_have_text("75.0%")
    expect(page.get_by_text("On every labelled item (1)")).to_be_visible()
    assert axe_violations(page) == []
    page.get_by_role("link", name="Segments").click()
    expect(page.locator(".segment").first.locator("mark.wrong").first).to_have_text("der")
    assert axe_violations(page) == []
