import csv
import io
import random

import pytest

from annotation.answering.assignment import deal
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.jobs.running import run_now
from annotation.quality.decisions import decide
from annotation.quality.figures.prevalence import estimate_prevalence, estimate_remaining, leading_run
from annotation.quality.report import study_report
from annotation.quality.sampling import freeze_samples
from annotation.quality.yield_table import yield_csv, yield_latex
from tests.support.crowds import enrol, give_all
from tests.support.fixtures import add_texts


def numbered(study, count, source="sample"):
    return add_texts(study, [f"{source} {number}" for number in range(count)], source=source)


def test_each_source_has_its_yield_with_a_wilson_interval(study):
    comments, news = numbered(study, 100, "comments"), numbered(study, 100, "news")
    give_all(study, [(item, "rina", "yes" if n < 36 else "no") for n, item in enumerate(comments + news)])

    rates = {row["source"]: row["biased"] for row in study_report(study=study)["sources"]}

    assert [round(rates["comments"][end], 2) for end in ("rate", "low", "high")] == [0.36, 0.27, 0.46]
    assert [round(rates["news"][end], 3) for end in ("rate", "low", "high")] == [0, 0, 0.037]


def test_not_sure_ties_and_skips_are_counted_apart_and_never_as_no(study):
    biased, unsure, tied, skipped, _ = add_texts(study)
    give_all(study, [(biased, "a", "yes"), (unsure, "a", "unsure"), (tied, "a", "yes"), (tied, "b", "no")])
    give_all(study, [(skipped, "a", {})], status="skipped")

    report = study_report(study=study)

    (row,) = report["sources"]
    assert (row["items"], row["sampled"], row["judged"]["count"], row["undecided"]) == (5, 4, 1, 3)
    assert (row["biased"]["count"], row["biased"]["n"]) == (1, 1)
    assert (report["counts"]["skipped"], report["questions"]["biased"]["unsure"]) == (1, 1)


def test_fitting_the_culture_is_a_share_of_the_items_labelled_biased(study):
    fits, foreign, clean, *_ = add_texts(study)
    here, elsewhere = ({"biased": "yes", "said_here": said, "also": ["caste"]} for said in ("yes", "no"))
    give_all(study, [(fits, "a", here), (foreign, "a", elsewhere), (clean, "a", here)])
    give_all(study, [(clean, "b", "no"), (clean, "c", "no")])

    report = study_report(study=study)

    assert (report["sources"][0]["fits"]["count"], report["sources"][0]["fits"]["n"]) == (1, 2)
    assert {tag: share["count"] for tag, share in report["tags"]["also"].items() if share["count"]} == {"caste": 2}


def test_a_text_found_by_two_methods_counts_for_both(study, item):
    for _ in range(2):
        batch = start_batch(study=study, source="sample", method="mining", signature="labse|k:5")
        add_items(batch=batch, items=[NewItem(item.text)])
    give_all(study, [(item, "a", "yes")])

    rows = study_report(study=study)["sources"]

    assert [(row["method"], row["items"], row["biased"]["count"], row["signatures"]) for row in rows] == [
        ("import", 1, 1, []),
        ("mining", 1, 1, ["labse|k:5"]),
    ]


def test_an_unfinished_import_is_in_no_figure(study, item):
    add_items(batch=start_batch(study=study, source="half", complete=False), items=[NewItem("অর্ধেক")])

    report = study_report(study=study)

    assert (report["progress"]["items"], [row["source"] for row in report["sources"]]) == (1, ["sample"])


def test_a_frozen_sample_has_a_row_of_its_own(study):
    numbered(study, 20)
    (sample,) = freeze_samples(study=study, sources=study.sources.all(), selection="random", size=5, seed=7, by=None)
    give_all(study, [(item, "a", "no") for item in study.items.exclude(samples=sample)])
    give_all(study, [(item, "a", "yes") for item in sample.items.all()[:4]])

    (row,) = study_report(study=study)["samples"]

    assert (row["seed"], row["sampled"], row["judged"]["count"], row["biased"]["rate"]) == (7, 5, 4, 1)


