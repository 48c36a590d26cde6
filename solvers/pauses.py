"""How long work is paused or given up from outside, without knowing of it.

Long work calls `allow_pause` now and then. Usually that does nothing. The window uses the moment to
draw a frame, the terminal to show progress, and `run_while` to give up.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

T = TypeVar("T")
U = TypeVar("U")
OnPause: TypeAlias = Callable[[float], None]

# A context variable, because each thread and each greenlet then has its own.
_on_pause: ContextVar[OnPause | None] = ContextVar("on_pause", default=None)


def allow_pause(done: float = 0.0) -> None:
    """`done` is the share of the work that is finished, if that is known."""
    if on_pause := _on_pause.get():
        on_pause(done)


def at_each_pause(act: OnPause) -> AbstractContextManager[object]:
    """In a `with`: call `act` at each chance to pause, before whoever was called already."""
    outer = _on_pause.get()

    def both(done: float) -> None:
        act(done)
        if outer:
            outer(done)

    _on_pause.set(both if outer else act)
    # Not a generator: garbage collection may close one of those while other work is running,
    # and that work would then never pause again.
    restore = ExitStack()
    restore.callback(_on_pause.set, outer)
    return restore


class _OutOfTimeError(Exception):
    """Ends the work of one call of `run_while`. Its argument says which call."""


def run_while(has_time: Callable[[], bool], work: Callable[[], T], otherwise: U) -> T | U:
    """The result of the work; or `otherwise`, if the time runs out first."""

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
    """A `has_time` that counts chances to pause, and so is the same on any machine."""
    left = iter(range(pauses, 0, -1))
    return lambda: next(left, 0) > 0
