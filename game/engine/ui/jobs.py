"""Running long work for a few milliseconds in each frame, so that the window never freezes."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from game.engine.model.job import Job
from solvers.pauses import allow_pause

T = TypeVar("T")

SLICE_SECONDS = 0.005  # the default time that background work may use in one frame


def start_budget(seconds: float) -> Callable[[], bool]:
    """Return a function that returns True until `seconds` have passed from now."""
    deadline = time.perf_counter() + seconds
    return lambda: time.perf_counter() < deadline


def on_a_thread(work: Callable[[], T]) -> T:
    """Run `work` in another thread and return its result. A `Job` can pause while it waits.

    Use this for work that never calls `allow_pause`. The work must not touch any shared data.
    """
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    while not wait([future], timeout=0.001).done:
        allow_pause()
    return future.result()


class Jobs:
    """A scene's background tasks (`Job` objects), each with a name. The newest runs first."""

    def __init__(self) -> None:
        self._running: dict[str, tuple[Job[Any], Callable[[Any], object]]] = {}

    def start(
        self, name: str, work: Callable[[], T], then: Callable[[T], object] = lambda result: None
    ) -> None:
        """Run `work` in the background, and then call `then` with its result.

        If a task with the same name is running, that task is cancelled.
        """
        self.cancel(name)
        self._running[name] = Job(work), then

    def cancel(self, name: str) -> None:
        if name in self._running:
            job, _ = self._running.pop(name)
            job.cancel()

    def cancel_all(self) -> None:
        for name in list(self._running):
            self.cancel(name)

    def __contains__(self, name: str) -> bool:
        return name in self._running

    def __bool__(self) -> bool:
        return bool(self._running)

    @property
    def progress(self) -> float:
        return max((job.progress for job, _ in self._running.values()), default=0.0)

    def work(self, has_time: Callable[[], bool] | None = None) -> None:
        """Run the background tasks until `has_time()` is False.

        The newest task always runs a little, so it makes progress even if every frame is busy.
        """
        has_time = has_time or start_budget(SLICE_SECONDS)
        while self._running:
            name, (job, then) = next(reversed(self._running.items()))
            job.advance(has_time)
            if not job.finished:
                return
            del self._running[name]
            then(job.result)
