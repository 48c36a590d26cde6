"""Counts the steps of a search without recording them, up to a limit."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from solvers.pauses import allow_pause, countdown, run_while
from solvers.search import Listener, Step

Answer = TypeVar("Answer")

# A search can work for a long time between steps, so its `allow_pause` calls are limited too.
PAUSES_PER_STEP = 50
MAX_PAUSES = 20_000_000


class StepCount(Generic[Answer]):
    """Counts the steps of one search, and how many of those steps make a move (`placements`)."""

    def __init__(self, search: Callable[[Listener], Answer]) -> None:
        self._search = search
        self.steps = self.placements = 0
        self.finished = False
        self.answer: Answer | None = None

    def run_up_to(self, limit: int, pauses_a_step: int = PAUSES_PER_STEP) -> bool:
        """Run the search for at most `limit` steps, and return whether it finished."""
        self.steps = self.placements = 0
        has_pauses = countdown(min(pauses_a_step * limit, MAX_PAUSES))
        run_while(lambda: self.steps < limit and has_pauses(), self._run, None)
        return self.finished

    def _run(self) -> None:
        self.answer, self.finished = self._search(self._count), True

    def _count(self, step: Step[Any]) -> None:
        self.steps += 1
        if step.placing:
            self.placements += 1
        allow_pause()
