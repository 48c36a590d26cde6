"""The steps of a Rectangula search: the reasons, and how Plain and Fewest first report theirs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import UNKNOWN, Board, Bounds, Clue, Rect, Spot, cells_of
from solvers.rectangula.fewest import FewestFirstLayout
from solvers.rectangula.plain import Layout
from solvers.search import Listener, Place, Reason, Undo

CELLS_A_PAUSE = 16


@dataclass(unsafe_hash=True)
class About(Reason):
    """A reason that points at a clue or a cell. None stands for something that was learned."""

    spot: Spot | None
    reasoned: bool = False  # some of its rectangles are not blocked, but have been ruled out


class NextFit(About):
    """It is the next rectangle that fits the clue."""


class Forced(About):
    """It is the only rectangle left for the spot."""


class OnlyCover(Forced):
    """It is the only rectangle left over an empty cell."""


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
        return super().next_rectangles()

    def rectangles_for(self, clue: tuple[int, int, int]) -> Iterator[Bounds]:
        """One at a time, since a ? may have millions. Its smallest come first."""
        row, col, area = clue
        free = self.board.area - len(self.covered)
        for size in range(1, free + 1) if area == UNKNOWN else [area]:
            rects = self.around(row, col, size)
            yield from (rect for rect in rects if self.is_legal(rect, (row, col)))

    def is_legal(self, rect: Bounds, own_clue: Cell) -> bool:
        for _ in range(1 + rect[2] * rect[3] // CELLS_A_PAUSE):  # work is limited by counting these
            allow_pause()
        return super().is_legal(rect, own_clue)

    def place(self, rect: Bounds) -> None:
        reason = self.reason_to_place()
        super().place(rect)
        self._just_placed = True
        self.listener(Place(Rect(*rect), reason))

    def undo(self) -> None:
        reason: Reason
        if len(self.placed) == len(self.waiting):
            reason = NoRoom(self._first_gap())
        else:
            reason = NoRoom(self.next_spot) if self._just_placed else NoneWorked(self.next_spot)
        move = Rect(*self.placed[-1])
        super().undo()
        self._just_placed = False
        self.listener(Undo(move, reason))

    @property
    def next_spot(self) -> Spot:
        """What the latest call of the search is finding a rectangle for."""
        return self.waiting[len(self.placed)]

    def reason_to_place(self) -> Reason:
        return NextFit(self.next_spot)

    def _first_gap(self) -> Cell:
        return next(cell for cell in cells_of(self.board.whole) if cell not in self.covered)


class ReportedFewestFirstLayout(ReportedLayout, FewestFirstLayout):
    """The same for Fewest first. Its reasons name the clue or the cell that it chose."""

    def __init__(self, board: Board, drawn: Sequence[Rect], listener: Listener) -> None:
        super().__init__(board, drawn, listener)
        self._clue_at = {clue.cell: clue for clue in self.waiting}
        self._chosen: dict[int, tuple[Cell, int]] = {}  # at each depth: the cell, and its count

    def count_rectangles(self) -> tuple[list[Bounds], dict[Cell, int]]:
        rects, counts = super().count_rectangles()
        self._chosen[len(self.placed)] = min(counts.items(), key=itemgetter(1))
        return rects, counts

    @property
    def next_spot(self) -> Spot:
        cell, _ = self._chosen[len(self.placed)]
        return self._clue_at.get(cell, cell)

    def reason_to_place(self) -> Reason:
        _, fits = self._chosen[len(self.placed)]
        spot = self.next_spot
        if fits > 1:
            return Guess(spot, fits=fits)
        return Forced(spot) if isinstance(spot, Clue) else OnlyCover(spot)
