"""The steps of a search of Nim: the reasons for them, and how both searches report them."""

from dataclasses import dataclass

from solvers.nim.plain import Move, Sticks
from solvers.nim.rules import Piles, Rules, Take
from solvers.search import Listener, Place, Reason, Undo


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
class Judged(Turn):
    """The move is taken back, now that it is judged."""

    wins: bool


class LastStick(Judged):
    """It ended the game."""


class Replies(Judged):
    """The replies to it were searched."""


class Remembered(Judged):
    """The position that it leaves was judged before."""


class ReportedSticks(Sticks):
    """Sticks that tell a listener of each move. The smart search gives some reasons of its own."""

    def __init__(self, piles: Piles, rules: Rules, listener: Listener) -> None:
        super().__init__(piles, rules.max_take or max(piles), rules.misere)
        self.listener = listener
        self.last_undone: Take | None = None
        self._last_undone_wins = False
        self._lost: list[tuple[Take, ...]] = [()]  # for each turn, the moves that have lost

    def place(self, move: Move, why: type[Turn] = Try) -> None:
        reason = why(len(self.moves) % 2, self._lost[-1])
        super().place(move)
        self._lost.append(())
        self.listener(Place(Take(*move), reason))

    def undo(self, remembered_to_win: bool | None = None) -> None:
        why: type[Judged]
        if self.are_gone():
            why, wins = LastStick, not self.last_loses
        elif remembered_to_win is not None:
            why, wins = Remembered, remembered_to_win
        else:  # the replies stop at the first that wins, so the last one tells
            why, wins = Replies, not self._last_undone_wins
        self.last_undone, self._last_undone_wins = Take(*self.moves[-1]), wins
        super().undo()
        self._lost.pop()
        reason = why(len(self.moves) % 2, self._lost[-1], wins)
        self._lost[-1] += (self.last_undone,)
        self.listener(Undo(self.last_undone, reason))
