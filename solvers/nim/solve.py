"""The way in to the searches of Nim. `plain.py` is the textbook one, and `smart.py` remembers."""

from solvers.nim.plain import can_win
from solvers.nim.rules import Piles, Rules, Take
from solvers.nim.smart import can_win_remembering
from solvers.nim.steps import ReportedSticks
from solvers.search import Listener, Strategy, nobody


def search(
    piles: Piles, rules: Rules, strategy: Strategy, listener: Listener = nobody
) -> Take | None:
    """A winning move, or None if every move loses."""
    sticks = ReportedSticks(piles, rules, listener)
    wins = can_win(sticks) if strategy is Strategy.PLAIN else can_win_remembering(sticks, {})
    return sticks.last_undone if wins else None  # both stop at the first move that wins
