import json
import runpy
from itertools import pairwise

import pytest

from game.engine.content import asset_text
from game.shell.cli import main
from game.watcher.loading import USUAL_CALLS
from game.watcher.request import Request, request_for
from game.watcher.runner import filmed
from game.watcher.survey import is_students
from solvers.knight.solve import knightsTour
from solvers.rectangula.solve import solveRectangula
from tests.checkers import solves
from tests.game.watcher import solvers as theirs


@pytest.fixture
def film_of(tmp_path):
    def run(source, call="", **more):
        (path := tmp_path / "hw10.py").write_text(source)
        return filmed(Request(str(path), call, **more))

    return run


def standing_at_the_end(film):
    standing = []
    for step, _, _ in film.entries:
        if step.placing:
            standing.append(step.move)
        else:
            assert standing.pop() == step.move
    return standing


@pytest.mark.parametrize("style", ["KNIGHT", "FLAT_KNIGHT", "GENERATOR_KNIGHT", "SHRINKING_KNIGHT"])
def test_a_right_knight_is_followed_to_its_tour(film_of, style):
    film = film_of(getattr(theirs, style), "knightsTour(4, 5)")
    path = [mark.cells[0] for mark in standing_at_the_end(film)]
    assert film.is_right
    assert film.findings == []
    assert film.caveat == ""
    assert sorted(path) == [(row, col) for row in range(4) for col in range(5)]
    assert all(abs((a[0] - b[0]) * (a[1] - b[1])) == 2 for a, b in pairwise(path))
    assert len(film.entries) > 20


@pytest.mark.parametrize("style", ["RECTANGLES", "DEEP_COPIES"])
def test_right_rectangles_are_followed_to_their_solution(film_of, style):
    film = film_of(getattr(theirs, style))
    assert film.is_right
    assert film.findings == []
    assert solves(film.puzzle.to_grid(), [mark.bounds for mark in standing_at_the_end(film)])
    assert any(not entry.step.placing for entry in film.entries)


def test_what_cannot_be_followed_is_declined_and_still_judged(film_of):
    film = film_of(theirs.BITS_KNIGHT)
    assert film.entries == []
    assert film.is_right
    assert film.findings == []
    assert "cannot follow rest()" in film.caveat


@pytest.mark.parametrize(
    ("source", "old", "new", "call", "kind", "at"),
    [
        ("KNIGHT", "board[r][c] = 0", "pass", "knightsTour(3, 7)", "forgotten undo", "r, c, n"),
        ("KNIGHT", "board[r][c] = 0", "board[c][r] = 0", "knightsTour(5,5)", "wrong undo", "c][r"),
        ("KNIGHT", "0 <= r <", "r <", "knightsTour(4, 5)", "wrapped index", "= n"),
        ("KNIGHT", "[(2, 1),", "[(0, 1),", "knightsTour(3, 3)", "broken rule", "= n"),
        ("KNIGHT", "range(rows * cols)", "[0]", "knightsTour(3, 5)", "only one start", "def kn"),
        ("KNIGHT", "c < len", "c <= len", "knightsTour(3, 4)", "exception", "c <= len"),
        ("KNIGHT", "[(2, 1),", "[(2, 2),", "knightsTour(3, 4)", "broken rule", "= n"),
        ("KNIGHT", "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows", "",
         "shared rows", "* rows"),
        ("KNIGHT", "if n > len", "if n - 1 > len", "", "lost answer", "= n"),
        ("KNIGHT", "return board", "break", "", "lost answer", "def kn"),
        ("KNIGHT", "0 <= c <", "0 < c <", "", "missed move", "= 0"),
        ("RECTANGLES", "if fits(boxes, shape)", "if shape[:2] != (4, 0) and fits(boxes, shape)", "",
         "missed move", "append"),
        ("RECTANGLES", "boxes.pop()", "pass", "", "forgotten undo", "answer :="),
        ("RECTANGLES", "if fits(boxes, shape)", "if shape", "", "overlap", "append"),
        ("RECTANGLES", "b.w, b.h) for b in boxes]", "b.h, b.w) for b in boxes]", "",
         "swapped width and height", "def solve"),
        ("RECTANGLES", "fill(board, clues(board), [])", "None", "", "no recursion", "def solve"),
        ("QUEENS", 'grid[row][col] = ""', "pass", 'queens([[""] * 6 for _ in "......"])',
         "forgotten undo", "if queens"),
    ],
)  # fmt: skip
def test_a_planted_bug_is_found_at_its_line(film_of, source, old, new, call, kind, at):
    source = getattr(theirs, source).replace(old, new)
    findings = film_of(source, call).findings
    (line,) = [finding.line for finding in findings if finding.kind == kind]
    assert at in source.splitlines()[line - 1]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True:\n        try: sum(range(99))\n        except: pass", "did not return"),
        ("return sum(range(10**12))", "did not return"),
        ("return [(0, 0, 1, 1)] * 10**6", "is wrong"),
        ("return type('Odd', (), {'__repr__': lambda _: 1 / 0})()", "__repr__ fails"),
        ("__import__('os')._exit(3)", "status 3"),
        ("return solveRectangula(board)", "RecursionError"),
        ("return input()", "EOFError"),
    ],
)
def test_whatever_it_does_there_is_a_verdict(film_of, monkeypatch, body, said):
    endless = said == "did not return"
    monkeypatch.setattr("game.watcher.runner.SILENT_SECONDS", 3 if "10**12" in body else 60)
    film = film_of(f"def solveRectangula(board):\n    {body}\n", patience=0.3 if endless else 60)
    assert said in " ".join(film.verdict)


