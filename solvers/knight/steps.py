"""The reasons for the steps of a knight's search, and the tours that report their steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from solvers.cells import Cell
from solvers.knight.fewest import FewestFirstTour
from solvers.knight.plain import Tour
from solvers.knight.rules import Jump, TourSpec
from solvers.pauses import allow_pause
from solvers.search import (
    AllTried,
    Listener,
    NextOption,
    NoOption,
    Place,
    Reason,
    Undo,
    ignore_step,
)


class Start(Reason):
    """A reason to place: the tour begins on this square."""


class OnlyJump(Reason):
    """A reason to place: no other jump is free."""


@dataclass(unsafe_hash=True)
class FewestWaysOn(Reason):
    """A reason to place: of the jumps not yet tried, this one has the fewest onward jumps."""

    ways: int


@dataclass(unsafe_hash=True)
class Cramped(Reason):
    """The base class of reasons that count onward jumps (only to squares in `limit`, if set)."""

    limit: frozenset[Cell] | None = field(default=None, kw_only=True, repr=False)


@dataclass(unsafe_hash=True)
class FewestExits(Cramped):
    """A reason to place: this square has the fewest onward jumps (Warnsdorff's rule)."""

    exits: int


class BestLeft(FewestExits):
    """A reason to place: every square with fewer onward jumps is known to fail."""


class LastChance(Cramped):
    """A reason to place: this square has only one onward jump left."""


class OffPlan(Reason):
    """A reason to undo: every free jump would leave the part of the board being covered."""


class OnTrail(Reason):
    """A reason to place: the square is on the plan's zigzag to the near end of a thin board."""


class AsBefore(Reason):
    """A reason to place: the jump is copied from an earlier part with the same shape."""


class WayHome(Reason):
    """A reason to place: the square is reserved for the end of a closed tour."""


class NotClosed(Reason):
    """A reason to undo: the board is full, but the start is not one jump away."""


@dataclass(unsafe_hash=True)
class Strands(Cramped):
    """A reason to undo: after any next jump, some square (such as `square`) cannot be reached."""

    square: Cell


class NoEnding(Reason):
    """A reason to undo: no free square is left on which this part of the tour may end."""


class KnownDeadEnd(Reason):
    """A reason to undo: the same position has failed before."""


class Stalled(Reason):
    """A reason to undo: the search is making no progress, and goes back several moves."""


class PlanFailed(Reason):
    """A reason to undo: the search starts again with another plan."""


def report_copied(path: Sequence[Cell], copied: int, listener: Listener) -> None:
    """Tell the listener of the last `copied` jumps of the path, which repeat earlier jumps."""
    if listener is not ignore_step:
        for index in range(len(path) - copied, len(path)):
            listener(Place(Jump(*path[index], index + 1), AsBefore()))
    allow_pause()


class ReportedTour(Tour):
    """A tour that reports each step. It starts with the path `begun`, and obeys `spec.givens`."""

    def __init__(
        self, spec: TourSpec, start: Cell | None, begun: Sequence[Cell], listener: Listener
    ) -> None:
        super().__init__(spec.rows, spec.cols, spec.holes, spec.closed)
        self.spec, self.start, self.listener = spec, start, listener
        self._just_placed = False
        for square in begun:
            super().place(square)

    def next_squares(self) -> list[Cell]:
        if self.start and not self.path:
            return [self.start]
        squares = super().next_squares()
        if self.spec.givens and self.path:
            return [square for square in squares if self.spec.allows(square, len(self.path) + 1)]
        return squares

    def place(self, square: Cell) -> None:
        reason = self.explain_placement(square) if self.path else Start()
        super().place(square)
        self._just_placed = True
        self.listener(Place(Jump(*square, len(self.path)), reason))

    def undo(self) -> None:
        reason: Reason = AllTried()
        if self._just_placed:
            reason = NotClosed() if len(self.path) == self.spec.squares else NoOption()
        move = Jump(*self.path[-1], len(self.path))
        super().undo()
        self._just_placed = False
        self.listener(Undo(move, reason))

    def explain_placement(self, square: Cell) -> Reason:
        return NextOption()


class ReportedFewestFirstTour(ReportedTour, FewestFirstTour):
    """A tour that tries the square with the fewest onward jumps first, and reports each step."""

    def explain_placement(self, square: Cell) -> Reason:
        return (
            FewestWaysOn(self.count_onward_jumps(square))
            if len(self.next_squares()) > 1
            else OnlyJump()
        )
