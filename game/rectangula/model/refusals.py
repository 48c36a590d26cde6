"""Why a search had to go back: a clue's rectangles, and the cell that blocks each."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import Board, Clue, Rect, cells_of, shapes

LARGEST_AREA = 60  # a larger clue has too many rectangles to look through in a frame
MOST_CLUES = 60


class Refusal(NamedTuple):
    rect: Rect
    blocked_at: Cell


def refusals(board: Board, drawn: Sequence[Rect], clue: Clue) -> list[Refusal]:
    """Those that only a drawn rectangle blocks; if there are none, those that hold another clue."""
    return _looked_at(board, _taken(drawn), clue)[0]


def stuck_clue(board: Board, drawn: Sequence[Rect]) -> Clue | None:
    """A clue without a rectangle, that has no room for one."""
    taken = _taken(drawn)
    for clue in board.clues[:MOST_CLUES]:
        if clue.cell not in taken and not _looked_at(board, taken, clue)[1]:
            return clue
    return None


def _taken(drawn: Sequence[Rect]) -> set[Cell]:
    return {cell for rect in drawn for cell in cells_of(rect)}


def _looked_at(board: Board, taken: set[Cell], clue: Clue) -> tuple[list[Refusal], bool]:
    """The refusals, and whether the clue may still have room."""
    if not 0 < clue.area <= LARGEST_AREA:
        return [], True
    others = {other.cell for other in board.clues} - {clue.cell}
    by_clues, by_rects, has_room = [], [], False
    for rect in rectangles_round(board, clue):
        cells = set(cells_of(rect))
        if cells & others:
            by_clues.append(Refusal(rect, min(cells & others)))
        elif cells & taken:
            by_rects.append(Refusal(rect, min(cells & taken)))
        else:
            has_room = True
    return by_rects or ([] if has_room else by_clues), has_room


def rectangles_round(board: Board, clue: Clue) -> Iterator[Rect]:
    for width, height in shapes(clue.area, board.rows, board.cols):
        tops = range(max(0, clue.row - height + 1), min(clue.row, board.rows - height) + 1)
        lefts = range(max(0, clue.col - width + 1), min(clue.col, board.cols - width) + 1)
        yield from (Rect(top, left, width, height) for top, left in product(tops, lefts))
