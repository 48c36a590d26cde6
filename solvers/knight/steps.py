"""The steps of a knight's search: the reasons, and how Plain and Fewest first report theirs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from solvers.cells import Cell
from solvers.knight.fewest import FewestFirstTour
from solvers.knight.plain import Tour
from solvers.knight.rules import Jump, TourSpec
from solvers.pauses import allow_pause
from solvers.search import AllTried, Listener, NextOption, NoOption, Place, Reason, Undo, nobody


class Start(Reason):
    """The tour begins there."""


class OnlyJump(Reason):
    """No other jump is free."""


@dataclass(unsafe_hash=True)
class FewestWaysOn(Reason):
    """Of several jumps, it has the fewest ways on, apart from those that have failed."""

    ways: int


@dataclass(unsafe_hash=True)
class Cramped(Reason):
    """It rests on counts of onward jumps. With a `limit`, only jumps to those squares count."""

    limit: frozenset[Cell] | None = field(default=None, kw_only=True, repr=False)


@dataclass(unsafe_hash=True)
class FewestExits(Cramped):
    """Warnsdorff's rule: cramped squares go first."""

    exits: int


class BestLeft(FewestExits):
    """A square with fewer onward jumps has been ruled out."""


class LastChance(Cramped):
    """The square has one way out left."""


class OffPlan(Reason):
    """Any jump that is free would break the plan."""


class OnTrail(Reason):
    """The square lies on the plan's narrow trail."""


class AsBefore(Reason):
    """A block just like this one has been covered already, in this way."""


class WayHome(Reason):
    """The square is kept for the end of a closed tour."""


class NotClosed(Reason):
    """The board is full, but the start is not a jump away."""


@dataclass(unsafe_hash=True)
class Strands(Cramped):
    """Every jump would cut off a square, such as this one."""

    square: Cell


class NoEnding(Reason):
    """No square is left on which the leg may end."""


class KnownDeadEnd(Reason):
    """The same position has failed before."""


class Stalled(Reason):
    """The search is getting nowhere, and backs up several moves."""


class PlanFailed(Reason):
    """The search starts again, with another plan."""


def report_copied(path: Sequence[Cell], copied: int, listener: Listener) -> None:
    """Tell the listener of the last `copied` jumps of the path, which repeat earlier jumps."""
    if listener is not nobody:
        for index in range(len(path) - copied, len(path)):
            listener(Place(Jump(*path[index], index + 1), AsBefore()))
    allow_pause()


class ReportedTour(Tour):
    """A tour that tells a listener of each move. It may be begun already, or have given moves."""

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
        reason = self.reason_to_place(square) if self.path else Start()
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

    def reason_to_place(self, square: Cell) -> Reason:
        return NextOption()


class ReportedFewestFirstTour(ReportedTour, FewestFirstTour):
    """The same for Fewest first."""

    def reason_to_place(self, square: Cell) -> Reason:
        return FewestWaysOn(self.ways_on(square)) if len(self.next_squares()) > 1 else OnlyJump()
