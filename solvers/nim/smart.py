"""The smart search: minimax that remembers every verdict."""

from solvers.nim.rules import Piles, Take, after
from solvers.nim.steps import KnownWin, Remembered, Replies, Verdict
from solvers.nim.table import Table
from solvers.search import Search


def can_win_remembering(table: Table, good_to_leave: dict[Piles, bool]) -> Search[bool]:
    choices: dict[Piles, Take] = {}
    for take in table.options():
        position = tuple(sorted(after(table.piles, take)))  # the order of piles never matters
        if good_to_leave.get(position):
            yield table.place(take, KnownWin)
            yield table.remove(take, True, Remembered)
            return True
        choices.setdefault(position, take)
    for position in sorted(choices, key=sum):  # short games first: they are judged soonest
        take = choices[position]
        yield table.place(take)
        why: type[Verdict] = Replies
        if table.is_empty():
            wins = not table.rules.misere
        elif position in good_to_leave:
            wins, why = good_to_leave[position], Remembered
        else:
            wins = good_to_leave[position] = not (yield can_win_remembering(table, good_to_leave))
        yield table.remove(take, wins, why)
        if wins:
            return True
    return False
