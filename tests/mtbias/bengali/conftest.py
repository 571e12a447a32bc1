import csv
import json

import pytest

from mtbias import console
from mtbias.cli import cli


@pytest.fixture
def mtbias(capsys, tmp_path, monkeypatch):
    """Run the command in a scratch folder. Returns its JSON, or with `fails` its one line of error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=False):
        with pytest.raises(SystemExit) as stopped:
            console.run(cli, [*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        run.warnings = printed.err
        assert bool(stopped.value.code) == fails, printed.err
        if fails:
            assert printed.out == ""
            return printed.err.splitlines()[-1]
        return json.loads(printed.out)

    return run


@pytest.fixture
def sheet(tmp_path):
    def write(rows, name="rows.csv", header=("text", "biased")):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return name

    return write
