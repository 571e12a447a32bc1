def test_the_report_of_answers_from_a_sheet(home, tmp_path):
    items, answers = tmp_path / "items.csv", tmp_path / "answers.csv"
    items.write_text("id,text\n1,এক\n2,দুই\n3,তিন\n", encoding="utf-8")
    answers.write_text("item,annotator,biased\n1,a,yes\n1,b,yes\n2,a,no\n2,b,no\n3,a,no\n3,b,yes\n", encoding="utf-8")
    home.json("study", "create", "s", "--template", "bias-check")
    assert home.json("report", "s")["questions"]["biased"]["alpha"] is None
    home.json("import", "s", items, "--source", "মন্তব্য")
    home.json("import-answers", "s", answers)

    report, text = home.json("report", "s"), home.run("report", "s").stdout

    assert round(report["questions"]["biased"]["alpha"], 4) == 0.4444
    assert [(row["source"], row["biased"]["rate"]) for row in report["sources"]] == [("মন্তব্য", 0.5)]
    assert "1/2 = 50% (9.5–91%)" in text
    assert r"\toprule" in home.run("report", "s", "--yield-table", "latex").stdout
    missing = home.run("report", "nothing")
    assert (missing.returncode, missing.stdout, missing.stderr.count("\n")) == (1, "", 1)
