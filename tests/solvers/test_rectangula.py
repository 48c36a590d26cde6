import copy
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.rectangula.formats import read_puzzle
from game.rectangula.model.problem import RectangulaProblem
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.fits.listing import find_fits, unpack_fits
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitTable
from solvers.rectangula.questions import find_blockers
from solvers.rectangula.smart import search as smart
from solvers.rectangula.smart.matching import share_out_cells
from solvers.rectangula.smart.small import find_only_solution
from solvers.rectangula.solve import solveRectangula
from solvers.rectangula.steps import Forced, NoRoom, NotToBlame, TooManyDeadEnds
from solvers.rectangula.tester import testSolveRectangula
from solvers.search import Strategy
from tests.checkers import (
    all_solutions,
    cells,
    count_solutions,
    replay,
    small_boards,
    solves,
    tiled,
)


@settings(max_examples=400)
@given(small_boards())
def test_plain_smart_and_brute_force_agree(grid):
    expected, board = all_solutions(grid), Board.from_grid(grid)
    problem = RectangulaProblem(board)
    for strategy in Strategy:
        answer, standing, _ = replay(partial(problem.search, strategy), problem)
        assert set(answer) in expected if expected else answer is None
        assert standing == (answer or [])
    assert count_solutions(board) == min(2, len(expected))


def test_restarts_and_lessons_never_change_the_verdict(monkeypatch):
    monkeypatch.setattr(smart, "PATIENCE", 1)
    rng, reasons = Random(1), set()
    for _ in range(250):
        grid = tiled(rng, 7, 7, 5)
        row = rng.choice(grid)
        row.insert(rng.randrange(7), row.pop(rng.randrange(7)) * (rng.random() < 0.8))
        problem = RectangulaProblem(Board.from_grid(grid))
        answer, _, steps = replay(partial(problem.search, Strategy.SMART), problem)
        reasons |= {type(step.reason) for step in steps}
        assert (
            solves(grid, answer)
            if answer
            else replay(partial(problem.search, Strategy.PLAIN))[0] is None
        )
    assert {TooManyDeadEnds, NotToBlame} <= reasons


@given(small_boards())
def test_a_search_from_a_position_keeps_it(grid):
    board = Board.from_grid(grid)
    for solution in all_solutions(grid)[-3:]:
        drawn = tuple(Rect(*rect) for rect in sorted(solution)[::2])
        for strategy in Strategy:
            answer, _, _ = replay(partial(RectangulaProblem(board, drawn).search, strategy))
            assert solves(grid, answer)
            assert set(drawn) <= set(answer)
        assert find_blockers(board, drawn) == []


def test_large_boards_with_many_solutions_or_spare_cells():
    rng = Random(3)
    for side, dropped in ((50, 0), (30, 0.1), (20, 0.05)):
        grid = [
            [cell * (rng.random() >= dropped) for cell in line]
            for line in tiled(rng, side, side, 6)
        ]
        untouched = copy.deepcopy(grid)
        assert solves(grid, solveRectangula(grid))
        assert grid == untouched


@pytest.fixture
def tiny_zones(monkeypatch):
    """Cut even a small board into many zones, so that most fits cross a border."""
    monkeypatch.setattr("solvers.rectangula.fits.table.MAX_CLUES_IN_ONE_ZONE", 0)
    monkeypatch.setattr("solvers.rectangula.fits.table.CLUES_PER_ZONE", 2)
    monkeypatch.setattr("solvers.rectangula.fits.table.MIN_SIDE_IN_FITS", 1)


def spoiled_boards(count, side):
    """Tilings with a clue moved, and some dropped or hidden."""
    rng = Random(side)
    for _ in range(count):
        grid = tiled(rng, side, side, rng.choice((3, 5, 8)))
        row = rng.choice(grid)
        row.insert(rng.randrange(side), row.pop(rng.randrange(side)))
        instead, share = rng.choice([(0, 0), (0, 0), (0, 0.1), ("?", 0.2)])
        yield [
            [instead if cell and rng.random() < share else cell for cell in line] for line in grid
        ]


@pytest.mark.parametrize("patience", [1, 30])
def test_zones_change_no_verdict(tiny_zones, monkeypatch, patience):
    monkeypatch.setattr(smart, "PATIENCE", patience)
    monkeypatch.setattr(smart, "STRETCH", 3)
    for grid in spoiled_boards(120, 5):
        expected, board = all_solutions(grid), Board.from_grid(grid)
        problem = RectangulaProblem(board)
        answer, standing, _ = replay(partial(problem.search, Strategy.SMART), problem)
        assert set(answer) in expected if expected else answer is None
        assert standing == (answer or [])
        assert sorted(solveRectangula(grid) or ()) == sorted(answer or ())
        assert count_solutions(board) == min(2, len(expected))


def test_a_reason_that_says_no_other_fits_is_true_of_the_board():
    checked = 0
    for grid in spoiled_boards(60, 7):
        board = Board.from_grid(grid)
        fits = {
            clue: [cells(unpack_fits(fit)) for fit in each]
            for clue, each in zip(board.clues, find_fits(board), strict=True)
        }
        standing = []
        for step in replay(partial(RectangulaProblem(board).search, Strategy.SMART))[2]:
            why = step.reason
            if isinstance(why, Forced | NoRoom) and why.spot and not why.reasoned:
                taken = set().union(*map(cells, standing))
                wanted = fits.get(why.spot) or [
                    fit for each in fits.values() for fit in each if why.spot in fit
                ]
                assert [fit for fit in wanted if not fit & taken] == (
                    [cells(step.move)] if step.placing else []
                )
                checked += 1
            standing.append(step.move) if step.placing else standing.pop()
    assert checked > 300


