"""Why a search of Nim places or undoes a move."""

from dataclasses import dataclass

from solvers.nim.rules import Take
from solvers.search import Reason


@dataclass(unsafe_hash=True)
class Turn(Reason):
    """What every step of Nim can tell."""

    player: int  # 0 for whoever moves first in the search
    lost: tuple[Take, ...]  # the moves from the same position that have lost already


class Try(Turn):
    """Nothing is known of the move yet."""


class KnownWin(Turn):
    """The move leaves a position that is remembered as a win."""


@dataclass(unsafe_hash=True)
class Verdict(Turn):
    """The move is taken back, now that it is judged."""

    wins: bool


class LastStick(Verdict):
    """It ended the game."""


class Replies(Verdict):
    """The replies to it were searched."""


class Remembered(Verdict):
    """The position that it leaves was judged before."""
