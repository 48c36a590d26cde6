"""Lets other code pause or cancel a long calculation, which need know nothing about that code.

A long calculation calls `allow_pause` now and then. Usually that call does nothing. The window uses
it to draw a frame, the terminal to show progress, and `run_while` to give up.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

T = TypeVar("T")
U = TypeVar("U")
OnPause: TypeAlias = Callable[[float], None]

# This is a context variable, so that each thread and each greenlet has its own callback.
_on_pause: ContextVar[OnPause | None] = ContextVar("on_pause", default=None)


def allow_pause(done: float = 0.0) -> None:
    """Give other code a chance to run. `done` is the finished fraction of the work, if known."""
    if on_pause := _on_pause.get():
        on_pause(done)


def at_each_pause(act: OnPause) -> AbstractContextManager[object]:
    """Return a context manager that calls `act` at each `allow_pause`, before any outer one."""
    outer = _on_pause.get()

    def both(done: float) -> None:
        act(done)
        if outer:
            outer(done)

    _on_pause.set(both if outer else act)
    # `@contextmanager` is unsafe here. The garbage collector may close its generator while other
    # work is running, and that work would then never pause again.
    restore = ExitStack()
    restore.callback(_on_pause.set, outer)
    return restore


class _OutOfTimeError(Exception):
    """Raised to end the work of one call of `run_while`. Its argument identifies that call."""


def run_while(has_time: Callable[[], bool], work: Callable[[], T], otherwise: U) -> T | U:
    """Run `work` and return its result. Return `otherwise` once `has_time` gives False."""

    def check(done: float) -> None:
        if not has_time():
            raise _OutOfTimeError(check)

    try:
        with at_each_pause(check):
            return work()
    except _OutOfTimeError as error:
        if error.args[0] is not check:  # the time of an outer `run_while` has run out
            raise
        return otherwise


def countdown(pauses: int) -> Callable[[], bool]:
    """Return a `has_time` that is true for this many pauses, and so acts alike on any machine."""
    left = iter(range(pauses, 0, -1))
    return lambda: next(left, 0) > 0
