"""Boards whose cells are all in one *run*: on one line, in one column, or in one flat list."""

from itertools import takewhile
from math import isqrt, sqrt

from game.rectangula.formats.readings import Evidence, Reading, is_sound, may_be_solvable
from game.rectangula.formats.sizes import Size
from game.rectangula.formats.text import Line, Shape, board_of, cell_value
from solvers.cells import cells_text
from solvers.rectangula.board import MAX_SIDE, Board, shapes

LEAST_SIDE = 3  # of a board that is written as a run with no size


def readings_as_run(lines: list[Line], size: Size) -> list[Reading]:
    """A reading for each shape that the run may have, or none if it cannot be a board's rows."""
    for words in _ways_to_run(lines, size):
        cells = [value for value in map(cell_value, words) if value is not None]
        straight = (1, len(cells)) if len(lines) == 1 else (len(cells), 1)
        if len(cells) < len(words):
            continue
        if size.is_stated and size.allows(*straight):
            return []
        readings = [
            Reading(board_of(*shape, cells), _evidence(shape, size), "row after row")
            for shape in _folds(len(cells), size)
        ]
        if readings and not size.is_stated and len(cells) <= MAX_SIDE:
            readings.append(Reading(board_of(*straight, cells), Evidence.STRONG, "as it stands"))
        if readings:
            return readings
    return []


def _ways_to_run(lines: list[Line], size: Size) -> list[list[str]]:
    """Its empty cells may be blanks or a margin. Only a size tells a column from compact rows."""
    if len(lines) == 1:
        words, filled = lines[0].words, lines[0].filled
        ways = [words, filled] if size.is_stated or len(filled) == 1 else [words]
        return [list(way[0]) if len(way) == 1 else way for way in ways]
    column = [line.words[0] for line in lines if len(line.words) == 1]
    are_cells = size.shapes or all(len(word) <= 1 for word in column)
    return [column] if len(column) == len(lines) and are_cells else []


def _folds(count: int, size: Size) -> list[Shape]:
    """With no size, a run that is longer than any row is taken only for a square."""
    folds = [(rows, cols) for cols, rows in shapes(count, MAX_SIDE, MAX_SIDE)]
    if size.is_stated:
        return [fold for fold in folds if size.allows(*fold)]
    least = LEAST_SIDE if count <= MAX_SIDE else sqrt(count)
    return [fold for fold in folds if min(fold) >= least]


def _evidence(shape: Shape, size: Size) -> Evidence:
    return Evidence.NONE if shape in size.shapes[1:] else Evidence.STRONG


def settle_runs(board: Board, place: str) -> list[Board]:
    """For lines of cells with no size: each is a square board, if only that has solutions.

    A single row or column with no solution is refused, for it is likely a run of another shape.
    """
    if min(board.rows, board.cols) == 1:
        if not may_be_solvable(board):
            raise ValueError(
                f"{place} is a run of {cells_text(board.area)} that has no solution as a board of "
                f"{board.rows} x {board.cols}: state its size, as ROWS x COLS"
            )
        return [board]
    side = isqrt(board.cols)
    if side < LEAST_SIDE or side * side != board.cols:
        return [board]
    rows = board.to_grid()
    squares = (
        Board.from_grid([row[at : at + side] for at in range(0, board.cols, side)]) for row in rows
    )
    sound = list(takewhile(is_sound, squares))
    return sound if len(sound) == board.rows and not is_sound(board) else [board]
