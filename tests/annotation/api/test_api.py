import io
import zipfile
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.api.reference import schema
from annotation.installation import ALLOWED_MODELS, set_setting
from annotation.models.api import ApiToken
from annotation.quality import snapshots
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from tests.support.fixtures import add_texts, answer_record, consent_record, give, member, run_jobs

AT = "/api/v1/studies/village"


def send(api, path, method="post", **body):
    return getattr(api, method)(AT + path, body, format="json")


def finished(api, reply, at=AT):
    assert reply.status_code == 202, reply.json()
    run_jobs()
    job = api.get(f"{at}/jobs/{reply.json()['number']}").json()
    assert job["state"] == "done", job
    return job


def test_every_operation_admits_the_roles_that_the_reference_names_and_no_others(study, api_of, client):
    admitted = {
        "member": {"viewer", "facilitator", "researcher"},
        "viewer": {"viewer", "researcher"},
        "facilitator": {"facilitator", "researcher"},
        "researcher": {"researcher"},
        "admin": set(),
    }
    clients = {role: api_of(member(study, role)) for role in admitted["member"]}
    outsider = api_of(member(create_study(slug="other", template="bias-check"), "owner"))
    client.force_login(member(study, "owner"))
    for path, methods in schema()["paths"].items():
        address = path.format(slug="village", number=0, name="mining", uid="x", kind="import")
        for method, operation in methods.items():
            assert client.generic(method, address).status_code == 401
            if "{slug}" in path:
                assert outsider.generic(method, address).status_code == 404
                passed = {role for role, api in clients.items() if api.generic(method, address).status_code != 403}
                assert passed == admitted[operation["x-role"]], (method, path)
                assert method == "get" or "viewer" not in passed


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(client, admin):
    client.force_login(admin)
    secret = client.post("/account/tokens/", {"name": "নোটবুক"}).context["secret"]
    token, headers = ApiToken.objects.get(), {"Authorization": f"Bearer {secret}"}
    assert secret not in client.get("/account/tokens/").text + token.token_hash
    assert client.get("/api/v1/studies", headers=headers).status_code == 200

    client.post(f"/account/tokens/{token.pk}/revoke/")

    assert client.get("/api/v1/studies", headers=headers).json()["error"]["code"] == "not_authenticated"


@pytest.mark.parametrize(("query", "step"), [("", 1), ("&q=" + quote("নারী"), 2)])
def test_following_the_cursor_gives_each_item_once(api, study, query, step):
    texts = [f"{'বৃষ্টি' if n % 2 else 'নারীদের'} কথা {n}" for n in range(25)]
    add_texts(study, texts)
    found, address = [], f"{AT}/items?limit=4{query}"
    while address:
        page = api.get(address).json()
        found, address = found + [item["text"] for item in page["results"]], page["next"]

    assert found == texts[::step]


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({"labels_per_itme": 2}, "invalid", "labels_per_itme: There is no such field"),
        ({"title": ["a"]}, "invalid", "title"),
        ({"status": "paused", "labels_per_item": 0}, "refused", "from 1 to 100"),
    ],
)
def test_a_bad_change_names_its_cause_and_changes_nothing(api, body, code, cause):
    before = api.get(AT).json()

    error = send(api, "", "patch", **body).json()["error"]

    assert (error["code"], cause in error["message"], api.get(AT).json()) == (code, True, before)


def test_a_changed_design_becomes_a_new_version_and_the_old_one_stays(api):
    design = api.get(f"{AT}/design").json()["design"]
    assert send(api, "/design", "put", design=design).json()["version"] == 1

    changed = send(api, "/design", "put", design=design | {"welcome": {"bn": "আসুন"}}).json()

    assert (changed["version"], changed["design"]["welcome"]) == (2, {"bn": "আসুন"})
    assert api.get(f"{AT}/design?version=1").json()["design"] == design


