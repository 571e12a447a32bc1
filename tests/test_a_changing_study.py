"""Whatever is done to a running study, its pages, report, exports, releases and ranker agree with a simple model."""

import pytest

from tests.support.designs import design, question
from tests.support.editor import editor_of  # noqa: F401
from tests.support.study_days import Days

STUDIES = {
    "plain": ("blank", question("biased", options=("yes", "no", "unsure")), ["yes"]),
    "several": ("blank", question("whom", "multi", ("women", "men", "caste")), ["women"]),
    "best-worst": ("best-worst", question("severity", "best_worst"), []),
    "pairs": ("best-worst", question("worse", "pair"), []),
    "translation": ("mt-gender-check", question("gender_right", options=("yes", "no", "neutral")), ["no"]),
}
RUNS = [
    ("plain", 0, 12),
    *(pytest.param(kind, 1, 30, marks=pytest.mark.long) for kind in STUDIES),
    *(pytest.param(kind, seed, 60, marks=pytest.mark.slow) for seed in range(2, 8) for kind in STUDIES),
]


@pytest.mark.parametrize(("kind", "seed", "steps"), RUNS)
def test_every_reader_agrees_with_the_model_after_every_step(editor_of, tmp_path, kind, seed, steps):  # noqa: F811
    template, first, found = STUDIES[kind]
    days = Days(editor_of(template, design=design(first, found=found)), tmp_path, f"{kind} {seed}")

    for _ in range(steps):
        print(days.step())
        days.check()

    assert days.model.answers
