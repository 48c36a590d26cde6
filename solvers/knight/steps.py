"""Why a knight's search places or undoes a square, besides the reasons of every search."""

from dataclasses import dataclass, field

from solvers.cells import Cell
from solvers.search import Reason


class Start(Reason):
    """The tour begins there."""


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


class Retreat(Reason):
    """The search has stalled, and backs up several moves."""


class Restart(Reason):
    """The plan has failed."""
