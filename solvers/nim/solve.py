"""The entry point for Nim's two searches, which are in `plain.py` and `smart.py`."""

from solvers.nim.plain import can_win
from solvers.nim.rules import Piles, Rules, Take
from solvers.nim.smart import can_win_with_cache
from solvers.nim.steps import ReportedSticks
from solvers.search import Listener, Strategy, ignore_step


def search(
    piles: Piles, rules: Rules, strategy: Strategy, listener: Listener = ignore_step
) -> Take | None:
    """Return a winning move, or None if every move loses. Tell `listener` about each step."""
    sticks = ReportedSticks(piles, rules, listener)
    wins = can_win(sticks) if strategy is Strategy.PLAIN else can_win_with_cache(sticks, {})
    # Both searches stop at the first winning move, so that move is the last one undone.
    return sticks.last_undone if wins else None
