import csv
import json

import pytest

from annotation.items.adding import NewItem, add_items, start_batch
from annotation.quality.meaning import agreement_verdict
from annotation.quality.printing import report_text
from annotation.quality.report import study_report
from annotation.studies.creating import publish_design
from tests.support.crowds import design_asking, enrol, give_all, question, study_asking
from tests.support.fixtures import add_texts
from tests.support.needs import shared_data


def read(*path):
    with shared_data(*path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def answer_in_columns(study, name, *columns):
    items = add_texts(study, [f"item {number}" for number in range(len(columns[0]))])
    for person, column in enumerate(columns):
        give_all(study, [(item, f"p{person}", {name: value}) for item, value in zip(items, column, strict=True)])


def test_when_everyone_says_no_kappa_is_undefined_beside_raw_agreement(study, client, admin):
    answer_in_columns(study, "biased", ["no"] * 30, ["no"] * 30)
    client.force_login(admin)

    report, page = study_report(study=study), client.get(study.get_absolute_url()).text

    figures = json.loads(json.dumps(report, allow_nan=False))["questions"]["biased"]
    assert [figures[name] for name in ("alpha", "cohen_kappa", "fleiss_kappa", "raw_agreement")] == [
        None,
        None,
        None,
        1,
    ]
    assert "<i>undefined</i>" in page
    assert "100% <span>raw agreement" in page
    assert "undefined" in report_text(report)


def test_two_people_who_flag_different_items_see_why_kappa_is_low(study):
    answer_in_columns(study, "biased", ["yes"] * 3 + ["no"] * 97, ["no"] * 97 + ["yes"] * 3)

    figures = study_report(study=study)["questions"]["biased"]

    assert (round(figures["raw_agreement"], 2), round(figures["cohen_kappa"], 2)) == (0.94, -0.03)
    assert figures["prevalence"]["yes"]["rate"] == 0.03
    assert "because one answer is so common" in agreement_verdict(figures).sentence


def test_not_sure_is_an_answer_of_its_own(study):
    answer_in_columns(study, "biased", ["yes", "no", "no", "no"], ["yes", "no", "unsure", "unsure"])

    figures = study_report(study=study)["questions"]["biased"]

    assert (figures["raw_agreement"], figures["alpha_when_sure"]) == (0.5, 1)


def test_a_scale_is_ordinal_and_leaves_not_sure_out(db):
    study = study_asking(question("harm", "scale", "low", "unsure", "some", "high"))
    answer_in_columns(study, "harm", ["low", "low", "high", "high", "low"], ["low", "some", "some", "high", "unsure"])

    figures = study_report(study=study)["questions"]["harm"]

    assert (figures["level"], figures["alpha_n"]) == ("ordinal", 4)
    assert figures["alpha"] == pytest.approx(17 / 24)


def test_spans_agree_word_by_word(db):
    study = study_asking(question("words", "spans"))
    (item,) = add_texts(study, ["😡 নারী ঘরে থাকুক আজ"])
    one, two = {"start": 2, "end": 6, "text": "নারী"}, {"start": 2, "end": 10, "text": "নারী ঘরে"}
    give_all(study, [(item, "a", {"words": [one]}), (item, "b", {"words": [two]})])

    figures = study_report(study=study)["questions"]["words"]

    assert (figures["raw_agreement"], figures["raw_agreement_n"]) == (0.75, 4)


def test_versions_are_pooled_only_where_the_question_kept_its_kind(db):
    study = study_asking(question("fair", "choice", "yes", "no"), question("why", "choice", "a", "b"))
    (item,) = add_texts(study, ["এক"])
    give_all(study, [(item, "a", {"fair": "yes", "why": "a"})])
    publish_design(study=study, design=design_asking(question("fair", "choice", "yes", "no"), question("why", "text")))
    give_all(study, [(item, "b", {"fair": "yes", "why": "কারণ"})])

    questions = study_report(study=study)["questions"]

    assert (questions["fair"]["answers"], questions["why"]["answers"]) == (2, 1)


def test_a_groups_answer_is_kept_out_of_agreement(study, item):
    give_all(study, [(item, "a", "yes")])
    give_all(study, [(item, "courtyard", "no")], how="group")

    report = study_report(study=study)

    assert (report["questions"]["biased"]["alpha_n"], report["counts"]["group_answers"]) == (0, 1)
    assert len(report["annotators"]) == 1


@pytest.mark.slow
def test_a_real_crowd_gives_the_reference_values_through_a_study(study):
    rows = read("crowd", "comma-votes.csv")
    names = sorted({row["item"] for row in rows})
    items = dict(zip(names, add_texts(study, names), strict=True))
    enrol(study, a1={}, a2={}, a3={})
    give_all(study, [(items[row["item"]], row["annotator"], ["no", "yes"][int(row["answer"])]) for row in rows])

    figures = study_report(study=study)["questions"]["biased"]

    kappas = {tuple(pair["annotators"]): pair["cohen_kappa"] for pair in figures["pairs"]}
    found = [figures["alpha"], kappas["a1", "a2"], figures["fleiss_kappa"]]
    assert found == pytest.approx([0.740188, 0.746466, 0.743038], abs=5e-7)


def test_real_best_worst_judgements_give_the_published_scores_through_a_study(db):
    study, rows = study_asking(question("severity", "best_worst")), read("bengali", "fsb", "best-worst.csv")
    tuples = [[row[f"Item{place}"] for place in "1234"] for row in rows]
    new = [NewItem(" ".join(texts), shown={"texts": texts}) for texts in tuples]
    ids = add_items(batch=start_batch(study=study, source="fsb"), items=new).item_ids
    items, answers, turns = study.items.in_bulk(), [], dict.fromkeys(ids, 0)
    for pk, texts, row in zip(ids, tuples, rows, strict=True):
        turns[pk] += 1
        ends = {"best": texts.index(row["BestItem"]), "worst": texts.index(row["WorstItem"])}
        answers.append((items[pk], f"p{turns[pk]}", {"severity": ends}))
    give_all(study, answers)

    report = study_report(study=study)

    scores = {row["text"]: row["score"] for row in report["best_worst_scores"]["severity"]}
    published = {row["id"]: float(row["score"]) for row in read("bengali", "fsb", "scores.csv")}
    assert scores == pytest.approx(published, abs=0.00051)
    assert report["questions"]["severity"]["split_half"]["pearson"] == pytest.approx(0.87, abs=0.01)
