"""The reader for *flat* boards, whose cells are all on one line, in one column or in one list."""

from itertools import takewhile
from math import isqrt, sqrt

from game.rectangula.formats.readings import (
    Evidence,
    Reading,
    is_full_and_solvable,
    is_probably_solvable,
)
from game.rectangula.formats.sizes import Size
from game.rectangula.formats.text import Line, Shape, build_from_cells, parse_cell_value
from solvers.cells import cells_text
from solvers.rectangula.board import MAX_SIDE, Board, shapes

MIN_SIDE = 3  # the minimum rows and columns of a flat board that states no size


def list_readings(lines: list[Line], size: Size) -> list[Reading]:
    """Return each board that can be made by cutting one long line or column of cells into rows.

    Return [] if `lines` are not such a line or column.
    """
    for words in _list_cell_sequences(lines, size):
        cells = [value for value in map(parse_cell_value, words) if value is not None]
        straight = (1, len(cells)) if len(lines) == 1 else (len(cells), 1)
        if len(cells) < len(words):
            continue
        if size.is_stated and size.allows(*straight):
            return []
        readings = [
            Reading(build_from_cells(*shape, cells), _rate_shape(shape, size), "row after row")
            for shape in _list_sizes(len(cells), size)
        ]
        if readings and not size.is_stated and len(cells) <= MAX_SIDE:
            readings.append(
                Reading(build_from_cells(*straight, cells), Evidence.STRONG, "as written")
            )
        if readings:
            return readings
    return []


def _list_cell_sequences(lines: list[Line], size: Size) -> list[list[str]]:
    """Return the possible lists of cells, if `lines` are one line or one column.

    Empty strings in a line may be cells or a margin. In a column, a word such as "204" could be
    a row of three cells, so it counts as one cell only if the size is stated.
    """
    if len(lines) == 1:
        words, filled = lines[0].words, lines[0].filled
        ways = [words, filled] if size.is_stated or len(filled) == 1 else [words]
        return [list(way[0]) if len(way) == 1 else way for way in ways]
    column = [line.words[0] for line in lines if len(line.words) == 1]
    are_cells = size.shapes or all(len(word) <= 1 for word in column)
    return [column] if len(column) == len(lines) and are_cells else []


def _list_sizes(count: int, size: Size) -> list[Shape]:
    """Return the (rows, columns) sizes that a flat list of `count` cells may have.

    If no size is stated, a list longer than MAX_SIDE can only be a square.
    """
    options = [(rows, cols) for cols, rows in shapes(count, MAX_SIDE, MAX_SIDE)]
    if size.is_stated:
        return [option for option in options if size.allows(*option)]
    min_side = MIN_SIDE if count <= MAX_SIDE else sqrt(count)
    return [option for option in options if min(option) >= min_side]


def _rate_shape(shape: Shape, size: Size) -> Evidence:
    """Return NONE if `shape` swaps the stated rows and columns. Otherwise return STRONG."""
    return Evidence.NONE if shape in size.shapes[1:] else Evidence.STRONG


def split_into_squares(board: Board, place: str) -> list[Board]:
    """Return one square board for each row of `board`: a row of 9 cells becomes a 3 x 3 board.

    Do this only if all the squares have a solution that fills them, and `board` has none. Otherwise
    return `[board]`. Raise ValueError for a single row or column with no solution, because it is
    probably a board of another shape, written on one line.
    """
    if min(board.rows, board.cols) == 1:
        if not is_probably_solvable(board):
            raise ValueError(
                f"{place} is a run of {cells_text(board.area)} that has no solution as a board of "
                f"{board.rows} x {board.cols}: state its size, as ROWS x COLS"
            )
        return [board]
    side = isqrt(board.cols)
    if side < MIN_SIDE or side * side != board.cols:
        return [board]
    rows = board.to_grid()
    squares = (
        Board.from_grid([row[at : at + side] for at in range(0, board.cols, side)]) for row in rows
    )
    solvable = list(takewhile(is_full_and_solvable, squares))
    return solvable if len(solvable) == board.rows and not is_full_and_solvable(board) else [board]
