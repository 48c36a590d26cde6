"""What every search has in common: its steps, the reasons for them, and who is told of them.

A search is an ordinary recursive function. It calls a *listener* with each move that it places and
each that it undoes. The film, and `oopy solve --trace`, are two such listeners.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from solvers.pauses import allow_pause

M = TypeVar("M", covariant=True)  # a puzzle's own type of move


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
    """Why a search took a step. Each subclass is one reason, with the facts that it rests on.

    None is ever changed. They are not frozen only because that makes them slow to make.
    """


class NextOption(Reason):
    """It is the next move that the rules allow."""


class NoOption(Reason):
    """No move was possible after it."""


class AllTried(Reason):
    """Every move after it has failed."""


class Step(Generic[M]):
    """One thing that a search did, and why."""

    __slots__ = ("move", "reason")
    placing: ClassVar[bool]

    def __init__(self, move: M, reason: Reason) -> None:
        self.move = move
        self.reason = reason

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.move}, {self.reason})"


class Place(Step[M]):
    """The search makes a move."""

    __slots__ = ()
    placing = True


class Undo(Step[M]):
    """The search takes back its latest standing move."""

    __slots__ = ()
    placing = False


Listener: TypeAlias = Callable[[Step[Any]], None]


def nobody(step: Step[Any]) -> None:
    """The listener of a search that is not watched."""
    allow_pause()


@contextmanager
def room_to_recurse(depth: int) -> Iterator[None]:
    """Raise Python's limit of 1,000 calls by so many, for as long as a search runs."""
    sys.setrecursionlimit(sys.getrecursionlimit() + depth)
    try:
        yield
    finally:  # subtracted, not restored, since another search may have begun in the meantime
        sys.setrecursionlimit(sys.getrecursionlimit() - depth)


def luby(attempt: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: budgets for restarts that are mostly small, yet have no bound."""
    size = attempt.bit_length()
    if attempt == (1 << size) - 1:
        return 1 << (size - 1)
    return luby(attempt - (1 << (size - 1)) + 1)