def test_a_board_of_few_numbers_and_many_unknowns_is_decided_in_few_steps():
    board = read_puzzle("puzz.link/p?shikaku/15/15/g..w.zj.r.m.h.q3m8zm.g.zz.zn2j.z.o")
    answer, _, steps = replay(partial(smart.run_smart_search, board))
    assert answer is None
    assert len(steps) < 2000


def test_a_failure_in_one_corner_does_not_lay_the_rest_again():
    grid = tiled(Random(2), 90, 90, 4)
    answer, _, steps = replay(partial(smart.run_smart_search, Board.from_grid(grid)))
    deepest = depth = longest_way_back = 0
    for step in steps:
        depth += 1 if step.placing else -1
        deepest = max(deepest, depth)
        longest_way_back = max(longest_way_back, deepest - depth)
    assert solves(grid, answer)
    assert len(steps) < 4 * len(answer)
    assert longest_way_back < len(answer) / 4


def test_counting_settles_the_mutilated_chessboard():
    grid = [[2 * ((row + col) % 2) for col in range(20)] for row in range(20)]
    grid[0][0] = grid[19][19] = 1
    grid[0][1] = 0  # the clues now add up, but the 2s are still one partner short
    answer, _, steps = replay(partial(smart.run_smart_search, Board.from_grid(grid)))
    assert answer is None
    assert len(steps) < 20_000


def test_a_few_unknown_clues_on_the_largest_board():
    grid = [[0] * 200 for _ in range(200)]
    grid[20][30] = grid[100][100] = grid[150][60] = "?"
    grid[70][170] = 2
    grid[5][190] = grid[190][190] = "?"
    assert solves(grid, solveRectangula(grid))


def test_the_shape_of_an_answer():
    assert solveRectangula([[3, 0, 0]]) == [(0, 0, 3, 1)]
    assert solveRectangula([[0, 0]]) == solveRectangula([]) == []
    assert solveRectangula([[10**30]]) is None


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([[2, 0], [0]], "row 2"),
        ([[0, -2]], "B1"),
        ([[1.0]], "whole"),
        ([[True]], "whole"),
        ([[None]], "whole"),
        ("22", "list"),
        ([1], "row 1"),
        ([[0] * 201], "200"),
    ],
)
def test_bad_boards_are_named(grid, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        solveRectangula(grid)


def spoiled(spoil):
    return lambda grid: (answer := solveRectangula(grid)) and spoil(answer, grid)


@pytest.mark.parametrize(
    ("solver", "cause"),
    [
        (lambda grid: None, "has a solution"),
        (lambda grid: solveRectangula(grid) or [], "no solution"),
        (lambda grid: 1 / 0, "ZeroDivisionError"),
        (lambda grid: "done", "list"),
        (
            spoiled(lambda rects, _: [(r, c, h, w) for r, c, w, h in rects]),
            "(not on the board|overlaps)",
        ),
        (spoiled(lambda rects, _: rects * 2), "overlaps"),
        (
            spoiled(lambda rects, _: [(r, c, 1, 1) for r, c, _, _ in rects]),
            "(has area 1|holds no number)",
        ),
        (
            spoiled(lambda rects, g: rects if sum(map(sum, g)) == len(g) * len(g[0]) else None),
            "has a solution",
        ),
        (spoiled(lambda rects, grid: grid.clear() or rects), "changed the board"),
    ],
)
def test_the_tester_names_the_board_and_the_rule(solver, cause):
    with pytest.raises(AssertionError, match=rf"On the board \[\[.*{cause}"):
        testSolveRectangula(solver)


def test_the_tester_accepts_any_right_solver():
    assert testSolveRectangula(lambda grid: next(map(list, all_solutions(grid)), None)) is None


@given(small_boards(), st.randoms(use_true_random=True))
def test_without_what_is_in_the_way_a_board_can_be_finished(grid, rng):
    solutions = all_solutions(grid)
    pool = sorted({Rect(*rect) for solution in solutions for rect in solution})
    drawn = rng.sample(pool, len(pool) // 2)
    if solutions:
        wrong = find_blockers(Board.from_grid(grid), drawn)
        kept = set(drawn) - set(wrong)
        assert any(kept <= solution for solution in solutions)
        assert not any({*kept, rect} <= solution for rect in wrong for solution in solutions)


def test_the_first_try_answers_only_with_the_one_solution():
    rng, answered = Random(3), 0
    for _ in range(300):
        grid = tiled(rng, rng.randint(1, 6), rng.randint(1, 6), 8)
        if rng.random() < 0.3:
            rng.shuffle(rng.choice(grid))
        answer, solutions = find_only_solution(Board.from_grid(grid)), all_solutions(grid)
        assert (answer and set(answer)) == (solutions[0] if len(solutions) == 1 else None), grid
        answered += bool(answer)
    assert 100 < answered < 300


def test_counting_cells_gives_each_clue_its_own_cell_so_that_a_share_can_be_a_fit():
    board = Board.from_grid([[0, 0, 0], [0, 2, 0], [0, 0, 0]])
    holder = share_out_cells(Options(FitTable.build(board, (), ())))
    assert len(holder) == 2
    assert (1, 1) in holder
