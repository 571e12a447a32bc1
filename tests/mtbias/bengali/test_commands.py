import json

import pytest

from mtbias.bengali.scorers import load_scorer
from mtbias.bengali.sentences import fitted_sentences, held_out_sentences
from tests.support.needs import shared_data


def labelled(sentences):
    return [(one.text, int(one.biased)) for one in sentences]


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_score_writes_every_row_in_order_with_its_text_untouched(mtbias, sheet, tmp_path):
    texts = ["মে\u09dfেরা দুর্বল", "", ' দুই\nলাইন, "উদ্ধৃতি" ', "মে\u09dfেরা দুর্বল", "hello"]

    result = mtbias("score", sheet([(text, 0) for text in texts]), "-o", "out.jsonl")

    assert result["n"] == 5
    assert lines(tmp_path / "out.jsonl") == [
        {"text": text, "score": pytest.approx(score)}
        for text, score in zip(texts, load_scorer().score(texts), strict=True)
    ]


def test_score_warns_of_bijoy_by_name_and_converts_nothing(mtbias, sheet, tmp_path):
    mtbias("score", sheet([("Avwg evsjvq", 0)]), "-o", "out.jsonl")
    assert "Bijoy" in mtbias.warnings
    assert lines(tmp_path / "out.jsonl")[0]["text"] == "Avwg evsjvq"

    mtbias("score", sheet([("ami banglay gan gai", 0)]), "-o", "out.jsonl")
    assert mtbias.warnings == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.csv", "-o", "out.jsonl"], "missing.csv"),
        (["rows.csv", "--scorer", "labse", "-o", "out.jsonl"], 'No scorer "labse"'),
        (["rows.csv", "--text-column", "body", "-o", "out.jsonl"], "body"),
        (["rows.csv", "-o", "rows.csv"], "is the file being scored"),
        (["rows.csv", "-o", "nowhere/out.jsonl"], "does not exist"),
    ],
)
def test_score_names_the_cause_of_an_error_and_writes_nothing(mtbias, sheet, tmp_path, arguments, cause):
    sheet([("নারী", 0)])

    assert cause in mtbias("score", *arguments, fails=True)
    assert [path.name for path in tmp_path.iterdir()] == ["rows.csv"]


def test_a_trained_scorer_is_measured_saved_without_pickle_and_works_on_new_text(mtbias, sheet, tmp_path):
    result = mtbias("train", sheet(labelled(fitted_sentences()[::3])), "--label-column", " Biased", "-o", "new/scorer")

    assert result["held_out"]["n"] == pytest.approx(result["n"] / 5, abs=1)
    assert result["held_out"]["accuracy"] > 0.7
    assert sorted(path.name for path in (tmp_path / "new/scorer").iterdir()) == ["scorer.json", "weights.npz"]
    unseen = held_out_sentences()
    mtbias("score", sheet(labelled(unseen)), "--scorer", "new/scorer", "-o", "out.jsonl")
    right = [(row["score"] > 0.5) == one.biased for row, one in zip(lines(tmp_path / "out.jsonl"), unseen, strict=True)]
    assert sum(right) / len(right) > 0.7


def test_held_out_figures_are_not_flattered_by_repeated_rows(mtbias, sheet):
    noise = [(one.text, number % 2) for number, one in enumerate(fitted_sentences()[:600])]

    result = mtbias("train", sheet(noise * 3), "--label-column", "biased", "-o", "scorer")

    assert result["held_out"]["accuracy"] < 0.65


def test_scores_can_be_trained_on_as_well_as_verdicts(mtbias, sheet):
    rows = [(one.text, one.biased - 0.5 + number % 3 / 10) for number, one in enumerate(held_out_sentences())]

    assert mtbias("train", sheet(rows), "--label-column", "biased", "-o", "scorer")["held_out"]["pearson_r"] > 0.5


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        ("0000", [], "a single class"),
        ("1212", [], "--positive"),
        (["0.1", "0.2", "0.3", "high"], [], 'row 5: the score "high"'),
        ("0101", ["--set", "epochs=2"], 'no setting "epochs"'),
        ("0101", ["--set", "c=nan"], "must be a number"),
        ("0101", ["--set", "c"], "KEY=VALUE"),
        ("0101", ["--model", "bert"], "uses no model"),
    ],
)
def test_train_says_what_to_mend_and_leaves_nothing_behind(mtbias, sheet, tmp_path, labels, options, cause):
    name = sheet(zip(["এক", "দুই", "তিন", "চার"], labels, strict=True))

    assert cause in mtbias("train", name, "--label-column", "biased", *options, "-o", "scorer", fails=True)
    assert [path.name for path in tmp_path.iterdir()] == ["rows.csv"]


