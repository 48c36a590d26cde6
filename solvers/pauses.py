"""Lets other code pause or cancel a long calculation, without the calculation knowing that code.

A long calculation calls `allow_pause` regularly. Usually that call does nothing. The app uses it to
draw a frame, the terminal uses it to show progress, and `run_while` uses it to stop the work.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

T = TypeVar("T")
U = TypeVar("U")
OnPause: TypeAlias = Callable[[float], None]

# This is a context variable, so that each thread and each greenlet (a function that can be paused)
# has its own function to call at a pause.
_on_pause: ContextVar[OnPause | None] = ContextVar("on_pause", default=None)


def allow_pause(done: float = 0.0) -> None:
    """Give other code a chance to run. `done` is the finished fraction of the work, if known."""
    if on_pause := _on_pause.get():
        on_pause(done)


def at_each_pause(act: OnPause) -> AbstractContextManager[object]:
    """Return a context manager that calls `act` at each `allow_pause`.

    If such `with` blocks are nested, the `act` of the innermost block is called first.
    """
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
    """Return the result of `work`. If `has_time()` becomes False first, return `otherwise`."""

    def check(done: float) -> None:
        if not has_time():
            raise _OutOfTimeError(check)

    try:
        with at_each_pause(check):
            return work()
    except _OutOfTimeError as error:
        if error.args[0] is not check:  # an outer call of `run_while` reached its time limit
            raise
        return otherwise


def countdown(pauses: int) -> Callable[[], bool]:
    """Return a function that gives True `pauses` times, and then False.

    As a limit for `run_while`, it stops the work at the same point on fast and slow computers.
    """
    left = iter(range(pauses, 0, -1))
    return lambda: next(left, 0) > 0
