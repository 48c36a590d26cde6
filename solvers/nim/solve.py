"""The way in to the searches of Nim."""

from solvers.nim.plain import can_win
from solvers.nim.rules import Piles, Rules, Take
from solvers.nim.smart import can_win_remembering
from solvers.nim.table import Table
from solvers.search import Search, Strategy


def search(piles: Piles, rules: Rules, strategy: Strategy) -> Search[Take | None]:
    """Find a winning move, or None if every move loses."""
    table = Table(piles, rules)
    if strategy is Strategy.PLAIN:
        wins = yield can_win(table)
    else:
        wins = yield can_win_remembering(table, {})
    return table.last_judged if wins else None
