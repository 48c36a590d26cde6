from itertools import combinations
from random import Random

import pytest

from game.engine.model.piece import Pieces
from game.puzzle.model.attempt import KEEP
from game.rectangula.model.attempt import DRAW, RectangulaAttempt
from game.rectangula.model.colours import Colouring
from game.rectangula.model.region import Region
from game.rectangula.saves import TimeRecords
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.solve import solveRectangula
from tests.checkers import cells, tiled

BOARD = Board.from_grid([[2, 0, 0], [0, 4, 0]])


def test_a_new_rectangle_replaces_those_that_it_overlaps():
    attempt = RectangulaAttempt(BOARD)
    for rect in ((0, 0, 2, 1), (1, 1, 2, 1), (0, 0, 1, 2)):
        attempt.play(DRAW, rect)
    assert attempt.boxes == ((1, 1, 2, 1), (0, 0, 1, 2))
    assert attempt.notes == [(1, 1, 2, 1)]
    assert attempt.broken == {}
    assert attempt.placed_count == 1
    attempt.play(DRAW, (0, 1, 2, 2))
    assert attempt.finished
    with pytest.raises(ValueError, match="not on the board"):
        attempt.play(DRAW, (1, 1, 3, 1))


@pytest.mark.parametrize(("clue", "wins"), [(2, True), ("?", False)])
def test_uncovered_cells_win_unless_there_is_an_unknown_clue(clue, wins):
    attempt = RectangulaAttempt(Board.from_grid([[0, clue, 0]]))
    attempt.play(DRAW, (0, 1, 2, 1))
    assert attempt.finished == wins


def test_a_kept_result_is_one_move_that_can_never_count():
    attempt = RectangulaAttempt(BOARD)
    attempt.play(KEEP, *solveRectangula(BOARD.to_grid()))
    attempt.undo()
    assert attempt.boxes == ()
    assert attempt.counted


@pytest.mark.parametrize("seed", range(5))
def test_neighbours_differ_in_colour_even_along_a_long_rectangle(seed):
    rng = Random(seed)
    rects = [Rect(*rect) for rect in solveRectangula(tiled(rng, 6, 40, 3))]
    rng.shuffle(rects)
    colouring = Colouring()
    colouring.update([*rects, Rect(6, 0, 40, 1)])
    for a, b in combinations(colouring.colour_of, 2):
        wider, taller = (a[0], a[1] - 1, a[2] + 2, a[3]), (a[0] - 1, a[1], a[2], a[3] + 2)
        if (cells(wider) | cells(taller)) & cells(b):
            assert colouring.colour_of[a] != colouring.colour_of[b]


def test_pieces_animate_the_difference():
    pieces, rect = Pieces(), Rect(0, 0, 2, 1)
    pieces.arrange([rect], lambda key: Region(key, "tile0"), 0.2)
    (region,) = pieces
    assert region.width < 2
    pieces.update(0.3)
    assert region.width == 2
    assert not pieces.moving
    pieces.arrange([], None, 0.2, undone=True)
    assert region.look.colour == "red"
    assert len(pieces) == 1
    pieces.update(0.3)
    assert len(pieces) == 0


def test_only_a_better_time_is_a_record():
    records = TimeRecords()
    for seconds in (50, 30, 40):
        records.enter_time("7x7 easy", seconds)
    assert records.times == {"7x7 easy": 30}
    assert records.recent == {"7x7 easy": [50, 30, 40]}
