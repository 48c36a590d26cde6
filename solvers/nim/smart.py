"""The smart search: minimax that remembers which positions are good to leave."""

from solvers.nim.plain import Move
from solvers.nim.rules import Piles, Take, after
from solvers.nim.steps import KnownWin, ReportedSticks


def can_win_remembering(sticks: ReportedSticks, good_to_leave: dict[Piles, bool]) -> bool:
    choices: dict[Piles, Move] = {}
    for move in sticks.legal_moves():
        position = tuple(sorted(after(tuple(sticks.piles), Take(*move))))  # in any order alike
        if good_to_leave.get(position):
            sticks.place(move, KnownWin)
            sticks.undo(remembered_to_win=True)
            return True
        choices.setdefault(position, move)
    for position in sorted(choices, key=sum):  # short games first: they are judged soonest
        sticks.place(choices[position])
        remembered = good_to_leave.get(position)
        if sticks.are_gone():
            wins = not sticks.last_loses
        elif remembered is not None:
            wins = remembered
        else:
            wins = good_to_leave[position] = not can_win_remembering(sticks, good_to_leave)
        sticks.undo(remembered)
        if wins:
            return True
    return False
