"""What all the searches share: their steps, the reasons for the steps, and listeners.

A search is an ordinary recursive function. A *step* is one move that it places or undoes. The
search passes each step to a function, its *listener*. For example, one listener records the steps
for the Solve screen, and another prints them for `oopy solve --trace`.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from solvers.pauses import allow_pause

M = TypeVar("M", covariant=True)  # the type of a puzzle's moves


class Strategy(StrEnum):
    """The ways to search, from the simplest to the cleverest."""

    PLAIN = "plain"
    FEWEST = "fewest"
    SMART = "smart"

    @property
    def label(self) -> str:
        return "Fewest first" if self is Strategy.FEWEST else self.title()


@dataclass(unsafe_hash=True)
class Reason:
    """Why a search took a step. Each subclass is one kind of reason, with its details as fields.

    A reason is never changed. The class does not use `frozen=True`, because that is slower.
    """


class NextOption(Reason):
    """A reason to place: this is the next move that the rules allow."""


class NoOption(Reason):
    """A reason to undo: no move was possible after this one."""


class AllTried(Reason):
    """A reason to undo: every move after this one has failed."""


class Step(Generic[M]):
    """One placement or one undo of a search, with its reason."""

    __slots__ = ("move", "reason")
    placing: ClassVar[bool]

    def __init__(self, move: M, reason: Reason) -> None:
        self.move = move
        self.reason = reason

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.move}, {self.reason})"


class Place(Step[M]):
    """A step in which the search makes a move."""

    __slots__ = ()
    placing = True


class Undo(Step[M]):
    """A step in which the search undoes its latest move."""

    __slots__ = ()
    placing = False


Listener: TypeAlias = Callable[[Step[Any]], None]


def ignore_step(step: Step[Any]) -> None:
    """Ignore the step. This is the default listener, for a search that is not shown."""
    allow_pause()


@contextmanager
def raise_recursion_limit(depth: int) -> Iterator[None]:
    """Raise Python's recursion limit by `depth`, until the `with` block ends."""
    sys.setrecursionlimit(sys.getrecursionlimit() + depth)
    try:
        yield
    finally:
        # Subtract instead of restoring the old limit, because another search may have begun.
        sys.setrecursionlimit(sys.getrecursionlimit() - depth)


def luby(attempt: int) -> int:
    """Return a term of the Luby sequence: 1, 1, 2, 1, 1, 2, 4, and so on.

    A search that restarts multiplies its limit for each attempt by this number. So most attempts
    are short, but some attempt is always long enough.
    """
    size = attempt.bit_length()
    if attempt == (1 << size) - 1:
        return 1 << (size - 1)
    return luby(attempt - (1 << (size - 1)) + 1)