def test_an_import_can_be_mapped_sampled_and_undone(api):
    file = SimpleUploadedFile("a.csv", "নম্বর,মন্তব্য,other\n007,মেয়েরা পারে,a much longer text\n".encode())
    fields = {"file": file, "text_column": "মন্তব্য", "id_column": "নম্বর", "source": "web"}
    assert finished(api, api.post(f"{AT}/imports", fields))["result"]["added"] == 1
    (item,) = api.get(f"{AT}/items").json()["results"]
    assert (item["id"], item["text"], item["rank"], item["origins"][0]["source"]) == ("007", "মেয়েরা পারে", 1, "web")

    (sample,) = send(api, "/samples", selection="top", size=5).json()["samples"]
    assert (sample["size"], api.delete(f"{AT}/samples/{sample['number']}").status_code) == (1, 204)

    finished(api, api.delete(f"{AT}/imports/{api.get(f'{AT}/imports').json()['results'][0]['number']}"))
    assert api.get(f"{AT}/items").json()["results"] == []


def test_a_researcher_settles_a_label_mends_a_held_answer_and_erases_someone(api, study, item):
    rahima, karim = give(item, "rahima", biased="yes"), give(item, "karim", biased="no")
    receive(study=study, records=[answer_record(item, "salma", {"biased": "হ্যাঁ"})], via="file")
    (held,) = api.get(f"{AT}/held").json()["results"]

    send(api, f"/held/{held['number']}/resolve", resolution="accepted", changes={"values": {"biased": "yes"}})
    send(api, f"/annotators/{karim.pk}/leave-out", left_out=True)
    erased = send(api, f"/annotators/{rahima.pk}/withdraw").json()
    assert (erased["answers"], erased["releases"], erased["owed"]) == (1, [], "0.00")

    assert [answer["values"] for answer in api.get(f"{AT}/answers?counted=true").json()["results"]] == [
        {"biased": "yes"}
    ]
    assert len(api.get(f"{AT}/answers").json()["results"]) == 2
    assert send(api, f"/items/{item.pk}/decisions", value="no").json()["label"] == "no"


def test_a_job_can_be_cancelled_and_retried_and_its_file_waits_for_it(api, item):
    number = send(api, "/exports", format="csv").json()["number"]
    assert api.get(f"{AT}/exports/{number}/file").json()["error"]["code"] == "conflict"
    assert send(api, f"/jobs/{number}/cancel").json()["state"] == "cancelled"

    finished(api, send(api, f"/jobs/{number}/retry"))

    assert item.text.encode() in api.get(f"{AT}/exports/{number}/file", headers={"Accept": "text/csv"}).getvalue()


def test_an_admin_freezes_and_downloads_a_release(api_of, admin, study, item):
    receive(study=study, records=[consent_record("rahima"), answer_record(item, "rahima")], via="sync")
    api = api_of(admin)

    finished(api, send(api, "/releases", licence="cc-by-4.0"))

    archive = zipfile.ZipFile(io.BytesIO(api.get(f"{AT}/releases/1/file").getvalue()))
    assert any(name.endswith("README.md") for name in archive.namelist())


def test_a_method_starts_only_with_a_model_that_an_admin_allows(api):
    def start():
        return api.post(
            f"{AT}/methods/mining",
            {"model": "some/model", "corpus_upload": SimpleUploadedFile("c.txt", "এক কথা\nদুই কথা".encode())},
        )

    assert "model" in start().json()["error"]["fields"]
    set_setting(ALLOWED_MODELS, ["some/model"])
    assert start().json()["kind"] == "mining"


def test_translations_are_judged(api_of, admin):
    api, at = api_of(admin), "/api/v1/studies/mt"
    api.post("/api/v1/studies", {"slug": "mt", "template": "mt-gender-check"}, format="json")
    lines = {
        "source": "She is a doctor.",
        "reference": "Sie ist Ärztin.",
        "contrastive": "Er ist Arzt.",
        "hypothesis": "Sie ist Arzt.",
    }
    files = {name: SimpleUploadedFile(name, line.encode()) for name, line in lines.items()}

    finished(api, api.post(f"{at}/translations", files | {"name": "mine"}), at)

    assert api.get(f"{at}/translations").json()["sets"][0]["systems"]["mine"]["incorrect"] == 1


def test_a_large_studys_report_is_left_to_a_worker_and_says_when_it_lags(api, item, monkeypatch):
    monkeypatch.setattr(snapshots, "MOST_ANSWERS_ON_THE_SPOT", 0)
    give(item, "rahima", biased="yes")
    finished(api, api.get(f"{AT}/report"))
    current = api.get(f"{AT}/report").json()
    give(item, "karim", biased="no")

    lagging = api.get(f"{AT}/report").json()

    assert [(one["counts"]["answers"], one["stale"]) for one in (current, lagging)] == [(1, False), (1, True)]
