import shutil

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from sklearn.metrics import average_precision_score, roc_auc_score

from mtbias.bengali.scorers import load_scorer
from mtbias.bengali.sentences import held_out_sentences
from mtbias.cli import cli
from mtbias.statistics.ranking import auc_difference, measure


def test_figures_are_scikit_learns_with_ties_and_their_intervals_cover():
    chance, covered = np.random.default_rng(0), 0
    truth = np.arange(120) < 40
    for _ in range(20):
        exact = chance.normal(size=120) + truth
        scores = exact.round(1)
        measured = measure(truth, scores, top=100)
        assert measured.auc.value == pytest.approx(roc_auc_score(truth, scores))
        assert measured.average_precision.value == pytest.approx(average_precision_score(truth, scores))
        covered += measured.auc.low < 0.7602 < measured.auc.high  # The normal distribution at 1 / sqrt(2).

    assert covered >= 17


def test_the_order_of_the_file_cannot_flatter_a_scorer_that_says_nothing():
    measured = measure(np.arange(400) < 100, np.zeros(400), top=100)

    assert (measured.auc.value, measured.precision_at_top.value) == (0.5, 0.25)
    assert auc_difference(measured, measured).high == 0


def test_a_perfect_order_of_four_rows_is_not_claimed_as_certain():
    assert measure(np.arange(4) < 2, -np.arange(4.0), top=100).auc.low < 0.5


def test_a_scorer_is_shown_beside_the_default_by_source_with_its_worst_errors(mtbias, sheet):
    sentences = held_out_sentences()
    rows = [(f"s{n}", one.text, int(one.biased), one.register) for n, one in enumerate(sentences)]
    source = sheet([("x", "বাদ", "", "formal"), *rows], header=("id", "text", "biased", "source"))
    scores = load_scorer("lexicon").score([one.text for one in sentences])

    result = mtbias("test", source, "--label-column", "biased", "--scorer", "lexicon", "--errors", 2)

    ours, theirs = result["scorers"]["lexicon"], result["scorers"]["default"]
    assert ours["auc"]["value"] == pytest.approx(roc_auc_score([one.biased for one in sentences], scores))
    assert ours["auc_over_default"]["value"] == pytest.approx(ours["auc"]["value"] - theirs["auc"]["value"])
    assert {name: own["n"] for name, own in result["sources"].items()} == dict.fromkeys(
        ["banglish", "formal", "spoken"], len(rows) // 3
    )
    worst = max((n for n, one in enumerate(sentences) if not one.biased), key=scores.__getitem__)
    assert (ours["false_alarms"][0]["id"], ours["false_alarms"][0]["row"]) == (f"s{worst}", worst + 3)
    assert len(ours["misses"]) == 2


def test_the_printed_report_holds_no_control_character_and_survives_a_source_of_one_class(sheet, tmp_path):
    rows = [("মেয়েরা দুর্বল \x1b[2J", 0, "a"), ("হাটে ভিড়", 1, "a"), ("নদী", 0, "b")]
    source = tmp_path / sheet(rows, header=("text", "label", "source"))

    printed = CliRunner().invoke(cli, ["test", str(source)], color=True).stdout

    assert "one class only" in printed
    assert "rank 1, row 2: মেয়েরা দুর্বল [2J" in printed


@pytest.mark.parametrize("zipped", [False, True])
def test_of_a_release_only_the_test_split_is_read(mtbias, tmp_path, zipped):
    data = tmp_path / "village-1" / "data"
    data.mkdir(parents=True)

    def release():
        return shutil.make_archive("release", "zip", tmp_path, "village-1") if zipped else data.parent

    pq.write_table(pa.table({"text": ["এক", "দুই"], "label": ["yes", "no"]}), data / "train.parquet")
    assert "has no test split" in mtbias("test", release(), fails=True)
    labels = ["yes", "no", "no", "unsure", None]
    pq.write_table(pa.table({"text": list("কখগঘঙ"), "label": labels}), data / "test.parquet")

    result = mtbias("test", release())

    assert (result["n"], result["biased"]) == (3, 1)


def test_labels_of_one_class_are_refused(mtbias, sheet):
    assert "needs both" in mtbias("test", sheet([("এক", 0), ("দুই", 0)]), "--label-column", "biased", fails=True)