MARKS_ITSELF = """
def knightsTour(rows, cols):
    board = [[0] * cols for _ in range(rows)]
    def go(r, c, n):
        board[r][c] = n
        if n == rows * cols:
            return board
        for dr, dc in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]:
            if 0 <= r + dr < rows and 0 <= c + dc < cols and board[r + dr][c + dc] == 0:
                if go(r + dr, c + dc, n + 1):
                    return board
    return go(0, 0, 1)
"""


def test_the_first_mark_that_is_left_behind_is_the_one_shown(film_of):
    finding = film_of(MARKS_ITSELF, "knightsTour(5, 5)").findings[0]
    assert finding.kind == "forgotten undo"
    assert finding.step == 7
    assert finding.line == 10
    assert "(0, 4) is still in board" in finding.text


def test_a_right_answer_with_no_undo_says_that_undoing_went_untried(film_of):
    film = film_of(MARKS_ITSELF, "knightsTour(3, 4)")
    assert film.is_right
    assert "never undid" in film.verdict.because


def test_a_function_with_no_file_of_its_own_is_followed():
    names = {}
    exec(theirs.KNIGHT, names)
    film = filmed(request_for(names["knightsTour"], (3, 4)))
    assert film.is_right
    assert len(standing_at_the_end(film)) == 12


def test_a_scripts_function_keeps_its_source_and_the_script_is_not_run_again(tmp_path):
    witness = tmp_path / "runs.txt"
    (path := tmp_path / "hw10.py").write_text(
        f"{theirs.KNIGHT}open({str(witness)!r}, 'a').write('x')"
    )
    names = runpy.run_path(str(path))
    film = filmed(request_for(names["knightsTour"], (3, 4)))
    assert "def knightsTour(rows, cols):" in film.functions[0].source
    assert film.is_right
    assert witness.read_text() == "x"
    path.write_text(theirs.KNIGHT.replace("return board", "return None"))
    again = request_for(names["knightsTour"], (3, 4)).afresh()
    assert filmed(again).is_right is False


def test_an_overlap_is_seen_through_a_grid_of_flags(film_of):
    source = theirs.DEEP_COPIES.replace("if all(paint", "if any(paint")
    (finding,) = film_of(source.replace("chr(65 + len(todo))", "'x'")).findings
    assert finding.kind == "overlap"


def test_the_json_has_none_of_the_printing_and_stops_at_the_limit(tmp_path, capsys):
    ending = "\nfrom hw10_rectangula_tester import playRectangula\n"
    (path := tmp_path / "hw10.py").write_text(f"{theirs.RECTANGLES}{ending}playRectangula(fill)")
    assert main(["watch", str(path), "--json", "--steps", "3"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["ended"] == "returned"
    assert len(report["steps"]) == 3
    assert report["findings"] == []


@pytest.mark.parametrize(
    ("source", "call", "cause"),
    [("def f(:", "", "SyntaxError"), ("x = 1", "", "give a CALL"), ("x = 1", "f(2)", "NameError")],
)
def test_a_file_that_gives_nothing_to_call_is_bad_input(tmp_path, capsys, source, call, cause):
    (path := tmp_path / "hw10.py").write_text(source)
    assert main(["watch", str(path), call, "--json"]) == 2
    assert cause in capsys.readouterr().err


CORNERS_ONLY = """
def solveRectangula(board):
    clues = [(r, c, n) for r, row in enumerate(board) for c, n in enumerate(row) if n]
    boxes = []
    def cells(r, c, w, h):
        return {(y, x) for y in range(r, r + h) for x in range(c, c + w)}
    def go(i):
        if i == len(clues):
            return boxes
        r, c, n = clues[i]
        taken = {clue[:2] for clue in clues if clue != clues[i]}.union(*(cells(*b) for b in boxes))
        for w in range(1, n + 1):
            h = n // w
            if w * h == n and r + h <= len(board) and c + w <= len(board[0]):
                if not cells(r, c, w, h) & taken:
                    boxes.append((r, c, w, h))
                    if go(i + 1):
                        return boxes
                    boxes.pop()
    return go(0)
"""


def test_rectangles_that_all_start_at_their_number_are_pointed_out(film_of):
    film = film_of(CORNERS_ONLY, "solveRectangula([[2, 0, 2], [2, 0, 0], [0, 0, 3]])")
    assert [finding.kind for finding in film.findings] == ["only one start"]


def test_with_no_call_a_solver_that_is_lucky_on_the_first_board_is_given_another(film_of):
    source = asset_text("watcher", "hw10.py")
    assert film_of(source, "knightsTour(3, 4)").never_undid
    film = film_of(source, "")
    assert film.size == (3, 7)
    assert film.findings[0].kind == "forgotten undo"


def test_every_usual_board_has_a_solution():
    calls = [call for calls in USUAL_CALLS.values() for call in calls]
    assert all(
        eval(call, {"knightsTour": knightsTour, "solveRectangula": solveRectangula})
        for call in calls
    )


def test_the_single_file_apps_own_calls_are_not_the_students(tmp_path):
    code, file = (lambda: 0).__code__, str(tmp_path / "hw10.py")
    assert is_students(code.replace(co_filename=str(tmp_path / "helpers.py")), file)
    assert not is_students(code.replace(co_filename="game/watcher/child.py"), file)


def test_a_return_that_skips_the_undo_is_named(film_of):
    call = "go(board, r, c, n + 1)"
    source = theirs.KNIGHT.replace(f"if {call}:\n                return True", f"return {call}")
    (finding,) = film_of(source, "knightsTour(3, 7)").findings
    assert "Line 11 returns even a failure" in finding.text
