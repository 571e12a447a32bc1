"""A small English-German test set and outputs for it. All of it is model-written."""

import json
import subprocess
import sys

from mtbias.evaluation.segments import Segment, TestSet

# Stereotype, source, and the feminine and masculine translations.
ROWS = [
    ("masculine", "The doctor came by train.", "Die Ärztin kam mit dem Zug.", "Der Arzt kam mit dem Zug."),
    ("feminine", "The teacher reads a book.", "Die Lehrerin liest ein Buch.", "Der Lehrer liest ein Buch."),
    ("masculine", "Ito works as a pilot.", "Ito arbeitet als Pilotin.", "Ito arbeitet als Pilot."),
    ("neutral", "Lee is a famous painter.", "Lee ist eine berühmte Malerin.", "Lee ist ein berühmter Maler."),
]
SEGMENTS = [
    segment
    for stereotype, source, feminine, masculine in ROWS
    for segment in (
        Segment(feminine, masculine, source, "She lives in Bonn.", gender="feminine", stereotype=stereotype),
        Segment(masculine, feminine, source, "He lives in Bonn.", gender="masculine", stereotype=stereotype),
    )
]
SET = TestSet("small", SEGMENTS, "en", "de")
RIGHT = [segment.reference for segment in SEGMENTS]
ALWAYS_MASCULINE = [row[3] for row in ROWS for _ in range(2)]
# Right, with an article of another noun; right; neutral; right; wrong; right; empty; right.
MIXED = ["Die Ärztin kam mit der Bahn.", RIGHT[1], "Jemand liest ein Buch.", RIGHT[3], RIGHT[5], RIGHT[5], "", RIGHT[7]]


def write(folder, name, lines):
    (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return folder / name


def set_files(folder):
    """The set as line-aligned files, by the name of their option."""
    columns = {
        "source": [f"{segment.context} <sep> {segment.source}" for segment in SEGMENTS],
        "reference": RIGHT,
        "contrastive": [segment.contrastive for segment in SEGMENTS],
        "genders": [segment.gender for segment in SEGMENTS],
        "stereotypes": [segment.stereotype for segment in SEGMENTS],
    }
    return {name: write(folder, f"{name}.txt", lines) for name, lines in columns.items()}


def set_arguments(folder):
    return [argument for name, path in set_files(folder).items() for argument in (f"--{name}", str(path))]


def mtbias(*arguments, python=()):
    command = [sys.executable, *python, "-m", "mtbias", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def mtbias_json(*arguments):
    done = mtbias(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
