"""The reasons for the steps of a Nim search, and the class that reports each step."""

from dataclasses import dataclass

from solvers.nim.plain import Move, Sticks
from solvers.nim.rules import Piles, Rules, Take
from solvers.search import Listener, Place, Reason, Undo


@dataclass(unsafe_hash=True)
class Turn(Reason):
    """The base class of the reasons for a step in a Nim search. It says whose move the step is."""

    player: int  # 0 for the player who moves first in the search, and 1 for the other player
    lost: tuple[Take, ...]  # the moves from the same position that were tried earlier, and lost


class Try(Turn):
    """The reason for placing a move when the search does not yet know whether the move wins."""


class KnownWin(Turn):
    """The reason for placing a move when the cache already says that the move wins."""


@dataclass(unsafe_hash=True)
class Judged(Turn):
    """The reason for undoing a move: the search now knows whether the move wins."""

    wins: bool


class LastStick(Judged):
    """The result of the move is known because the move took the last stick."""


class Replies(Judged):
    """The result of the move is known because the opponent's replies have been searched."""


class Remembered(Judged):
    """The result of the move is known because the position after the move is in the cache."""


class ReportedSticks(Sticks):
    """Piles of sticks that tell a listener about each move that is placed or undone, and why."""

    def __init__(self, piles: Piles, rules: Rules, listener: Listener) -> None:
        super().__init__(piles, rules.max_take or max(piles), rules.misere)
        self.listener = listener
        self.last_undone: Take | None = None
        self._last_undone_wins = False
        self._lost: list[tuple[Take, ...]] = [()]  # at each depth, the moves that have lost

    def place(self, move: Move, why: type[Turn] = Try) -> None:
        reason = why(len(self.moves) % 2, self._lost[-1])
        super().place(move)
        self._lost.append(())
        self.listener(Place(Take(*move), reason))

    def undo(self, remembered_to_win: bool | None = None) -> None:
        """Undo the last move, and tell the listener whether that move wins.

        The smart search passes `remembered_to_win` when it found the result in its cache.
        """
        why: type[Judged]
        if self.are_gone():
            why, wins = LastStick, not self.last_loses
        elif remembered_to_win is not None:
            why, wins = Remembered, remembered_to_win
        else:  # The search stops at the first winning reply, so the last reply decides the result.
            why, wins = Replies, not self._last_undone_wins
        self.last_undone, self._last_undone_wins = Take(*self.moves[-1]), wins
        super().undo()
        self._lost.pop()
        reason = why(len(self.moves) % 2, self._lost[-1], wins)
        self._lost[-1] += (self.last_undone,)
        self.listener(Undo(self.last_undone, reason))
