"""The rectangles that the plain search lays and takes up again. It keeps what the reasons need."""

from collections.abc import Iterator, Sequence

from solvers.cells import Cell
from solvers.rectangula.board import UNKNOWN, Board, Clue, Rect, cells_of, shapes
from solvers.rectangula.steps import NextFit, NoneWorked, NoRoom
from solvers.search import Place, Reason, Undo


class Layout:
    def __init__(self, board: Board, drawn: Sequence[Rect]) -> None:
        self.board = board
        self.placed: list[Rect] = []
        self._taken: set[Cell] = {cell for rect in drawn for cell in cells_of(rect)}
        self.clues = [clue for clue in board.clues if clue.cell not in self._taken]
        self._taken.update(clue.cell for clue in self.clues)
        self._went_further = False  # than the last rectangle, since it was placed

    def is_solved(self) -> bool:
        """Once every clue has a rectangle. Only a board with a ? must have no gap."""
        return len(self._taken) == self.board.area or not self.board.unknowns

    def options(self, index: int) -> Iterator[Rect]:
        """The free rectangles round a clue: by area, then flattest first, then in reading order."""
        clue = self.clues[index]
        room = self._room_round(clue)
        first_row, end_row = min(room), max(room) + 1
        rows, cols = len(room), len(room[clue.row])
        areas = range(1, rows * cols + 1) if clue.area == UNKNOWN else [clue.area]
        for area in areas:
            for width, height in shapes(area, rows, cols):
                for top in _starts(clue.row, height, range(first_row, end_row)):
                    band = [room[row] for row in range(top, top + height)]
                    free = range(max(run.start for run in band), min(run.stop for run in band))
                    for left in _starts(clue.col, width, free):
                        yield Rect(top, left, width, height)

    def place(self, rect: Rect) -> Place[Rect]:
        clue = self.clues[len(self.placed)]
        self.placed.append(rect)
        self._taken.update(cells_of(rect))
        self._went_further = False
        return Place(rect, NextFit(clue))

    def remove(self, rect: Rect) -> Undo[Rect]:
        step = Undo(rect, self._why_not())
        self.placed.pop()
        self._taken.difference_update(cells_of(rect))
        self._taken.add(self.clues[len(self.placed)].cell)
        self._went_further = True
        return step

    def _why_not(self) -> Reason:
        if len(self.placed) == len(self.clues):
            return NoRoom(next(c for c in cells_of(self.board.whole) if c not in self._taken))
        next_clue = self.clues[len(self.placed)]
        return NoneWorked(next_clue) if self._went_further else NoRoom(next_clue)

    def _room_round(self, clue: Clue) -> dict[int, range]:
        """For each row that the clue can reach, the free columns on both sides of its own."""
        reach = self.board.area if clue.area == UNKNOWN else clue.area - 1
        above = self._free_from(clue.cell, -1, 0, reach)
        below = self._free_from(clue.cell, 1, 0, reach)
        room = {}
        for row in range(clue.row - above, clue.row + below + 1):
            left = self._free_from((row, clue.col), 0, -1, reach)
            right = self._free_from((row, clue.col), 0, 1, reach)
            room[row] = range(clue.col - left, clue.col + right + 1)
        return room

    def _free_from(self, cell: Cell, down: int, right: int, most: int) -> int:
        """How many free cells follow this one in a straight line."""
        row, col = cell
        for free in range(most):
            row, col = row + down, col + right
            on_board = 0 <= row < self.board.rows and 0 <= col < self.board.cols
            if not on_board or (row, col) in self._taken:
                return free
        return most


def _starts(through: int, size: int, free: range) -> range:
    """Where a side of this size can start, to pass `through` a line and stay in the free ones."""
    return range(max(free.start, through - size + 1), min(through, free.stop - size) + 1)
