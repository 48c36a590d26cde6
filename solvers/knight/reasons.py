"""Why a knight's search places or undoes a square, besides the reasons of every search."""

from dataclasses import dataclass

from solvers.cells import Cell
from solvers.search import Reason


class Start(Reason):
    """The tour begins there."""


@dataclass(unsafe_hash=True)
class FewestExits(Reason):
    """Warnsdorff's rule: cramped squares go first."""

    exits: int


class LastChance(Reason):
    """The square has one way out left."""


class OnTrail(Reason):
    """The square lies on the plan's narrow trail."""


class WayHome(Reason):
    """The square is kept for the end of a closed tour."""


class NotClosed(Reason):
    """The board is full, but the start is not a jump away."""


@dataclass(unsafe_hash=True)
class Strands(Reason):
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
