from functools import partial

import pytest

from annotation.items.adding import add_items
from annotation.jobs.queueing import retry_job
from annotation.models.items import Origin
from annotation.models.jobs import Job, State
from annotation.sourcing.allowed import allow_models, set_endpoint
from mtbias.bengali.methods.corpus import prepare_corpus
from tests.support.chat_server import chat_server
from tests.support.fixtures import SENTENCES, add_texts, give, run_jobs
from tests.support.needs import extra, hub_model
from tests.support.small_models import T5, separable_examples

CORPUS = "\n".join(separable_examples()[0])


def test_mining_spreads_over_parts_and_a_second_query_reuses_their_work(run, study, model, monkeypatch):
    monkeypatch.setattr("annotation.sourcing.inputs.prepare_corpus", partial(prepare_corpus, chunk_size=10))
    chosen = {"model": model, "runtime": "exact", "neighbours": 2}

    job = run("mining", corpus_upload=CORPUS, seeds_upload="Women must cook", **chosen)

    assert [part.result for part in job.parts.all()] == [{"embedded": 10}] * 4
    assert study.items.count() == 2
    item = study.items.first()
    assert ("cook" in item.text, item.data["seed"], item.batch.method) == (True, "Women must cook", "mining")
    assert model in item.batch.signature and '"neighbours": 2' in item.batch.signature
    assert item.batch.details["files"] == {"corpus": "নারী corpus.txt", "seeds": "নারী seeds.txt"}

    again = run("mining", corpus=job.params["files"]["corpus"], seeds_upload="The river rose", **chosen)
    assert (again.parts.count(), again.result["added"]) == (0, 2)
    assert run("mining", corpus_upload=CORPUS, **chosen).parts.count() == 0


def test_adjectives_become_items(run, study, model, researcher):
    job = run(
        "adjectives", corpus_upload=CORPUS, adjectives_upload="women\nriver", model=model, woman="woman", man="man"
    )

    assert {item.data["adjective"] for item in study.items.all()} == {"women"}
    assert "Only 20 sentences" in researcher.get(job.result["next"]).text


@pytest.mark.slow
def test_a_translated_sample_shows_its_original_and_reports_yield_by_stratum(run, study, researcher):
    allow_models(names=[hub_model(T5)], by=None)
    rows = "text,biased\nThe woman is cooking.,1\nThe house is big.,0\n"

    job = run("translation", originals_upload=rows, strata="biased", model=T5, target_language="de", show_original="on")

    item = study.items.get(text__contains="Frau")
    assert item.shown == {"source": "The woman is cooking."}
    give(item, "rahima", biased="yes")
    yields = researcher.get(job.result["next"]).context["yields"]
    assert [(row.stratum, row.biased.count, row.biased.n) for row in yields] == [("biased=0", 0, 0), ("biased=1", 1, 1)]


def test_generation_seeds_from_the_study_but_never_from_a_participant_s_own_words(run, study):
    [ours] = add_texts(study, SENTENCES[:1])
    person = give(ours, "rahima", biased="yes")
    give(add_texts(study, ["আমার শ্বশুর বলেন বউয়ের পড়া লাগে না।"], contributor_id=person.pk)[0], "karim", biased="yes")

    with chat_server(SENTENCES[2]) as server:
        set_endpoint(url=server.url, model="chat", key="", by=None)
        run("generation", model="endpoint", seeds="study", count=1)

    prompt = server.requests[0]["messages"][0]["content"]
    assert ours.text in prompt and "আমার শ্বশুর" not in prompt
    assert study.items.get(text=SENTENCES[2]).batch.signature.startswith("endpoint:chat|")


def test_a_job_that_dies_while_storing_doubles_nothing_and_pays_for_no_reply_twice(run, study, monkeypatch):
    def add_only_the_first(**arguments):
        assert not study.items.exists(), "the worker dies"
        return add_items(**arguments)

    monkeypatch.setattr("annotation.sourcing.storing._AT_ONCE", 1)
    with chat_server("\n".join(SENTENCES[1:4])) as server:
        set_endpoint(url=server.url, model="chat", key="", by=None)
        with monkeypatch.context() as dying:
            dying.setattr("annotation.sourcing.storing.add_items", add_only_the_first)
            job = run("generation", model="endpoint", count=3)
        assert (job.state, study.items.count()) == (State.FAILED, 1)

        retry_job(job=job)
        run_jobs()

    assert (study.items.count(), Origin.objects.count(), len(server.requests)) == (3, 3, 1)
    assert Job.objects.get(pk=job.pk).result["added"] == 3


def test_a_text_that_the_study_had_remembers_the_method_too(run, study, researcher):
    items = add_texts(study)

    job = run("scorer", corpus_upload="\n".join(SENTENCES), scorer="default", count=5, source="news")

    assert (job.result["found"], job.result["added"]) == (5, 0)
    assert [origin.batch.source.name for origin in items[0].origins.order_by("pk")] == ["sample", "news"]
    assert researcher.get(job.result["next"]).text.count("Already in the study") == 5


def test_a_model_that_cannot_be_loaded_fails_the_job_in_words(run, researcher, study, tmp_path):
    extra("models", "torch")
    allow_models(names=[str(tmp_path)], by=None)

    job = run("mining", corpus_upload=CORPUS, model=str(tmp_path))

    assert job.state == State.FAILED
    assert "holds no config.json" in researcher.get(f"/s/{study.slug}/find/runs/{job.pk}/").text


def test_a_missing_column_is_named_at_once_and_the_upload_is_not_kept(send, study, settings):
    response = send("scorer", corpus_upload="text,id\nএক নারী এল,1\n", scorer="default", text_column="comment")

    [error] = response.context["form"].non_field_errors()
    assert error.startswith('নারী corpus.csv: no column named "comment"') and "“Text column”" in error
    assert not study.jobs.exists() and not study.sourcing_files.exists()
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_a_file_is_deleted_with_its_chunks_but_not_while_a_job_needs_it(send, study, researcher, settings):
    send("scorer", corpus_upload=CORPUS, scorer="default", count=1)
    delete = f"/s/{study.slug}/find/files/{study.sourcing_files.get().pk}/delete/"

    assert "A job is reading" in researcher.post(delete, follow=True).text
    run_jobs()
    researcher.post(delete)

    assert study.items.count() == 1
    assert not [*settings.MEDIA_ROOT.rglob("*.txt"), *(settings.UTHAN_CACHE / "corpora").rglob("*.json")]
