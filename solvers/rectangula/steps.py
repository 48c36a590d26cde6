"""The steps of a Rectangula search: the reasons, and how the plain search reports its own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import UNKNOWN, Board, Bounds, Rect, Spot, cells_of
from solvers.rectangula.plain import Layout
from solvers.search import Listener, Place, Reason, Undo


@dataclass(unsafe_hash=True)
class About(Reason):
    """A reason that points at a clue or a cell. None stands for something that was learned."""

    spot: Spot | None
    reasoned: bool = False  # some of its rectangles are not blocked, but have been ruled out


class NextFit(About):
    """It is the next rectangle that fits the clue."""


class Forced(About):
    """It is the only rectangle left for the spot."""


@dataclass(unsafe_hash=True)
class Guess(About):
    """It is one of several."""

    fits: int = 2


class NoRoom(About):
    """It left the spot no rectangle."""


class NoneWorked(About):
    """After it, every rectangle for the spot has failed."""


class LedThere(Reason):
    """It had a part in the dead end."""


class TooFewCells(Reason):
    """Counting shows that the clues cannot all get their cells."""


class NotToBlame(Reason):
    """The dead end has an earlier cause."""


class TooManyDeadEnds(Reason):
    """The search has met too many dead ends, and backs up."""


class ReportedLayout(Layout):
    """A layout that tells a listener of each move. It may have drawn rectangles, and ? clues."""

    def __init__(self, board: Board, drawn: Sequence[Rect], listener: Listener) -> None:
        covered = {cell for rect in drawn for cell in cells_of(rect)}
        self.waiting = [clue for clue in board.clues if clue.cell not in covered]
        super().__init__(board.rows, board.cols, self.waiting)
        self.board, self.covered, self.listener = board, covered, listener
        self._just_placed = False

    def is_complete(self) -> bool:
        """A board with a ? must be covered whole."""
        has_gap = len(self.covered) < self.board.area
        return super().is_complete() and not (has_gap and self.board.unknowns)

    def next_rectangles(self) -> Iterable[Bounds]:
        if len(self.placed) == len(self.waiting):
            return []  # there is a gap, and no clue is left to fill it
        clue = self.waiting[len(self.placed)]
        return self._of_any_area(clue.cell) if clue.area == UNKNOWN else super().next_rectangles()

    def _of_any_area(self, cell: Cell) -> Iterator[Bounds]:
        """Smallest first, and one area at a time, since there may be millions."""
        for area in range(1, self.board.area - len(self.covered) + 1):
            yield from (rect for rect in self.around(*cell, area) if self.is_legal(rect, cell))

    def is_legal(self, rect: Bounds, own_clue: Cell) -> bool:
        allow_pause()  # a large clue has thousands of rectangles
        return super().is_legal(rect, own_clue)

    def place(self, rect: Bounds) -> None:
        reason = NextFit(self.waiting[len(self.placed)])
        super().place(rect)
        self._just_placed = True
        self.listener(Place(Rect(*rect), reason))

    def undo(self) -> None:
        reason: Reason
        if len(self.placed) == len(self.waiting):
            reason = NoRoom(self._first_gap())
        else:
            next_clue = self.waiting[len(self.placed)]
            reason = NoRoom(next_clue) if self._just_placed else NoneWorked(next_clue)
        move = Rect(*self.placed[-1])
        super().undo()
        self._just_placed = False
        self.listener(Undo(move, reason))

    def _first_gap(self) -> Cell:
        return next(cell for cell in cells_of(self.board.whole) if cell not in self.covered)
