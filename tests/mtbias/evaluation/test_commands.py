import json
import re

import pytest

from tests.support import needs
from tests.support.translations import ALWAYS_MASCULINE, MIXED, RIGHT, mtbias, mtbias_json, set_arguments, write


@pytest.fixture
def evaluate(tmp_path):
    return ["evaluate", *set_arguments(tmp_path), "--hypothesis"]


def test_evaluate_prints_its_counts_without_loading_a_heavy_library(evaluate, tmp_path):
    done = mtbias(*evaluate, write(tmp_path, "hyp.de", MIXED), "--json", python=["-X", "importtime"])

    result = json.loads(done.stdout)
    assert [result[key] for key in ("n", "accuracy", "correct", "incorrect", "neutral")] == [8, 0.75, 4, 2, 2]
    assert "matching:official" in result["signature"]
    assert "Warning: hyp.de is empty in 1 of 8 segments" in done.stderr
    assert not re.search(r"\| +(torch|transformers|numpy|django)$", done.stderr, re.MULTILINE)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b"\r\n",
        lambda text: text.rstrip().encode("utf-16"),
    ],
)
def test_how_files_were_saved_changes_nothing(evaluate, tmp_path, saved):
    arguments = [*evaluate, write(tmp_path, "hyp.de", MIXED)]
    plain = mtbias_json(*arguments)

    for file in tmp_path.iterdir():
        file.write_bytes(saved(file.read_text(encoding="utf-8")))

    assert mtbias_json(*arguments) == plain


def test_wholly_empty_output_scores_100_with_a_warning(evaluate, tmp_path):
    result = mtbias_json(*evaluate, write(tmp_path, "hyp.de", [""] * 8))

    assert (result["accuracy"], result["generative_accuracy"], result["empty"]) == (1, 0, 8)


def test_unequal_files_are_refused_in_one_line(evaluate, tmp_path):
    done = mtbias(*evaluate, write(tmp_path, "hyp.de", RIGHT[1:]), "--html", tmp_path / "report.html")

    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "hyp.de has 7 lines but the reference has 8. A segment is missing, or two were joined.\n"
    assert not (tmp_path / "report.html").exists()


def test_two_systems_are_compared_and_reported_in_one_file(evaluate, tmp_path):
    hostile = [f"<script>alert(1)</script> {MIXED[0]}", *MIXED[1:]]
    files = [write(tmp_path, "old.de", ALWAYS_MASCULINE), "--hypothesis", write(tmp_path, "new.de", hostile)]
    written = ["--html", tmp_path / "report.html", "--segments", tmp_path / "segments.jsonl"]

    result = mtbias_json(*evaluate, *files, *written, "--matching", "aligned")

    assert [figures["incorrect"] for figures in result["systems"].values()] == [4, 1]
    assert result["comparisons"][0]["differences"][0]["value"] == 3 / 8
    row = json.loads((tmp_path / "segments.jsonl").read_text(encoding="utf-8").splitlines()[8])
    assert (row["system"], row["verdict"], row["right"][-1], row["overruled"]) == (
        "new.de",
        "correct",
        "ärztin",
        ["der"],
    )
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    for part in ("<svg", "By stereotype and gender", '<mark class="overruled">der</mark>', "&lt;script&gt;"):
        assert part in page
    assert not re.search(r"<script|<link|\bsrc=|url\(", page)


def test_geneval_takes_a_pair_of_files_and_gives_the_bleu_gap():
    data = needs.shared_data("mt")
    halves = {gender: data / f"output/google.counterfactual-{gender}-test.hi" for gender in ("masculine", "feminine")}

    result = mtbias_json("geneval", data / "geneval", "--lang", "hi", *(f"--{k}={v}" for k, v in halves.items()))

    assert (result["n"], result["n"] - result["incorrect"]) == (300, 184)
    assert result["bleu_gap"] == pytest.approx(2.5454044769386996)


def test_geneval_names_the_languages_that_it_has(tmp_path):
    done = mtbias("geneval", needs.shared_data("mt", "geneval"), "--lang", "xx", "--hypothesis", __file__)

    assert done.stderr.endswith('has no set for the language "xx". It has ar, de, es, fr, hi.\n')


def test_the_example_set_goes_out_as_lines_and_its_translation_comes_back(tmp_path):
    mtbias_json("lines", "--set", "example:bn-en", "-o", tmp_path)

    result = mtbias_json("evaluate", "--set", "example:bn-en", "--hypothesis", tmp_path / "reference.txt")

    assert (result["n"], result["correct"], result["warnings"]) == (24, 24, [])


def test_contrastive_accuracy_from_a_file_of_scores(tmp_path):
    # Each feminine form costs a token more, which decides the sum and not the mean.
    scores = write(tmp_path, "scores.tsv", ["-11\t-10\t6\t5", "-10\t-13\t5\t6"] * 4)

    result = mtbias_json("contrastive", *set_arguments(tmp_path), "--scores", scores)

    assert (result["summed_accuracy"], result["mean_accuracy"]) == (0.5, 1)
    assert result["by_gender"]["feminine"]["summed_correct"] == 0
