import json
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import contextmanager
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pandas
import pytest

from annotation.answering.roster.people import roster_of
from annotation.api.tokens import make_token
from fieldstudy.client import JobFailed, Uthan, UthanError
from tests.support import field, translations
from tests.support.fixtures import SENTENCES, add_texts, run_jobs
from tests.support.roster import begin


def test_it_imports_no_django():
    code = "import sys, fieldstudy.client; print([name for name in ('django', 'numpy') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_notebook_runs_a_study(home, tmp_path):
    with home.serving("--no-demo") as server:
        uthan = Uthan(server.url, home.json("token")["token"])
        study = uthan.create("হাট", labels_per_item=1)
        frame = pandas.DataFrame({"id": ["007", "008"], "text": [SENTENCES[0], None], "likes": [3, None]})

        added = study.add(frame, source="forum")
        assert (added["added"], len(added["rejected"])) == (1, 1)
        assert study.add(f"বাক্য {number}" for number in range(1200))["added"] == 1200
        items = uthan.study("হাট").items()
        assert (len(items), items[0]["id"]) == (1201, "007")

        study.add_answers([{"item": "007", "annotator": "rina", "biased": "yes", "consent.publish": "yes"}])
        design = json.loads(json.dumps(study.design()).replace('"value": "no"', '"value": "fair"'))
        assert study.publish(design | {"practice": []}) == 2
        study.add_answers([{"item": "007", "annotator": "mala", "biased": "fair"}])
        answers = pandas.DataFrame(study.answers())
        assert answers[["annotator", "biased", "answer.version"]].values.tolist() == [
            ["rina", "yes", 1],
            ["mala", "fair", 2],
        ]

        assert study.decide(items[0]["number"], "yes")["label"] == "yes"
        assert study.change(items[1]["number"], "retire")["changed"] == study.report()["found"] == 1
        assert len(pandas.read_parquet(study.export(tmp_path / "items.parquet"))) == 1200
        assert any(name.endswith("README.md") for name in zipfile.ZipFile(study.release(tmp_path / "1.zip")).namelist())
        corpus = translations.write(tmp_path, "corpus.txt", SENTENCES)
        assert "summary" in study.find("scorer", corpus_upload=corpus, scorer="default")

        with pytest.raises(JobFailed, match='no column named "মন্তব্য"'):
            study.add(frame, text_column="মন্তব্য")
        with pytest.raises(UthanError, match="There is nothing here") as refused:
            uthan.study("another")
        assert (refused.value.code, refused.value.status) == ("not_found", 404)

        mt = uthan.create("mt", template="mt-gender-check")
        files = {name: translations.set_files(tmp_path)[name] for name in ("source", "reference", "contrastive")}
        hypothesis = translations.write(tmp_path, "system.de", translations.ALWAYS_MASCULINE)
        assert "50.0%" in mt.add_translations(hypothesis=hypothesis, **files)["summary"]


@pytest.fixture
def village(live_server, admin, study, monkeypatch):
    """The study from a notebook. The worker does its part whenever the client waits."""
    clock = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: run_jobs())
    monkeypatch.setattr("fieldstudy.client.studies.time", clock)
    return Uthan(live_server.url, make_token(user=admin, name="notebook", by=admin)).study("village")


def test_a_notebook_runs_a_team(village, study):
    item, *_ = add_texts(study)
    village.set_rate(2.5)
    village.roster(["রহিমা", {"label": "করিম", "group": "সিলেট"}])
    assert [row["label"] for row in village.roster(["রহিমা"])] == ["রহিমা", "করিম"]
    village.notice(bn="শুক্রবার ছুটি।")
    phone = begin(roster_of(study).get(label="রহিমা"))
    phone.answer(item, biased="yes")
    assert phone.sync(notices="")["notices"]["list"][0]["text"] == {"bn": "শুক্রবার ছুটি।"}

    (line,) = village.earnings()
    village.mark_paid(line["code"], 1, paid_before=line["paid"])
    with pytest.raises(UthanError, match="has been paid 1 so far"):
        village.mark_paid(line["code"], 1, paid_before=line["paid"])
    assert village.earnings()[0]["owed"] == Decimal("1.50")

    experts = village.send_to_experts(label="yes")
    experts.add_answers([{"item": experts.items()[0]["id"], "annotator": "nasrin", "biased": "no"}])
    assert village.return_labels()["items"] == 1
    assert [row["text"] for row in village.items(label="no")] == [item.text]


def test_a_bundle_goes_up_in_pieces_and_twice_adds_nothing(village, study, tmp_path, monkeypatch):
    add_texts(study)
    phone = field.FieldPhone.enrolled(field.plan(study))
    phone.walk_in()
    phone.answer(phone.items[0], biased="no")
    (tmp_path / "day.uthan").write_bytes(phone.bundle())
    (tmp_path / "torn.uthan").write_bytes(phone.bundle()[:-40])
    monkeypatch.setattr("fieldstudy.client.studies._PIECE", 200)

    with pytest.raises(UthanError, match="bundle"):
        village.add_bundle(tmp_path / "torn.uthan")
    for _ in range(2):
        assert village.add_bundle(tmp_path / "day.uthan")
        assert [row["biased"] for row in village.answers()] == ["no"]


def test_the_api_takes_items_as_json(client, admin, study):
    def post(items):
        token = {"Authorization": f"Bearer {make_token(user=admin, name='script', by=admin)}"}
        return client.post("/api/v1/studies/village/items", {"items": items}, "application/json", headers=token)

    assert post([SENTENCES[0], {"id": "007", "text": SENTENCES[1]}]).status_code == 202
    run_jobs()

    assert list(study.items.order_by("pk").values_list("text", flat=True)) == SENTENCES[:2]
    assert study.items.get(text=SENTENCES[1]).ident == "007"
    assert post(["a", 7]).json()["error"]["message"] == "Item 2 is neither a text nor an object."


@contextmanager
def replying(*replies):
    """A client of a server that gives these (status, headers, body) in turn, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = replies[len(asked)]
            asked.append(self.path)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield Uthan(f"http://127.0.0.1:{server.server_port}/", "token"), asked
        server.shutdown()


BUSY = 503, {"Retry-After": "0"}, json.dumps({"error": {"code": "try_later", "message": "Busy."}})


def test_a_request_is_sent_again_when_the_server_asks_but_not_for_ever():
    with replying(BUSY, BUSY, (200, {}, '{"next": null, "results": [{"slug": "a"}]}')) as (uthan, _):
        assert uthan.studies() == [{"slug": "a"}]
    with replying(*[BUSY] * 5) as (uthan, asked), pytest.raises(UthanError, match="Busy"):
        uthan.studies()
    assert len(asked) == 5


@pytest.mark.parametrize(
    ("reply", "said"),
    [((302, {"Location": "/portal"}, ""), "points to /portal"), ((200, {}, "<html>"), "did not reply as Uthan does")],
)
def test_a_server_that_is_not_uthan_is_named_and_not_followed(reply, said):
    with replying(reply) as (uthan, asked), pytest.raises(UthanError, match=said):
        uthan.studies()
    assert len(asked) == 1
