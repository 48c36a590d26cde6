"""Long work that is run a slice at a time.

The work is an ordinary function. It runs in a *greenlet*, which is a call stack of its own that can
be left and entered again. So even a deep recursion can stop for a frame, and then go on.
"""

import weakref
from collections import deque
from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from greenlet import GreenletExit, getcurrent, greenlet

from solvers.pauses import at_each_pause

T = TypeVar("T")


class _Slice(Generic[T]):
    """What the greenlet shares with its job. It has no link to the job, which can thus be freed."""

    has_time: Callable[[], bool] | None = None
    progress = 0.0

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
    """When one is cancelled or let go, its calls unwind, through each `finally`."""

    result: T  # once it has finished

    # A greenlet that unwinds while Python is freeing objects can crash the process. So that of a
    # job that is let go waits here until any job next advances. Freeing belongs to the whole
    # process, so this must too.
    _abandoned: ClassVar[deque[greenlet]] = deque()

    def __init__(self, work: Callable[[], T]) -> None:
        self._slice = shared = _Slice[T]()
        self._greenlet = greenlet(lambda: shared.run(work))
        weakref.finalize(self, self._abandoned.append, self._greenlet).atexit = False
        self.finished = False

    def cancel(self) -> None:
        _unwind(self._greenlet)

    @property
    def progress(self) -> float:
        return self._slice.progress

    def advance(self, has_time: Callable[[], bool]) -> None:
        """Work until the end, or until the first chance to pause at which there is no time."""
        while self._abandoned:
            _unwind(self._abandoned.popleft())
        if self._greenlet.dead:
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


def _unwind(paused: greenlet) -> None:
    if not paused.dead:
        paused.parent = getcurrent()
        paused.throw()
