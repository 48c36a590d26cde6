"""Long work in slices, a few milliseconds in each frame, so that the window never freezes."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from solvers.search import Run, Task

T = TypeVar("T")

SLICE_SECONDS = 0.005


def budget(seconds: float) -> Callable[[], bool]:
    """A function that says whether there is time left."""
    deadline = time.perf_counter() + seconds
    return lambda: time.perf_counter() < deadline


def on_a_thread(work: Callable[[], T]) -> Task[T]:
    """A task for work that cannot be cut into slices. It must touch nothing that is shared."""
    results: list[T] = []
    thread = threading.Thread(target=lambda: results.append(work()), daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.001)
        yield None
    return results[0]


class Jobs:
    """Tasks by name. Starting one replaces any other of that name."""

    def __init__(self) -> None:
        self._running: dict[str, tuple[Run[Any], Callable[[Any], object]]] = {}
        self.progress = 0.0  # the latest share that a task has reported

    def start(
        self, name: str, task: Task[T], then: Callable[[T], object] = lambda result: None
    ) -> None:
        self._running[name] = Run(task), then
        self.progress = 0.0

    def cancel(self, name: str) -> None:
        self._running.pop(name, None)

    def __contains__(self, name: str) -> bool:
        return name in self._running

    def __bool__(self) -> bool:
        return bool(self._running)

    def work(self, has_time: Callable[[], bool] | None = None) -> None:
        """One slice is always done, so that a busy frame cannot starve the work."""
        has_time = has_time or budget(SLICE_SECONDS)
        while self._running:
            name, (run, then) = next(reversed(self._running.items()))
            for report in run:
                if type(report) is float:
                    self.progress = max(self.progress, report)
                if not has_time():
                    return
            del self._running[name]
            then(run.result)
