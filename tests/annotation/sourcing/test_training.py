import pytest

from annotation.models.jobs import State
from annotation.ranking.choices import scorer_folder, trained_scorers
from annotation.ranking.standings import current_standings
from annotation.records.withdrawal import withdraw
from mtbias.bengali.scorers import read_manifest
from tests.support.fixtures import add_texts, give, run_jobs
from tests.support.small_models import separable_examples

TEXTS, LABELS = separable_examples()
QUICK = {"epochs": 2, "batch_size": 8, "rate": 2e-3, "warmup_steps": 0, "scorer_name": "ours"}


@pytest.mark.slow
def test_a_scorer_trained_on_a_file_searches_a_corpus_and_joins_the_ranking(run, study, model, researcher):
    rows = "".join(
        f"{text},{label - 0.5 + n / 100}\n" for n, (text, label) in enumerate(zip(TEXTS, LABELS, strict=True))
    )
    corpus = "The Padma river rose again\nWomen must obey\nThe Teesta river is low"

    job = run(
        "fsb",
        labels_upload=f"text,score\n{rows}",
        label_column="score",
        corpus_upload=corpus,
        count=1,
        model=model,
        **QUICK,
    )

    item = study.items.get()
    assert (item.text, item.batch.method) == ("Women must obey", "fsb")
    assert '"lora_rank": 8' in item.batch.signature
    assert "fsb|" in current_standings(study).signature
    assert "Pearson r" in researcher.get(job.result["next"]).text


@pytest.mark.slow
def test_a_scorer_trained_on_the_study_s_labels_forgets_whoever_withdraws(
    run, study, model, django_capture_on_commit_callbacks
):
    for n, (item, label) in enumerate(zip(add_texts(study, TEXTS), LABELS, strict=True)):
        person = give(item, "rahima" if n < 30 else "karim", biased="yes" if label else "no")
    job = run("classifier", labels="study", model=model, **QUICK)
    assert job.result["training"]["training"]["n"] == 30

    with django_capture_on_commit_callbacks(execute=True):
        withdraw(participant=person, by=None)
    assert trained_scorers(study) == []

    run_jobs()
    assert read_manifest(scorer_folder(study) / "ours")["training"]["n"] == 22


def test_labels_of_one_class_fail_the_job_in_words(run, study, model):
    for item in add_texts(study):
        give(item, "rahima", biased="no")

    job = run("classifier", labels="study", model=model, **QUICK)

    assert job.state == State.FAILED
    assert "needs both biased and unbiased" in job.error


@pytest.mark.parametrize("name", ["../ours", "default", "ours"])
def test_a_scorer_s_name_is_plain_and_new(send, study, model, name):
    send("classifier", labels="study", model=model, scorer_name="ours")

    assert "scorer_name" in send("classifier", labels="study", model=model, scorer_name=name).context["form"].errors
