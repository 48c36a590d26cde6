"""Counts the steps of a search that nobody watches, up to a limit on the work."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from solvers.pauses import allow_pause, countdown, run_while
from solvers.search import Listener, Step

Answer = TypeVar("Answer")

PAUSES_A_STEP = 50  # a search may work long without a step, and that has a limit too
MOST_PAUSES = 20_000_000


class StepCount(Generic[Answer]):
    def __init__(self, search: Callable[[Listener], Answer]) -> None:
        self._search = search
        self.steps = self.placements = 0
        self.finished = False
        self.answer: Answer | None = None

    def up_to(self, limit: int, pauses_a_step: int = PAUSES_A_STEP) -> bool:
        """Return whether the search ended within the limit."""
        self.steps = self.placements = 0
        has_pauses = countdown(min(pauses_a_step * limit, MOST_PAUSES))
        run_while(lambda: self.steps < limit and has_pauses(), self._run, None)
        return self.finished

    def _run(self) -> None:
        self.answer, self.finished = self._search(self._count), True

    def _count(self, step: Step[Any]) -> None:
        self.steps += 1
        if step.placing:
            self.placements += 1
        allow_pause()
