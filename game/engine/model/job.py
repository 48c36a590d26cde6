"""Long work that is run a slice at a time.

The work is an ordinary function. It runs in a *greenlet*, which is a call stack of its own that can
be left and entered again. So even a deep recursion can stop for a frame, and then go on.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from greenlet import GreenletExit, getcurrent, greenlet

from solvers.pauses import at_each_pause

T = TypeVar("T")


class _Slice(Generic[T]):
    """What the greenlet shares with its job. It has no link to the job, which can thus be freed."""

    has_time: Callable[[], bool] | None = None
    progress = 0.0

    # These are not left to the greenlet to hand back. If another thread's garbage collection has
    # freed a job meanwhile, greenlet hands back how that one ended instead.
    result: T
    error: BaseException | None = None

    def run(self, work: Callable[[], T]) -> None:
        try:
            with at_each_pause(self._pause_if_late):
                self.result = work()
        except GreenletExit:
            pass  # it has been given up
        except BaseException as error:
            self.error = error

    def _pause_if_late(self, done: float) -> None:
        if done > self.progress:
            self.progress = done
        if self.has_time and not self.has_time() and (caller := getcurrent().parent):
            caller.switch()


class Job(Generic[T]):
    """To give one up, let go of it: its calls then unwind, through each `finally`."""

    result: T  # once it has finished

    def __init__(self, work: Callable[[], T]) -> None:
        self._slice = shared = _Slice[T]()
        self._greenlet = greenlet(lambda: shared.run(work))
        self.finished = False

    @property
    def progress(self) -> float:
        return self._slice.progress

    def advance(self, has_time: Callable[[], bool]) -> None:
        """Work until the end, or until the first chance to pause at which there is no time."""
        if self.finished:
            return
        self._slice.has_time, self._greenlet.parent = has_time, getcurrent()
        try:
            self._greenlet.switch()
        finally:
            self._slice.has_time = None
        if self._slice.error:
            raise self._slice.error
        if self._greenlet.dead:
            self.result, self.finished = self._slice.result, True
