"""Why a Rectangula search places or undoes a rectangle."""

from dataclasses import dataclass

from solvers.rectangula.board import Spot
from solvers.search import Reason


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


class Restart(Reason):
    """The search has met too many dead ends, and backs up."""
