"""Counts the steps of a search that nobody watches, up to a limit on the work."""

from typing import Any

from solvers.search import Run, Search, Task, drive

BREATHS_PER_STEP = 50  # a search may work long without a step, and that has a limit too
MOST_BREATHS = 1_000_000


class StepCount:
    def __init__(self, search: Search[Any]) -> None:
        self.run = Run(drive(search))
        self.steps = 0
        self._breaths = 0

    def up_to(self, limit: int) -> Task[bool]:
        """Return whether the search ended within the limit."""
        most_breaths = min(BREATHS_PER_STEP * limit, MOST_BREATHS)
        for step in self.run:
            if step is None:
                self._breaths += 1
            else:
                self.steps += 1
            if self.steps >= limit or self._breaths >= most_breaths:
                break
            yield None
        return self.run.finished
