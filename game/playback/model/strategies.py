"""Chooses which search strategy to show, and compares it with another strategy."""

from functools import partial
from typing import Any

from game.engine.model.job import Job
from game.engine.model.words import count
from game.playback.model.problem import Problem
from game.playback.model.search_playback import STEPS_IN_A_MINUTE
from game.playback.model.step_count import StepCount
from solvers.search import Strategy

# `choose_strategy` tests each strategy, and allows it this many `allow_pause` calls for each step.
# "Fewest first" needs more, because it checks every rectangle before each step.
PAUSES_PER_STEP = {Strategy.PLAIN: 100, Strategy.FEWEST: 600}
# A little over 100,000 moves, because making and undoing a move is 2 steps.
COMPARED_STEPS = 200_100


def choose_strategy(problem: Problem[Any, Any]) -> Strategy:
    """Return the simplest strategy whose search takes at most about a minute to watch.

    If there is none, return the smartest strategy. This can be slow, so run it in a `Job`.
    """
    *simpler, smartest = problem.methods
    for strategy in () if problem.explain_if_hopeless() else simpler:
        trial = StepCount(partial(problem.search, strategy))
        if trial.run_up_to(STEPS_IN_A_MINUTE, PAUSES_PER_STEP[strategy]):
            return strategy
    return smartest


class Comparison:
    """A count of the moves that another strategy would try, which runs in the background."""

    def __init__(self, problem: Problem[Any, Any], strategy: Strategy) -> None:
        self._strategy, self._count = strategy, StepCount(partial(problem.search, strategy))
        self.job = Job(partial(self._count.run_up_to, COMPARED_STEPS, pauses_a_step=3))

    def words(self, own_moves: int) -> str:
        """Return a sentence such as "Plain would try 120 moves.", with the count so far.

        `own_moves` is the number of moves that the search on screen has tried.
        """
        name, moves = self._strategy.label, self._count.placements
        if self._count.finished:
            return f"{name} would try {count(moves, 'move')}."
        at_least = max(0, moves - 1)
        at_least -= at_least % 10 ** max(0, len(str(at_least)) - 2)  # round down to two digits
        if self.job.finished:
            return f"{name} would try more than {count(at_least, 'move')}."
        if at_least <= own_moves:
            return f"The moves of {name} are being counted…"
        return f"{name} would try more than {count(at_least, 'move')}, and counting…"
