"""The reasons for the steps of a Rectangula search, and the layouts that report their steps."""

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
    """The base class of reasons about one clue or cell, `spot`.

    `spot` is None if the reason comes from something that an earlier dead end showed.
    """

    spot: Spot | None
    reasoned: bool = False  # whether reasoning, not an overlap, removed any rectangle of `spot`


class NextFit(About):
    """A reason to place: this is the next rectangle that fits the clue."""


class Forced(About):
    """A reason to place: this is the only rectangle left for the clue or cell."""


class OnlyCover(Forced):
    """A reason to place: this is the only rectangle left over an empty cell."""


@dataclass(unsafe_hash=True)
class Guess(About):
    """A reason to place: this rectangle is a guess among the several that fit."""

    fits: int = 2


class NoRoom(About):
    """A reason to undo: this rectangle left a clue or a cell with no rectangle."""


class NoneWorked(About):
    """A reason to undo: after this rectangle, every choice for the next clue or cell failed."""


class LedThere(Reason):
    """A reason to undo: this rectangle helped to cause the dead end."""


class TooFewCells(Reason):
    """A reason to undo: there are too few cells for every clue to get its area."""


class NotToBlame(Reason):
    """A reason to undo: the dead end was caused by an earlier rectangle, not by this one."""


class TooManyDeadEnds(Reason):
    """A reason to undo: the search has met too many dead ends, and goes back several moves."""


class ReportedLayout(Layout):
    """A layout that tells a listener of each step. It may have drawn rectangles, and ? clues."""

    def __init__(self, board: Board, drawn: Sequence[Rect], listener: Listener) -> None:
        covered = {cell for rect in drawn for cell in cells_of(rect)}
        self.waiting = [clue for clue in board.clues if clue.cell not in covered]
        super().__init__(board.rows, board.cols, self.waiting)
        self.board, self.covered, self.listener = board, covered, listener
        self._just_placed = False

    def is_complete(self) -> bool:
        """Whether every clue has a rectangle. A board with a ? must also be fully covered."""
        has_gap = len(self.covered) < self.board.area
        return super().is_complete() and not (has_gap and self.board.unknowns)

    def next_rectangles(self) -> Iterable[Bounds]:
        if len(self.placed) == len(self.waiting):
            return []  # a cell is uncovered, and no clue is left to cover it
        return super().next_rectangles()

    def rectangles_for(self, clue: tuple[int, int, int]) -> Iterator[Bounds]:
        """Yield the legal rectangles one at a time, smallest first, since a ? may have millions."""
        row, col, area = clue
        free = self.board.area - len(self.covered)
        for size in range(1, free + 1) if area == UNKNOWN else [area]:
            rects = self.around(row, col, size)
            yield from (rect for rect in rects if self.is_legal(rect, (row, col)))

    def is_legal(self, rect: Bounds, own_clue: Cell) -> bool:
        # Callers limit the work by counting pauses, so a larger rectangle pauses more often.
        for _ in range(1 + rect[2] * rect[3] // CELLS_A_PAUSE):
            allow_pause()
        return super().is_legal(rect, own_clue)

    def place(self, rect: Bounds) -> None:
        reason = self.explain_placement()
        super().place(rect)
        self._just_placed = True
        self.listener(Place(Rect(*rect), reason))

    def undo(self) -> None:
        reason: Reason
        if len(self.placed) == len(self.waiting):
            reason = NoRoom(self._find_uncovered_cell())
        else:
            reason = NoRoom(self.next_spot) if self._just_placed else NoneWorked(self.next_spot)
        move = Rect(*self.placed[-1])
        super().undo()
        self._just_placed = False
        self.listener(Undo(move, reason))

    @property
    def next_spot(self) -> Spot:
        """The clue or cell for which the search is now choosing a rectangle."""
        return self.waiting[len(self.placed)]

    def explain_placement(self) -> Reason:
        return NextFit(self.next_spot)

    def _find_uncovered_cell(self) -> Cell:
        return next(cell for cell in cells_of(self.board.whole) if cell not in self.covered)


class ReportedFewestFirstLayout(ReportedLayout, FewestFirstLayout):
    """A layout that fills the clue or cell with the fewest choices first, and reports each step."""

    def __init__(self, board: Board, drawn: Sequence[Rect], listener: Listener) -> None:
        super().__init__(board, drawn, listener)
        self._clue_at = {clue.cell: clue for clue in self.waiting}
        # For each depth of the search, the chosen cell and how many rectangles can cover it.
        self._chosen: dict[int, tuple[Cell, int]] = {}

    def count_rectangles(self) -> tuple[list[Bounds], dict[Cell, int]]:
        rects, counts = super().count_rectangles()
        self._chosen[len(self.placed)] = min(counts.items(), key=itemgetter(1))
        return rects, counts

    @property
    def next_spot(self) -> Spot:
        cell, _ = self._chosen[len(self.placed)]
        return self._clue_at.get(cell, cell)

    def explain_placement(self) -> Reason:
        _, fits = self._chosen[len(self.placed)]
        spot = self.next_spot
        if fits > 1:
            return Guess(spot, fits=fits)
        return Forced(spot) if isinstance(spot, Clue) else OnlyCover(spot)
