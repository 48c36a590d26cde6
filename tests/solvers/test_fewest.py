"""Fewest first, against counts that are made here from the rules."""

import subprocess
import sys
from functools import partial
from itertools import product

import pytest
from hypothesis import given

from game.rectangula.content import load_levels
from solvers.knight import solve as knight
from solvers.knight.fewest import FewestFirstTour
from solvers.knight.rules import TourSpec
from solvers.rectangula import solve as rectangula
from solvers.rectangula.board import Board, Clue
from solvers.rectangula.fewest import FewestFirstLayout
from solvers.rectangula.steps import NoRoom
from solvers.search import Strategy
from tests.checkers import all_solutions, cells, rectangles_left, replay, small_boards, solves


@pytest.mark.parametrize("kind", [FewestFirstTour, FewestFirstLayout])
def test_it_overrides_one_method_of_plain_and_runs_by_itself(kind):
    (plain,) = kind.__bases__
    assert plain.__module__.endswith(".plain")
    overridden = [name for name in vars(kind) if name in vars(plain) and name[0] != "_"]
    assert overridden in (["next_squares"], ["next_rectangles"])
    done = subprocess.run([sys.executable, "-m", kind.__module__], capture_output=True, text=True)
    assert done.stdout.startswith("[(0, ")


@given(small_boards())
def test_it_takes_a_spot_with_fewest_rectangles_and_each_dead_end_has_none(grid):
    search = partial(rectangula.search, Board.from_grid(grid), Strategy.FEWEST)
    answer, _, steps = replay(search)
    assert solves(grid, answer) if answer is not None else not all_solutions(grid)
    standing = []
    for step in steps:
        counts, spot = rectangles_left(grid, standing), step.reason.spot
        assert isinstance(spot, Clue) == bool(grid[spot[0]][spot[1]])
        assert counts[spot[:2]] == min(counts.values())
        if step.placing:
            assert spot[:2] in cells(step.move)
            assert counts[spot[:2]] == getattr(step.reason, "fits", 1)
            standing.append(step.move)
        else:
            assert isinstance(step.reason, NoRoom) == (counts[spot[:2]] == 0)
            standing.pop()


def test_it_solves_every_level_with_few_undos():
    for level in (level for level in load_levels().levels if level.number):
        board = level.make().board
        answer, _, steps = replay(partial(rectangula.search, board, Strategy.FEWEST))
        assert solves(board.to_grid(), answer)
        assert sum(not step.placing for step in steps) <= 95


@pytest.mark.parametrize("spec", [TourSpec(4, 4), TourSpec(3, 7), TourSpec(3, 6, True)], ids=str)
def test_the_knight_tries_its_jumps_in_the_order_of_their_ways_on(spec):
    def free_jumps(square):
        squares = set(product(range(spec.rows), range(spec.cols))) - set(path)
        return {(r, c) for r, c in squares if abs((r - square[0]) * (c - square[1])) == 2}

    _, _, steps = replay(partial(knight.search, spec, Strategy.FEWEST, (0, 0)))
    path, tried = [], [set()]
    for step in steps:
        square = step.move.square
        if not step.placing:
            assert free_jumps(square) == tried.pop()
            path.pop()
            continue
        if path:
            untried = free_jumps(path[-1]) - tried[-1]
            assert len(free_jumps(square)) == min(len(free_jumps(each)) for each in untried)
        tried[-1].add(square)
        path.append(square)
        tried.append(set())
    assert len(steps) >= spec.squares
