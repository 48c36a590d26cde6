import sys

import pytest

import hw10_rectangula_tester
from solvers import trials
from solvers.knight.solve import knightsTour
from solvers.knight.tester import testKnightsTour
from solvers.rectangula.solve import solveRectangula
from solvers.rectangula.tester import testSolveRectangula


def spin(*_):
    while True:
        pass


@pytest.mark.parametrize("tester", [testKnightsTour, testSolveRectangula])
@pytest.mark.parametrize(
    ("solver", "cause"), [(spin, "had not returned"), (lambda *_: sys.exit(), "called sys.exit")]
)
def test_a_solver_that_never_returns_fails_on_a_named_board(monkeypatch, tester, solver, cause):
    monkeypatch.setattr(trials, "PATIENCE_SECONDS", 0.1 if solver is spin else 60)
    with pytest.raises(AssertionError, match=f"On the board .*{cause}"):
        tester(solver)


@pytest.mark.parametrize(
    ("solver", "cause"),
    [
        (lambda rows, cols: None, "has a tour.*a right one is"),
        (lambda rows, cols: knightsTour(cols, rows), "3 lists of 4 .* is 4 lists of 3"),
        (lambda rows, cols: [[n - 1 for n in row] for row in knightsTour(rows, cols)], "from 0"),
        (lambda rows, cols: [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]], r"\(0, 0\) to \(0, 1\)"),
        (lambda rows, cols: knightsTour(rows, cols) or False, "3 columns.*must be None"),
    ],
)
def test_the_knights_tester_names_the_rule(solver, cause):
    with pytest.raises(AssertionError, match=cause):
        testKnightsTour(solver)


def test_right_solvers_pass_and_the_assignments_tester_says_so(capsys):
    testKnightsTour(knightsTour)
    hw10_rectangula_tester.testSolveRectangula(solveRectangula)
    assert capsys.readouterr().out == "Testing solveRectangula()... Passed!\n"
