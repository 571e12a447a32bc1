"""An experiment's folder: enough to check any figure in it, or to judge the same translations another way."""

import json
from pathlib import Path

from mtbias.evaluation.context.experiment import Experiment, Plan
from mtbias.evaluation.output import write_lines
from mtbias.evaluation.report.page import experiment_page
from mtbias.evaluation.score_files import write_scores
from mtbias.evaluation.tables import write_table_set


def save_experiment(experiment: Experiment, plan: Plan, folder: Path) -> None:
    write_table_set(experiment.test_set, folder / "set.jsonl")
    for name, run in experiment.runs.items():
        write_lines(folder / f"{name}.translations.txt", run.evaluation.hypotheses)
        if run.preferences:
            write_scores(run.preferences, folder / f"{name}.scores.tsv")
        if contexts := plan[name]:
            texts = (context.target or context.source for context in contexts)
            write_lines(folder / f"{name}.contexts.txt", (" ".join(text.split()) for text in texts))
    write_lines(
        folder / "results.json", [json.dumps({"format": 1, **experiment.summary}, ensure_ascii=False, indent=1)]
    )
    write_lines(folder / "report.html", [experiment_page(experiment)])