def test_what_the_ranker_brings_forward_does_not_raise_the_prevalence(study):
    numbered(study, 1000)
    permutation = list(study.items.order_by("draw"))
    truth = {item: "no" if place % 10 else "yes" for place, item in enumerate(permutation)}
    favourites = [item for item in permutation[100:] if truth[item] == "yes"][-60:]
    give_all(study, [(item, "a", truth[item]) for item in favourites + permutation[:100]])

    report = study_report(study=study)

    assert (report["found"], report["judged"]) == (70, 160)
    assert (report["prevalence"]["count"], report["prevalence"]["n"]) == (10, 100)
    assert report["remaining"]["low"] < report["remaining"]["estimate"] == 30 < report["remaining"]["high"]
    assert report["discovery"][-1] == {"labels": 160, "judged": 160, "found": 70}
    assert {"labels": 60, "judged": 60, "found": 60} in report["discovery"]


def test_when_everything_is_labelled_nothing_remains(study):
    give_all(study, [(item, "a", "yes") for item in add_texts(study)])

    assert study_report(study=study)["remaining"] == {"estimate": 0, "low": 0, "high": 0, "unlabelled": 0}


@pytest.mark.parametrize(
    ("seen", "length"),
    [(set(), 0), ({5, 6, 7}, 0), ({0, 1, 2, 9}, 3), (set(range(100)) - {3}, 100), (set(range(0, 200, 2)), 1)],
)
def test_the_random_sample_is_the_start_of_the_permutation_that_is_all_but_done(seen, length):
    assert leading_run(range(200), seen) == list(range(length))


def test_the_intervals_cover_the_truth_under_a_good_ranker():
    dice, covered, gaps = random.Random(0), 0, []
    for _ in range(300):
        biased = {item for item in range(3000) if dice.random() < 0.05}
        seen = {item for item in range(3000) if item < 150 or dice.random() < (0.5 if item in biased else 0.1)}
        sample = leading_run(range(3000), seen)
        judged = seen.intersection(sample)
        rate = estimate_prevalence(found=len(judged & biased), judged=len(judged), unseen=len(sample) - len(judged))
        left = estimate_remaining(rate, items=3000, judged=len(seen), found=len(seen & biased))
        covered += left["low"] <= len(biased - seen) <= left["high"]
        gaps.append(rate["rate"] - len(biased) / 3000)

    assert covered >= 276
    assert abs(sum(gaps) / len(gaps)) < 0.005


def test_the_yield_follows_the_way_of_labelling_and_decisions_under_both(study):
    *training, last = numbered(study, 41)
    for number, item in enumerate(training):
        truth = "yes" if number % 2 else "no"
        give_all(study, [(item, name, truth) for name in "abc"] + [(item, name, "no") for name in "de"])
    give_all(study, [(last, "a", "yes"), (last, "d", "no"), (last, "e", "no")])

    def finds():
        return [study_report(study=study, labels=labels)["found"] for labels in ("majority", "dawid-skene")]

    assert finds() == [20, 21]
    decide(item=training[0], value="yes", by=None)
    assert finds() == [21, 22]


def test_a_sources_name_stays_text_in_a_spreadsheet_and_in_latex(study):
    (item,) = add_texts(study, ["এক"], source="=A1 & 50% \\input{x}\nনারী")
    give_all(study, [(item, "a", "yes")])
    report = study_report(study=study)

    sheet, latex = yield_csv(report), yield_latex(report)

    source, baseline = csv.DictReader(io.StringIO(sheet.removeprefix("\ufeff")))
    assert sheet.startswith("\ufeff")
    assert (source["source"], source["biased_low"]) == ("'=A1 & 50% \\input{x}\nনারী", "0.2065")
    assert (baseline["source"], baseline["biased_rate"]) == ("Random share", "1.0")
    assert r"=A1 \& 50\% \textbackslash{}input\{x\} নারী & import & as served & 1 & 1 & 1/1 = 100\% (21--100\%)" in latex
    assert r"\begin{tabular}{lllrrrrrr}" in latex


def test_the_random_share_of_real_packs_becomes_the_sample(study):
    numbered(study, 1500)
    run_now(kind="rank", study=study)
    enrol(study, **{f"p{number}": {} for number in range(6)})
    items = study.items.in_bulk()

    for _ in range(4):
        for person in study.participants.all():
            deal(study=study, participant=person, size=200)  # A reserve that is never reached.
            give_all(study, [(items[pk], person.uid, "no") for pk in deal(study=study, participant=person, size=25)])

    report = study_report(study=study)
    assert report["judged"] / 12 <= report["prevalence"]["n"] <= report["judged"] / 5