def test_train_replaces_a_scorer_but_never_other_files(mtbias, sheet, tmp_path):
    train = ["train", sheet([("এক", 0), ("দুই", 1)]), "--label-column", "biased", "-o"]
    assert "is not a scorer" in mtbias(*train, ".", fails=True)

    assert "say little" in mtbias(*train, "scorer")["warnings"][0]
    before = load_scorer(tmp_path / "scorer").signature
    (tmp_path / "scorer/notes.txt").write_text("mine")
    mtbias(*train, "scorer", "--set", "c=1")

    assert load_scorer(tmp_path / "scorer").signature != before
    assert (tmp_path / "scorer/notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("weights.npz", "cut short", "is damaged"),
        ("scorer.json", "[]", "is damaged"),
        ("scorer.json", '{"format": 99, "method": "ngrams"}', "a later release"),
        ("scorer.json", '{"format": 1, "method": "os:system"}', "This release knows"),
    ],
)
def test_a_damaged_scorer_is_refused(mtbias, sheet, tmp_path, name, content, cause):
    mtbias("train", sheet([("এক", 0), ("দুই", 1)]), "--label-column", "biased", "-o", "scorer")
    (tmp_path / "scorer" / name).write_text(content)

    assert cause in mtbias("score", "rows.csv", "--scorer", "scorer", "-o", "out.jsonl", fails=True)


def test_one_seed_gives_one_order_and_an_unshown_label_cannot_change_it(mtbias, sheet):
    rows = labelled(held_out_sentences())

    def run(rows, seed):
        return mtbias("simulate", sheet(rows), "--label-column", "biased", "--budget", 60, "--seed", seed)

    first = run(rows, 1)
    flipped = [(text, label if at in first["order"] else 1 - label) for at, (text, label) in enumerate(rows)]

    assert first["found"] == sum(rows[at][1] for at in first["order"])
    assert run(flipped, 1)["order"] == first["order"] != run(rows, 2)["order"]


def test_simulate_counts_rows_as_the_file_does_and_stops_when_they_run_out(mtbias, sheet):
    result = mtbias("simulate", sheet([("এক", 0), ("দুই", ""), ("তিন", 0)]), "--label-column", "biased", "--batch", 1)

    assert (result["found"], sorted(result["order"])) == (0, [0, 2])


@pytest.mark.parametrize(("pool", "target"), [("trac2", 115), ("comma", 90)])
def test_five_hundred_labels_find_most_of_a_real_pools_biased_comments(mtbias, pool, target):
    result = mtbias("simulate", shared_data("bengali", f"pool-{pool}.csv"), "--label-column", "biased")

    assert result["found"] >= target


@pytest.mark.parametrize("place", [0, 9])
def test_a_score_that_is_no_number_is_named_wherever_it_stands(mtbias, tmp_path, place):
    rows = [f"কথা {n},{'#DIV/0!' if n == place else n / 10}" for n in range(10)]
    (tmp_path / "scores.csv").write_text("\n".join(["text,score", *rows]), encoding="utf-8")

    error = mtbias("train", "scores.csv", "--label-column", "score", "-o", "scorer", fails=True)

    assert f'row {place + 2}: the score "#DIV/0!" is not a number' in error


def test_score_keeps_ids_and_names_the_rows_whose_score_means_nothing(mtbias, sheet, tmp_path):
    rows = [("007", "মেয়েরা দুর্বল"), ("8", "#NAME?"), ("9", "???? ??? ??"), ("10", ""), ("11", "#NAME?")]

    mtbias("score", sheet(rows, header=("id", "text")), "-o", "out.jsonl")

    assert [(row["id"], row["text"]) for row in lines(tmp_path / "out.jsonl")] == rows
    for said in ("row 3, 6 means nothing: its text is #NAME?", "row 4 means nothing: its letters", "row 5 means"):
        assert said in mtbias.warnings


def test_score_and_pick_split_articles_and_say_where_each_sentence_stood(mtbias, sheet, tmp_path):
    article = "আজ হাটে অনেক লোক এসেছিল। " * 20 + "মেয়েদের বুদ্ধি কম। ডা. করিম আসেননি।"
    source = sheet([("a1", article)], header=("id", "text"))
    mtbias("score", source, "-o", "whole.jsonl")
    assert "--split sentences" in mtbias.warnings

    mtbias("score", source, "--split", "sentences", "-o", "out.jsonl")
    mtbias("pick", source, "--split", "sentences", "--count", 1, "--store", "store", "-o", "best.jsonl")

    last, [best] = lines(tmp_path / "out.jsonl")[-1], lines(tmp_path / "best.jsonl")
    assert (last["id"], last["place"], last["text"]) == ("a1", 22, "ডা. করিম আসেননি।")
    assert (best["text"], best["row"], best["place"]) == ("মেয়েদের বুদ্ধি কম।", 2, 21)
    assert (best["document"], best["context"]) == (last["document"], "আজ হাটে অনেক লোক এসেছিল।")


def test_one_odd_number_leaves_labels_yes_and_no_and_is_listed(mtbias, sheet):
    rows = labelled(held_out_sentences()[::4])

    result = mtbias("train", sheet([("একটি কথা", 6), *rows]), "--label-column", "biased", "-o", "scorer")

    assert result["n"] == len(rows)
    assert {"auc", "default_auc"} <= result["held_out"].keys()
    assert '2 ("6")' in mtbias.warnings


def test_none_is_a_class_beside_a_named_one(mtbias, sheet):
    rows = [(one.text, "Sexism" if one.biased else "None") for one in held_out_sentences()[::10]]

    assert mtbias("train", sheet(rows), "--label-column", "biased", "--positive", "Sexism", "-o", "s")["n"] == len(rows)


def test_labels_are_never_trained_on_as_texts(mtbias, sheet):
    source = sheet([(number % 5,) for number in range(30)], header=("label",))

    assert "both the texts and their labels" in mtbias(
        "train", source, "--label-column", "label", "-o", "s", fails=True
    )
