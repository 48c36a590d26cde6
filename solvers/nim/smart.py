"""The smart search for Nim: minimax with a cache of the positions that it has already solved."""

from solvers.nim.plain import Move
from solvers.nim.rules import Piles, Take, apply_move
from solvers.nim.steps import KnownWin, ReportedSticks


def can_win_with_cache(sticks: ReportedSticks, good_to_leave: dict[Piles, bool]) -> bool:
    """Return whether the player whose turn it is can force a win.

    `good_to_leave` is the cache. For each solved position, it says whether the player who leaves
    that position for the opponent wins.
    """
    choices: dict[Piles, Move] = {}
    for move in sticks.legal_moves():
        # Sort the piles, because their order does not change who wins.
        position = tuple(sorted(apply_move(tuple(sticks.piles), Take(*move))))
        if good_to_leave.get(position):
            sticks.place(move, KnownWin)
            sticks.undo(remembered_to_win=True)
            return True
        choices.setdefault(position, move)
    # Try the positions with the fewest sticks first, because they are the quickest to solve.
    for position in sorted(choices, key=sum):
        sticks.place(choices[position])
        remembered = good_to_leave.get(position)
        if sticks.are_gone():
            wins = not sticks.last_loses
        elif remembered is not None:
            wins = remembered
        else:
            wins = good_to_leave[position] = not can_win_with_cache(sticks, good_to_leave)
        sticks.undo(remembered)
        if wins:
            return True
    return False
