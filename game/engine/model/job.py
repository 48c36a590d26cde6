"""Jobs: long work that runs for a short time in each frame.

The work is an ordinary function. It runs in a *greenlet*, which is a separate call stack that can
be paused and resumed. So even a deep recursion can stop for a frame and then continue.
"""

import weakref
from collections import deque
from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from greenlet import GreenletExit, getcurrent, greenlet

from solvers.pauses import at_each_pause

T = TypeVar("T")


class _SharedState(Generic[T]):
    """The state that a job shares with its greenlet.

    It has no reference to the job, so Python can free a job that is no longer used.
    """

    has_time: Callable[[], bool] | None = None
    progress = 0.0

    result: T
    error: BaseException | None = None

    def run(self, work: Callable[[], T]) -> None:
        try:
            with at_each_pause(self._pause_if_late):
                self.result = work()
        except GreenletExit:
            pass  # the job was cancelled
        except BaseException as error:
            self.error = error

    def _pause_if_late(self, done: float) -> None:
        """Record `done`, the progress from 0 to 1. Pause the work if `has_time()` is False."""
        if done > self.progress:
            self.progress = done
        if self.has_time and not self.has_time() and (caller := getcurrent().parent):
            caller.switch()


class Job(Generic[T]):
    """A function that runs a little at each call of `advance`.

    If the job is cancelled or no longer used, the function is stopped and its `finally` blocks run.
    """

    result: T  # set when `finished` becomes True

    # The greenlets of jobs that Python has freed. Stopping a greenlet during garbage collection
    # can crash the process, so they wait here until the next `advance` of any job. All jobs share
    # this queue, because garbage collection can happen anywhere in the process.
    _abandoned: ClassVar[deque[greenlet]] = deque()

    def __init__(self, work: Callable[[], T]) -> None:
        self._state = shared = _SharedState[T]()
        self._greenlet = greenlet(lambda: shared.run(work))
        weakref.finalize(self, self._abandoned.append, self._greenlet).atexit = False
        self.finished = False

    def cancel(self) -> None:
        _stop(self._greenlet)

    @property
    def progress(self) -> float:
        """The fraction of the work that is done, from 0 to 1."""
        return self._state.progress

    def advance(self, has_time: Callable[[], bool]) -> None:
        """Run the work until it ends, or until it calls `allow_pause` and has no time left."""
        while self._abandoned:
            _stop(self._abandoned.popleft())
        if self._greenlet.dead:
            return
        self._state.has_time, self._greenlet.parent = has_time, getcurrent()
        try:
            self._greenlet.switch()
        finally:
            self._state.has_time = None
        if self._state.error:
            raise self._state.error
        if self._greenlet.dead:
            self.result, self.finished = self._state.result, True


def _stop(paused: greenlet) -> None:
    """Stop a paused greenlet by raising GreenletExit inside it."""
    if not paused.dead:
        paused.parent = getcurrent()
        paused.throw()
