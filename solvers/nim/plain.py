"""The plain search: minimax, as the textbook has it."""

from solvers.nim.table import Table
from solvers.search import Search


def can_win(table: Table) -> Search[bool]:
    """A move wins if it leaves the opponent without a winning move."""
    if table.is_empty():
        return table.rules.misere  # the opponent took the last stick
    for take in table.options():
        yield table.place(take)
        opponent_wins = yield can_win(table)
        yield table.remove(take, wins=not opponent_wins)
        if not opponent_wins:
            return True
    return False
