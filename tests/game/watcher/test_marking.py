"""`oopy check`."""

import csv
import json
import re
import shlex
from functools import partial

import pytest

from game.shell.cli import main
from game.watcher import marking
from game.watcher.hand_ins import HandIn
from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Fix, Replacement
from tests.game.watcher import solvers as theirs

TREE = theirs.TREES.partition("def createFullTree")[0]
KNIGHT_FROM = theirs.KNIGHT.replace("def knightsTour(rows, cols):", "def solve(rows, cols):")


@pytest.fixture
def check(tmp_path, capsys):
    def run(*more, **hand_ins):
        (folder := tmp_path / "class").mkdir(exist_ok=True)
        for name, source in hand_ins.items():
            (folder / f"{name}.py").write_text(source)
        status = main(["check", str(folder), *map(str, more)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def mark(tmp_path):
    def run(source, name="hw10.py", **more):
        (tmp_path / name).write_text(source)
        return marking.mark(HandIn(name, tmp_path / name), **more)

    return run


def verdicts(grades):
    return {part: str(grade.verdict) for part, grade in grades.items() if grade.is_handed_in}


def test_a_right_hand_in_passes_whatever_its_top_level_does(tmp_path):
    top = "assert False\ninput()\nimport os, sys, time, copy\ntime.sleep(99)\nos.abort()\n"
    writes = "open(os.path.join(sys.path[0], 'copy.py'), 'w')\ncopy.deepcopy\n"
    table = (
        "STEP = {}\nfor n in range(int(open(sys.path[0] + '/size').read())):\n    STEP[n] = n + 1\n"
    )
    knight = theirs.KNIGHT.replace("n + 1)", "copy.copy(STEP[n]))")
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "size").write_text("400000")
    (other := tmp_path / "class" / "copy.py").write_text("another student's")
    (path := tmp_path / "class" / "hw.py").write_text(top + writes + table + TREE + knight)
    grades = marking.mark(HandIn("hw.py", path))
    assert verdicts(grades) == {"Tree": "right", "knightsTour": "right"}
    assert grades["knightsTour"][2:6] == ("All 13 cases pass.", "", 13, 13)
    assert other.read_text() == "another student's"


def test_an_endless_top_level_costs_nothing_unless_the_part_needs_it(mark, no_edits):
    wrong = TREE.replace("default=0", "default=1")
    assert verdicts(mark(f"while True: pass\n{wrong}", seconds=2)) == {"Tree": "wrong"}
    assert verdicts(mark(f"from cmu_112_graphics import *\n{wrong}")) == {"Tree": "wrong"}
    needy = "import not_installed\n" + TREE.replace("default=0", "default=not_installed.ZERO")
    grade = mark(needy)["Tree"]
    assert (grade.verdict, grade.line) == ("unjudged", None)
    assert "not_installed" in grade.text


def test_a_student_gets_the_line_and_a_command_that_shows_it(check, capsys):
    # With one list of children for all, no other tree can work until that is fixed.
    source = theirs.TREES.replace("value):", "value, below=[]):", 1).replace("= []\n", "= below\n")
    source = source.replace("take <= pieces", "take < pieces")
    status, said, _ = check(hw=source)
    lines = [source.splitlines()[int(n) - 1] for n in re.findall(r", line (\d+)", said)]
    assert status == 1
    assert re.findall(r"(?m)^\w+ +(\w+)", said)[:4] == ["wrong", "right", "right", "wrong"]
    assert "below=[]" in lines[0]
    assert "take < pieces" in lines[1]
    command = shlex.split(re.findall(r"See it: oopy (.*)", said)[-1].replace("\\", "/"))
    assert command[-1] == "NimGameTree(2, True)", "the smallest that has both moves"
    assert main([*command, "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["verdict"] == "wrong"


def test_a_slip_in_tree_that_no_edit_fixes_is_counted_once(mark, no_edits):
    grades = mark(theirs.TREES.replace('"**"', '"*"'))
    assert list(verdicts(grades).values()) == ["wrong", "right", "right", "right"]
    assert (grades["Tree"].passed, grades["Tree"].cases, grades["Tree"].line) == (33, 39, None)
    assert "since Tree fails them: 6 cases" in grades["GameTree"].text


@pytest.mark.parametrize(
    ("old", "new", "others"),
    [
        ("return self.below", "return None", ["unjudged", "right", "unjudged"]),
        ("def __init__(self, value):", "def _init_(self, value):", ["unjudged"] * 3),
        ("addChild(self, child)", "addChild(self, child=Unknown)", ["unjudged"] * 3),
    ],
)
def test_what_stands_on_a_broken_tree_is_not_wrong(mark, no_edits, old, new, others):
    grades = mark(theirs.TREES.replace(old, new))
    assert list(verdicts(grades).values()) == ["wrong", *others]
    assert grades["createFullTree"].text == "It cannot be tested until Tree works."


def test_our_fix_of_tree_is_never_blamed_on_its_subclasses(mark, monkeypatch):
    def spoiling_fix(tester, part):
        source, start = tester.program.source, theirs.TREES.index("= mine")
        edit = Edit(Bug.WRONG_NAME, 1, (Replacement(start, start + len("= mine"), "= None"),))
        return [Fix(source, edit)] if part.name == "Tree" else []

    monkeypatch.setattr(marking, "find_fixes_for_part", spoiling_fix)
    grades = mark(theirs.TREES.replace("default=0", "default=1"))
    assert list(verdicts(grades).values()) == ["wrong", "right", "right", "right"]


@pytest.mark.parametrize(
    ("source", "verdict", "text"),
    [
        (
            "from numba_ import jit\n" + theirs.KNIGHT.replace("def go", "@jit\ndef go"),
            "unjudged",
            "numba_",
        ),
        (
            theirs.KNIGHT.replace("JUMPS =", "if __name__ == '__main__': JUMPS ="),
            "unjudged",
            "main block",
        ),
        (theirs.KNIGHT + "knightsTour = knightsTour(3, 4)", "right", "All 13"),
    ],
    ids=["library", "main block", "name reused"],
)
def test_a_name_that_the_top_level_loses_costs_no_marks(mark, source, verdict, text):
    grade = mark(source)["knightsTour"]
    assert grade.verdict == verdict
    assert text in grade.text


@pytest.mark.parametrize(
    ("body", "text", "case", "passed"),
    [
        ("return solve(rows, cols) if rows * cols > 1 else None", "only on a 1 × 1", "(1, 1)", 12),
        ("return solve(rows, cols) if rows < 5 or cols < 5 else []", "5 lists of 5", "(5, 5)", 12),
        (
            "tour = solve(rows, cols); return tour and [[n - 1 for n in r] for r in tour]",
            "numbered from 0",
            "(3, 4)",
            6,
        ),
        ("import solvers; return solvers.knightsTour(rows, cols)", "must be recursive", "", 12),
    ],
    ids=["1 x 1", "5 x 5", "from 0", "ours"],
)
def test_a_wrong_tour_has_its_counts_and_a_telling_case(mark, no_edits, body, text, case, passed):
    grade = mark(f"{KNIGHT_FROM}def knightsTour(rows, cols):\n    {body}")["knightsTour"]
    assert (grade.verdict, grade.passed, grade.cases) == ("wrong", passed, 13)
    assert text in grade.text
    assert grade.case.removeprefix("knightsTour") == case


@pytest.mark.parametrize(
    ("on_5x5", "verdict"),
    [("solve(12, 12)", "unjudged"), ("[1 for _ in iter(int, 1) if 0]", "wrong")],
)
def test_a_slow_search_is_unjudged_and_an_endless_loop_is_wrong(mark, no_edits, on_5x5, verdict):
    body = f"return {on_5x5} if rows == 5 else solvers.knightsTour(rows, cols) or solve(2, 3)"
    source = KNIGHT_FROM + "import solvers\n"
    grade = mark(f"{source}def knightsTour(rows, cols):\n    {body}", seconds=0.7)
    assert grade["knightsTour"].verdict == verdict


@pytest.mark.parametrize(
    ("first_line", "verdict", "text"),
    [
        ("board.append([])", "wrong", "changes the board"),
        ("import not_installed", "unjudged", "not_installed"),
        ("bytearray(10**15)", "wrong", "1 GB"),
    ],
)
def test_whose_fault_it_is(mark, no_edits, first_line, verdict, text):
    body = f"answer = fill(board, clues(board), []); {first_line}; return answer"
    source = theirs.RECTANGLES.replace("return fill(board, clues(board), [])", body)
    grade = mark(source)["solveRectangula"]
    assert grade.verdict == verdict
    assert text in grade.text


def test_an_edit_that_breaks_a_right_part_is_not_shown(mark):
    # Only an edit of `one` makes createFullTree pass, and Tree needs `one` as it is.
    source = "def one():\n    return 1\n" + theirs.TREES.partition("class GameTree")[0]
    source = source.replace("return 1 + sum", "return one() + sum")
    source = source.replace("if height > 0:", "assert one() == 2\n    if height > 0:")
    grades = mark(source)
    assert verdicts(grades) == {"Tree": "right", "createFullTree": "wrong"}
    assert "assert one()" in source.splitlines()[grades["createFullTree"].line - 1]


def test_a_broken_cell_costs_only_the_part_that_it_defines(mark):
    cells = ["%%bash\nls", TREE, "def knightsTour(rows, cols)\n    pass"]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    grades = mark(json.dumps(notebook), "hw10.ipynb")
    assert verdicts(grades) == {"Tree": "right", "knightsTour": "wrong"}
    assert grades["knightsTour"].line == TREE.rstrip().count("\n") + 6


def test_no_hand_in_stops_the_rest_and_their_text_stays_text(
    check, tmp_path, no_edits, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(marking, "mark", partial(marking.mark, seconds=1.5))
    rest = f"{TREE}\nimport os\ndef knightsTour(rows, cols):\n    "
    hand_ins = {
        "dies": rest + "os.abort()",
        "loops": rest + "while True:\n        try: pass\n        except: pass",
        "shouts": rest + "raise ValueError('\\x1b[2J')",
        "typo": "def knightsTour(rows, cols)",
    }
    (tmp_path / "=1+1.py").write_text("def knights_tour(rows, cols): pass")
    status, said, _ = check("=1+1.py", "--csv", "marks.csv", **hand_ins)
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert status == 1
    assert [row["knightsTour"] for row in rows] == [*["wrong"] * 4, "missing"]
    assert [row["Tree"] for row in rows] == [*["right"] * 3, "wrong", "missing"]
    assert (rows[0]["Tree passed"], rows[0]["Tree cases"]) == ("39", "39")
    assert "right, 39 of 39" in said
    assert "solveRectangula" not in said + "".join(rows[0]), "nobody handed that assignment in"
    assert rows[-1]["file"] == "'=1+1.py"
    assert "has knights_tour" in rows[-1]["what is wrong"]
    assert "has knights_tour" in said
    assert "\x1b" not in said + "".join(row["what is wrong"] for row in rows)
    assert check("--csv", "marks.csv")[0] == 2, "the table is not replaced unasked"


def test_our_crash_on_one_file_leaves_it_unjudged(check, monkeypatch):
    monkeypatch.setattr(marking, "PartTester", None)
    status, said, errors = check("--json", hw=TREE)
    assert status == 1
    assert {part["verdict"] for part in json.loads(said)["parts"].values()} == {"unjudged"}
    assert "Traceback" in errors


def test_a_file_past_our_limit_is_unjudged(mark, monkeypatch):
    monkeypatch.setattr("game.watcher.reading.MAX_FILE_BYTES", 10)
    assert {grade.verdict for grade in mark(TREE).values()} == {"unjudged"}


def test_after_ctrl_c_the_marks_so_far_are_shown(check, tmp_path, monkeypatch):
    def mark_until_b(hand_in, mark=marking.mark):
        if hand_in.name.endswith("b.py"):
            raise KeyboardInterrupt
        return mark(hand_in)

    monkeypatch.setattr(marking, "mark", mark_until_b)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    status, said, errors = check("--csv", tmp_path / "marks.csv", a="def Tree(:", b="")
    assert (status, "a.py" in said, "b.py" in said) == (130, True, False)
    assert "Stopped after 1 of 2 files" in errors
    assert not (tmp_path / "marks.csv").exists()


def test_its_help_says_that_the_code_is_run(capsys):
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    assert "RUNS the code" in capsys.readouterr().out
