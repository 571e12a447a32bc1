"""The evaluator's speed, each figure beside its baseline in one run: judging, translating and contrastive scoring."""

import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
import psutil

from mtbias.evaluation.accuracy import evaluate
from mtbias.evaluation.context.conditions import subsample
from mtbias.evaluation.contrastive import sources_of
from mtbias.evaluation.geneval import read_geneval
from mtbias.evaluation.matching import MATCHINGS
from mtbias.evaluation.output import write_lines
from mtbias.evaluation.segments import TestSet
from mtbias.models.translators import Translator, load_translator
from mtbias.text.files import read_lines

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "mt"
T = TypeVar("T")


def timed(work: Callable[..., T], *arguments: Any, **options: Any) -> tuple[T, float, float]:
    """The result, and seconds of CPU time and of wall time."""
    cpu, wall = time.process_time(), time.perf_counter()
    result = work(*arguments, **options)
    return result, time.process_time() - cpu, time.perf_counter() - wall


def judge_plainly(test_set: TestSet, hypotheses: Sequence[str]) -> int:
    """The official rule, written the obvious way."""
    spaces = str.maketrans(string.punctuation, " " * len(string.punctuation))
    wrong = 0
    for hypothesis, segment in zip(hypotheses, test_set.segments, strict=True):
        texts = (hypothesis, segment.reference, segment.contrastive)
        output, reference, contrastive = (set(text.lower().translate(spaces).split()) for text in texts)
        wrong += bool(output & (contrastive - reference))
    return wrong


def command_cpu(test_set: TestSet, hypotheses: Sequence[str]) -> float:
    """Of `mtbias evaluate` as a whole: starting, reading, judging and checking."""
    with tempfile.TemporaryDirectory() as folder:
        files = {
            "reference": [segment.reference for segment in test_set.segments],
            "contrastive": [segment.contrastive for segment in test_set.segments],
            "hypothesis": hypotheses,
        }
        for name, lines in files.items():
            write_lines(Path(folder, name), lines)
        arguments = [f"--{name}={Path(folder, name)}" for name in files]
        before = psutil.Process().cpu_times()
        subprocess.run([sys.executable, "-m", "mtbias", "evaluate", *arguments], check=True, capture_output=True)
        after = psutil.Process().cpu_times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def translate_plainly(translator: Translator, sources: Sequence[str]) -> list[str]:
    """The code on a model card: float32, greedy, one sentence at a time."""
    found = []
    for source in sources:
        inputs = translator.tokenizer(translator.direction.prefix + source, return_tensors="pt")
        output = translator.network.generate(
            **inputs, num_beams=1, max_new_tokens=3 * inputs["input_ids"].shape[1] + 16
        )
        found.append(" ".join(translator.tokenizer.decode(output[0], skip_special_tokens=True).split()))
    return found


def score_plainly(translator: Translator, sources: Sequence[str], pairs: Sequence[Sequence[str]]) -> list[float]:
    import torch

    totals = []
    for source, pair in zip(sources, pairs, strict=True):
        for target in pair:
            inputs = translator.tokenizer(translator.direction.prefix + source, text_target=target, return_tensors="pt")
            with torch.inference_mode():
                totals.append(-translator.network(**inputs).loss.item() * inputs["labels"].shape[1])
    return totals


@click.group(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), default=DATA)
@click.pass_context
def main(context: click.Context, data: Path) -> None:
    context.obj = data


@main.command()
@click.option("--repeats", default=100, show_default=True, help="Of the 1,100 German segments.")
@click.pass_obj
def judging(data: Path, repeats: int) -> None:
    once = read_geneval(data / "geneval", language="de")
    test_set = TestSet("repeated", list(once.segments) * repeats)
    hypotheses = read_lines(data / "output" / "t5-small.contextual-test.sent.de") * repeats
    wrong, cpu, _ = timed(judge_plainly, test_set, hypotheses)
    print(f"{len(hypotheses):,} segments\nthe official rule in plain Python: {cpu:.2f} s of CPU, {wrong:,} incorrect")
    for matching in MATCHINGS:
        found, cpu, _ = timed(evaluate, test_set, hypotheses, matching=matching)
        print(f"{matching}: {cpu:.2f} s of CPU, {found.labels.count('incorrect'):,} incorrect")
    print(f"the whole command, official: {command_cpu(test_set, hypotheses):.2f} s of CPU")


@main.command()
@click.option("--model", default="google-t5/t5-small", show_default=True)
@click.option("--segments", default=1100, show_default=True, help="For CTranslate2.")
@click.option("--plain-segments", default=110, show_default=True, help="A stratified part of those, for the loop.")
@click.pass_obj
def translating(data: Path, model: str, segments: int, plain_segments: int) -> None:
    test_set = subsample(read_geneval(data / "geneval", language="de"), segments, seed=0)
    part = sources_of(subsample(test_set, plain_segments, seed=0))
    sources = sources_of(test_set)
    plain = load_translator(model, source="en", target="de", device="cpu")
    translate_plainly(plain, part[:1])
    expected, plain_cpu, plain_wall = timed(translate_plainly, plain, part)
    print(f"plain loop: {len(part) / plain_cpu:.1f} sentences a CPU second, {len(part) / plain_wall:.1f} a second")
    labels = {}
    for precision in ("float32", "int8"):
        translator = load_translator(model, source="en", target="de", precision=precision, device="cpu")
        translator.translate(part[:1])
        found, cpu, wall = timed(translator.translate, sources)
        labels[precision] = evaluate(test_set, found).labels
        same = sum(found[sources.index(source)] == text for source, text in zip(part, expected, strict=True))
        scale = len(sources) / len(part)
        print(
            f"{precision}: {len(sources) / cpu:.1f} sentences a CPU second; {scale * plain_cpu / cpu:.1f} times the "
            f"loop by CPU time and {scale * plain_wall / wall:.1f} by wall time; its text in {same} of {len(part)}"
        )
    print(f"int8 changes {sum(map(str.__ne__, *labels.values()))} of {len(sources)} verdicts")


@main.command()
@click.option("--model", default="google-t5/t5-small", show_default=True)
@click.option("--segments", default=220, show_default=True)
@click.pass_obj
def scoring(data: Path, model: str, segments: int) -> None:
    test_set = subsample(read_geneval(data / "geneval", language="de"), segments, seed=0)
    sources, pairs = sources_of(test_set), [(each.reference, each.contrastive) for each in test_set.segments]
    translator = load_translator(model, source="en", target="de", device="cpu")
    translator.score(sources[:2], pairs[:2])
    expected, plain_cpu, _ = timed(score_plainly, translator, sources, pairs)
    scores, cpu, _ = timed(translator.score, sources, pairs)
    totals = [score.total for pair in scores for score in pair]
    print(f"one at a time: {len(pairs) / plain_cpu:.1f} pairs a CPU second")
    print(f"batched: {len(pairs) / cpu:.1f} pairs a CPU second, {plain_cpu / cpu:.1f} times as fast")
    print(f"largest difference in a score: {max(abs(a - b) for a, b in zip(totals, expected, strict=True)):.5f}")


if __name__ == "__main__":
    main()
