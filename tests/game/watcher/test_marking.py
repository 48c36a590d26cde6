"""`oopy check`."""

import csv
import inspect
import json
import re
import shlex

import pytest

from game.shell.cli import main
from solvers import trees
from tests.game.watcher import solvers as theirs

TREES = inspect.getsource(trees)


@pytest.fixture
def check(tmp_path, capsys):
    def run(*more, **hand_ins):
        (folder := tmp_path / "class").mkdir(exist_ok=True)
        for name, source in hand_ins.items():
            (folder / f"{name}.py").write_text(source)
        status = main(["check", str(folder), *map(str, more)])
        return status, capsys.readouterr().out

    return run


def test_a_right_hand_in_passes_whatever_its_own_tests_do(check):
    source = f"assert False\nwhile True: pass\n{TREES}{theirs.KNIGHT}{theirs.RECTANGLES}"
    status, said = check(hw=source)
    assert status == 0
    assert [line.split()[1] for line in said.splitlines()] == ["right"] * 6


def test_a_student_gets_the_line_and_a_command_that_shows_it(check, capsys):
    source = TREES.replace("1 + child.getHeight()", "child.getHeight()")
    source = source.replace("take <= numPieces", "take < numPieces")
    status, said = check(hw=source)
    lines = [source.splitlines()[int(n) - 1] for n in re.findall(r"at line (\d+)", said)]
    assert status == 1
    assert "child.getHeight()" in lines[0]
    assert "take < numPieces" in lines[-1]
    assert "the answer is 0, but should be 1" in said
    command = shlex.split(re.findall(r"See it: oopy (.*)", said)[0].replace("\\", "/"))
    assert main([*command, "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["result"] == "0"


def test_no_hand_in_stops_the_rest_and_their_text_stays_text(check, tmp_path, monkeypatch):
    monkeypatch.setattr("game.watcher.testing.EXPERIMENT_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    rest = f"{theirs.RECTANGLES}\nimport os\ndef knightsTour(rows, cols):\n    "
    hand_ins = {
        "loops": rest + "while True:\n        try: pass\n        except: pass",
        "dies": rest + "os.abort()",
        "shouts": rest + "raise ValueError('\\x1b[2J')",
        "typo": "def knightsTour(rows, cols)",
    }
    (tmp_path / "=1+1.py").write_text("")
    status, said = check("=1+1.py", "--csv", "marks.csv", **hand_ins)
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert status == 1
    assert [row["knightsTour"] for row in rows] == [*["wrong"] * 4, "missing"]
    assert [row["solveRectangula"] for row in rows] == [*["right"] * 3, "wrong", "missing"]
    assert rows[-1]["file"] == "'=1+1.py"
    assert "\x1b" not in said + "".join(row["what is wrong"] for row in rows)
    assert check("--csv", "marks.csv")[0] == 2, "the table is not replaced unasked"


def test_its_help_says_that_the_code_is_run(capsys):
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    assert "RUNS the code" in capsys.readouterr().out
